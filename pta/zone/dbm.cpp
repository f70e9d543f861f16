#include "pta/zone/dbm.hpp"

#include <fmt/format.h>

#include <cstring>

#include "pta/model/error.hpp"
#include "pta/zone/vectorised.hpp"

namespace optempo {
namespace {

using Lanes = std::int32_t __attribute__((vector_size(kDbmSlack * sizeof(std::int32_t))));

constexpr Slot kLargestScalarMatrix = 4;

/// Whether `a + b < direct`. A sum that tightens nothing may exceed the range of clock values.
bool is_shortcut(Bound a, Bound b, Bound direct) {
  return !a.is_none() && !b.is_none() &&
         a.raw() + b.raw() - ((a.raw() | b.raw()) & 1) < direct.raw();
}

void tighten_cell_by_cell(Bound* cells, Slot size, Slot i, Slot j, Bound bound) {
  const Bound* onward = cells + std::size_t{j} * size;
  for (Bound* row = cells; row != cells + std::size_t{size} * size; row += size) {
    if (!is_shortcut(row[i], bound, row[j])) continue;
    const Bound through = row[i] + bound;
    for (Slot k = 0; k < size; ++k) {
      if (is_shortcut(through, onward[k], row[k])) row[k] = through + onward[k];
    }
  }
}

/// Returns false if a cell left the range of clock values.
OPTEMPO_VECTORISED bool tighten_by_lanes(Bound* cells, Slot size, Slot i, Slot j,
                                         std::int32_t bound) {
  constexpr std::int32_t kNone = Bound::none().raw();
  constexpr std::int32_t kLargest = 2 * kMaxClockValue + 1;
  constexpr Lanes kPositions = {0, 1, 2, 3, 4, 5, 6, 7};
  const Bound* onward = cells + std::size_t{j} * size;
  Lanes outside{};
  for (Bound* row = cells; row != cells + std::size_t{size} * size; row += size) {
    if (row[i].is_none()) continue;
    const std::int32_t through = row[i].raw() + bound - ((row[i].raw() | bound) & 1);
    // A row that gains nothing towards j gains nothing beyond it.
    if (through >= row[j].raw()) continue;
    if (through > kLargest || through < 1 - kLargest) return false;
    for (Slot k = 0; k < size; k += kDbmSlack) {
      Lanes next;
      Lanes old;
      std::memcpy(&next, onward + k, sizeof next);
      std::memcpy(&old, row + k, sizeof old);
      // Lanes past the row's end belong to the next row, and are written back unchanged.
      const Lanes usable = (next != kNone) & (kPositions < static_cast<std::int32_t>(size - k));
      next &= usable;
      const Lanes path = next + through - ((next | through) & 1);
      const Lanes shorter = usable & (path < old);
      outside |= shorter & ((path > kLargest) | (path < 1 - kLargest));
      const Lanes result = shorter ? path : old;
      std::memcpy(static_cast<void*>(row + k), &result, sizeof result);
    }
  }
  std::int32_t any_outside = 0;
  for (std::size_t lane = 0; lane < kDbmSlack; ++lane) any_outside |= outside[lane];
  return any_outside == 0;
}

}  // namespace

void clock_overflow() {
  throw InputError{fmt::format(
      "a clock would have to count past {}, the limit; use a coarser time unit", kMaxClockValue)};
}

void tighten_dbm(Bound* cells, Slot size, Slot i, Slot j, Bound bound) {
  if (size <= kLargestScalarMatrix) {
    tighten_cell_by_cell(cells, size, i, j, bound);
  } else if (!tighten_by_lanes(cells, size, i, j, bound.raw())) {
    clock_overflow();
  }
}

}  // namespace optempo

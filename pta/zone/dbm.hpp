#pragma once

#include <cstddef>
#include <cstdint>

#include "pta/zone/bound.hpp"

// Difference bound matrices (Dill, 1989), row by row: cell (i, j) bounds `x_i - x_j`, and `x_0` is
// always 0. Every function takes and leaves a matrix that is closed and not empty.
namespace optempo {

/// A row or column of one matrix. Which clock it stands for differs from zone to zone.
using Slot = std::uint32_t;

/// Vector code reads and rewrites up to this many cells past the end of a matrix.
inline constexpr std::size_t kDbmSlack = 8;

/// Adds `x_i - x_j` within `bound`, which must be tighter than cell (i, j) and leave the zone
/// non-empty, and closes the matrix again in quadratic time.
void tighten_dbm(Bound* cells, Slot size, Slot i, Slot j, Bound bound);

/// Adds any constraint. Returns false, with the matrix unchanged, if nothing would be left.
inline bool constrain_dbm(Bound* cells, Slot size, Slot i, Slot j, Bound bound) {
  if (cells[i * size + j] <= bound) return true;
  if (cells[j * size + i] <= bound.negated()) return false;
  tighten_dbm(cells, size, i, j, bound);
  return true;
}

}  // namespace optempo

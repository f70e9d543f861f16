#include "pta/symbolic/layout.hpp"

#include <bit>

namespace optempo {

Layout::Layout(const Network& network) : variables_(network.cells.size()) {
  for (const Process& process : network.processes) {
    locations_.add(add({0, static_cast<std::int64_t>(process.locations.size()) - 1},
                       static_cast<std::int64_t>(process.initial)));
  }
  for (const CellId id : network.cells.ids()) {
    const Cell& cell = network.cells[id];
    if (cell.kind == Cell::Kind::kVariable) variables_[id] = add(cell.range, cell.initial);
  }
}

BitField Layout::add(Range range, std::int64_t initial) {
  const std::size_t width =
      std::bit_width(static_cast<Word>(range.high) - static_cast<Word>(range.low));
  if (width == 0) return {.low = range.low};
  if (used_bits_ + width > kWordBits) {
    initial_.push_back(0);
    used_bits_ = 0;
  }
  const BitField field{static_cast<std::uint32_t>(initial_.size() - 1),
                       static_cast<std::uint32_t>(used_bits_), ~Word{0} >> (kWordBits - width),
                       range.low};
  used_bits_ += width;
  field.set(initial_.data(), initial);
  return field;
}

}  // namespace optempo

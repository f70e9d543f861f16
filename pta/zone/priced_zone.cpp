#include "pta/zone/priced_zone.hpp"

#include <cassert>

namespace optempo {

PricedZone::PricedZone() : ZoneView(nullptr, 0) {
  resize(1);
  writable(cells())[0] = Bound::zero();
}

void PricedZone::assign(ZoneView other, std::span<const ClockSource> sources) {
  resize(static_cast<Slot>(sources.size()));
  Cost* cost = writable(costs());
  Clock* names = writable(clocks());
  Bound* cell = writable(cells());
  cost[0] = other.offset();
  for (Slot i = 0; i < size_; ++i) {
    const ClockSource& row = sources[i];
    assert(row.slot == 0 || row.shift == 0);
    names[i] = row.clock;
    cost[1 + i] = i == 0 || row.slot != 0 ? other.rate(row.slot) : Cost{};
    for (const ClockSource& column : sources) {
      const Bound bound = other.at(row.slot, column.slot);
      *cell++ = row.shift == column.shift ? bound : bound.shifted(row.shift - column.shift);
    }
  }
}

void PricedZone::free(Slot slot) {
  assert(rate(slot) == Cost{});
  Bound* cell = writable(cells());
  for (Slot other = 0; other < size_; ++other) {
    if (other == slot) continue;
    cell[slot * size_ + other] = Bound::none();
    cell[other * size_ + slot] = at(other, 0);
  }
}

}  // namespace optempo

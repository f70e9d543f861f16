#include "pta/symbolic/widening.hpp"

#include <algorithm>

namespace optempo {

Bound Widening::beyond_largest(ZoneView zone, Slot slot) const {
  return Bound::below(-clocks_.use(zone.clock(slot)).largest);
}

bool Widening::has_outgrown(ZoneView zone, Slot slot, std::int64_t largest) {
  // Any finite margin ends the search. This one spares most zones from ever being split.
  const std::int64_t far = 2 * largest + 2;
  if (zone.least(slot) > far) return true;
  for (Slot other = 0; other < zone.size(); ++other) {
    const Bound bound = zone.at(slot, other);
    if (!bound.is_none() && bound.value() > far) return true;
  }
  return false;
}

bool Widening::price_has_outgrown(ZoneView zone) const {
  std::int64_t largest = 0;
  for (Slot slot = 1; slot < zone.size(); ++slot) {
    largest = std::max(largest, clocks_.use(zone.clock(slot)).largest);
  }
  for (Slot slot = 1; slot < zone.size(); ++slot) {
    if (clocks_.use(zone.clock(slot)).in_price && has_outgrown(zone, slot, largest)) return true;
  }
  return false;
}

Slot Widening::find_outgrown(ZoneView zone, bool in_difference) const {
  // A clock with no upper bound can follow a priced one to any size, and must not be held fixed
  // there when zones are compared.
  const bool splits_unbounded = price_has_outgrown(zone);
  for (Slot slot = 1; slot < zone.size(); ++slot) {
    const ClockAnalysis::Use& use = clocks_.use(zone.clock(slot));
    if (use.in_difference != in_difference) continue;
    // A priced clock stays. Once it is large throughout, covering takes over.
    if (use.in_price && !in_difference && zone.at(0, slot) <= beyond_largest(zone, slot)) continue;
    if (splits_unbounded && zone.at(slot, 0).is_none()) return slot;
    if (has_outgrown(zone, slot, use.largest)) return slot;
  }
  return kAbsent;
}

void Widening::decide(ZoneList& pieces, Slot i, Slot j, Bound bound) {
  for (std::size_t k = pieces.size(); k-- > 0;) {
    if (pieces[k].at(i, j) <= bound || pieces[k].at(j, i) <= bound.negated()) continue;
    pieces.add(pieces[k]).constrain(j, i, bound.negated());
    pieces[k].constrain(i, j, bound);
  }
}

void Widening::widen_single(ZoneList& pieces, std::size_t position, Slot slot, const Word* state) {
  const Clock clock = pieces[position].clock(slot);
  const bool stays = clocks_.use(clock).in_price;
  const Bound beyond = stays ? beyond_largest(pieces[position], slot)
                             : std::min(clocks_.horizon(clock, state), Bound::zero());
  parts_.clear();
  parts_.add(pieces[position]).constrain(0, slot, beyond);
  if (!pieces[position].constrain(slot, 0, beyond.negated())) pieces.remove(position);
  if (stays) {
    pieces.add(parts_[0]);
    return;
  }
  sources_.clear();
  for (Slot kept = 0; kept < parts_[0].size(); ++kept) {
    if (kept != slot) sources_.push_back({parts_[0].clock(kept), kept});
  }
  splitter_.release(parts_, {&slot, 1});
  for (std::size_t k = 0; k < parts_.size(); ++k) pieces.add().assign(parts_[k], sources_);
}

// Valuations are equivalent if they agree on the small clocks and on every difference constraint.
void Widening::widen_differences(ZoneView zone, ZoneList& into) {
  parts_.clear();
  parts_.add(zone);
  for (Slot slot = 1; slot < zone.size(); ++slot) {
    const bool in_difference = clocks_.use(zone.clock(slot)).in_difference;
    if (in_difference) decide(parts_, 0, slot, beyond_largest(zone, slot));
  }
  for (const ClockAnalysis::Difference& pair : clocks_.differences()) {
    const Slot i = zone.find(pair.left);
    const Slot j = zone.find(pair.right);
    if (i == kAbsent || j == kAbsent) continue;
    const std::int64_t high = std::min(pair.limits.high, zone.at(i, j).value());
    for (auto limit = std::max(pair.limits.low, -zone.at(j, i).value()); limit <= high; ++limit) {
      decide(parts_, i, j, Bound::below(limit));
      decide(parts_, i, j, Bound::at_most(limit));
    }
  }
  for (std::size_t k = 0; k < parts_.size(); ++k) free_large_clocks(parts_[k], into);
}

void Widening::free_large_clocks(ZoneView zone, ZoneList& into) {
  large_.clear();
  for (Slot slot = 1; slot < zone.size(); ++slot) {
    const ClockAnalysis::Use& use = clocks_.use(zone.clock(slot));
    if (use.in_difference && !use.in_price && zone.at(0, slot) <= beyond_largest(zone, slot)) {
      large_.push_back(slot);
    }
  }
  freed_.clear();
  freed_.add(zone);
  splitter_.release(freed_, large_);
  for (std::size_t k = 0; k < freed_.size(); ++k) {
    PricedZone& piece = into.add(freed_[k]);
    for (const Slot slot : large_) piece.free(slot);
    for (const Slot slot : large_) piece.constrain(0, slot, beyond_largest(zone, slot));
    for (const ClockAnalysis::Difference& pair : clocks_.differences()) {
      const Slot i = zone.find(pair.left);
      const Slot j = zone.find(pair.right);
      if (i == kAbsent || j == kAbsent) continue;
      const auto restore = [&](Slot a, Slot b, std::int64_t low, std::int64_t high) {
        if (zone.at(a, b) > Bound::at_most(high)) return;
        piece.constrain(a, b, std::max(zone.at(a, b), Bound::below(low)));
      };
      restore(i, j, pair.limits.low, pair.limits.high);
      restore(j, i, -pair.limits.high, -pair.limits.low);
    }
  }
}

void Widening::apply(ZoneList& pieces, const Word* state) {
  for (std::size_t k = 0; k < pieces.size();) {
    const Slot slot = find_outgrown(pieces[k], false);
    if (slot == kAbsent) {
      ++k;
    } else {
      widen_single(pieces, k, slot, state);
    }
  }
  if (clocks_.differences().empty()) return;
  for (std::size_t k = pieces.size(); k-- > 0;) {
    if (find_outgrown(pieces[k], true) == kAbsent) continue;
    widen_differences(pieces[k], pieces);
    pieces.remove(k);
  }
}

}  // namespace optempo

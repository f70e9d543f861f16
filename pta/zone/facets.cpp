#include "pta/zone/facets.hpp"

#include <algorithm>
#include <cassert>

// A clock x has a lower facet `x >= x_j - c` or an upper facet `x <= x_j + c` for each other
// clock. Minimising over x puts it on the highest lower facet, or on the lowest upper one.
// Loops run backwards over the pieces, since splitting adds to the end of the list.
namespace optempo {

void FacetSplitter::drop_redundant(ZoneView zone, bool lower) {
  for (std::size_t j = facets_.size(); j-- > 0 && facets_.size() > 1;) {
    const Facet facet = facets_[j];
    const auto outdoes = [&](const Facet& other) {
      const Bound gap = lower ? zone.at(facet.slot, other.slot) : zone.at(other.slot, facet.slot);
      return other.slot != facet.slot && !gap.is_none() &&
             gap.value() + other.bound.value() <= facet.bound.value();
    };
    if (std::ranges::any_of(facets_, outdoes)) {
      facets_[j] = facets_.back();
      facets_.pop_back();
    }
  }
}

void FacetSplitter::split(ZoneList& pieces, std::size_t position, bool lower, Slot anchor,
                          Cost rate) {
  const bool exact = pricing_ == Pricing::kAttained;
  // A strict facet that only ties still keeps the cost from being attained, so none is redundant.
  if (!exact) drop_redundant(pieces[position], lower);
  assert(!facets_.empty());
  for (std::size_t j = facets_.size(); j-- > 0;) {
    const Facet& facet = facets_[j];
    PricedZone& piece = j == 0 ? pieces[position] : pieces.add(pieces[position]);
    bool alive = !(exact && facet.bound.is_strict());
    for (const Facet& other : facets_) {
      if (!alive || &other == &facet) continue;
      const Bound gap =
          Bound::make(other.bound.value() - facet.bound.value(), exact && other.bound.is_strict());
      alive = lower ? piece.constrain(other.slot, facet.slot, gap)
                    : piece.constrain(facet.slot, other.slot, gap);
    }
    if (alive) {
      piece.add_rate(facet.slot, anchor, rate);
      piece.add_cost(rate * (lower ? -facet.bound.value() : facet.bound.value()));
    } else {
      pieces.remove(j == 0 ? position : pieces.size() - 1);
    }
  }
}

void FacetSplitter::release(ZoneList& pieces, std::span<const Slot> slots) {
  priced_.clear();
  for (const Slot slot : slots) {
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (pieces[i].rate(slot) == Cost{}) continue;
      priced_.push_back(slot);
      break;
    }
  }
  if (priced_.empty()) return;
  const Slot size = pieces[0].size();
  released_.assign(size, 0);
  for (const Slot slot : slots) released_[slot] = 1;
  for (const Slot slot : priced_) released_[slot] = 0;

  for (const Slot slot : priced_) {
    released_[slot] = 1;
    for (std::size_t i = pieces.size(); i-- > 0;) {
      const Cost rate = pieces[i].rate(slot);
      if (rate == Cost{}) continue;
      const bool lower = rate > Cost{};
      facets_.clear();
      for (Slot other = 0; other < size; ++other) {
        const Bound bound = lower ? pieces[i].at(other, slot) : pieces[i].at(slot, other);
        if (released_[other] == 0 && !bound.is_none()) facets_.push_back({other, bound});
      }
      split(pieces, i, lower, slot, rate);
    }
  }
}

// The time waited takes the part of the clock that is minimised over. If waiting is dearer than
// arriving later, runs leave the zone as late as they can; if it is cheaper, as early.
void FacetSplitter::delay(ZoneList& pieces, Cost rate, std::span<const Constraint> invariant) {
  for (std::size_t i = pieces.size(); i-- > 0;) {
    PricedZone& piece = pieces[i];
    if (piece.size() == 1) continue;
    const Cost extra = rate + piece.rate(0);
    const bool shortest_wait = extra > Cost{};
    facets_.clear();
    for (Slot slot = shortest_wait ? 0 : 1; extra != Cost{} && slot < piece.size(); ++slot) {
      const Bound bound = shortest_wait ? piece.at(slot, 0) : piece.at(0, slot);
      if (!bound.is_none()) facets_.push_back({slot, bound});
    }
    piece.drop_upper_bounds();
    for (const Constraint& constraint : invariant) piece.constrain(constraint);
    if (extra != Cost{}) split(pieces, i, shortest_wait, 0, extra);
  }
}

void FacetSplitter::keep_earliest(ZoneList& pieces, std::span<const Clock> fresh, Cost rate) {
  for (std::size_t i = pieces.size(); i-- > 0;) {
    PricedZone& piece = pieces[i];
    Cost slope;
    facets_.clear();
    for (Slot slot = 1; slot < piece.size(); ++slot) {
      if (std::ranges::find(fresh, piece.clock(slot)) != fresh.end()) continue;
      slope += piece.rate(slot);
      facets_.push_back({slot, piece.at(0, slot)});
    }
    const auto is_open = [](const Facet& facet) { return facet.bound.is_strict(); };
    if (facets_.empty() || slope < rate || std::ranges::any_of(facets_, is_open)) continue;
    drop_redundant(piece, false);
    for (std::size_t j = facets_.size(); j-- > 0;) {
      PricedZone& part = j == 0 ? piece : pieces.add(piece);
      if (!part.constrain(facets_[j].slot, 0, Bound::at_most(-facets_[j].bound.value()))) {
        pieces.remove(j == 0 ? i : pieces.size() - 1);
      }
    }
  }
}

}  // namespace optempo

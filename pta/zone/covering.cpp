#include "pta/zone/covering.hpp"

#include <algorithm>

// For a valuation v, a stand-in w has w_x >= v_x on the `at_least` clocks and w_x <= v_x on the
// `at_most` ones. In a closed matrix C one exists if v_j - v_x is within C(j, x) for all such j and
// x. The least is w_x = max over j of v_j - C(j, x); the greatest is its mirror image.
namespace optempo {
namespace {

constexpr std::size_t kMaxCombinations = 256;

/// Whether each comparison of the tie comes out the same all over both zones.
bool agree_on(const Leeway::Tie& tie, Clock clock, ZoneView cover, ZoneView zone) {
  Bound above = Bound::impossible();
  Bound below = Bound::impossible();
  for (const ZoneView each : {cover, zone}) {
    const Slot own = each.find(clock);
    const Slot other = each.find(tie.other);
    // Such a clock is absent only if it will be reset before anything reads it.
    if (other == kAbsent)
      return cover.find(tie.other) == kAbsent && zone.find(tie.other) == kAbsent;
    if (own == kAbsent) return false;
    above = std::max(above, each.at(own, other));
    below = std::max(below, each.at(other, own));
  }
  if (above <= Bound::below(tie.limits.low) || below <= Bound::below(-tie.limits.high)) return true;
  const std::int64_t width = above.value() + below.value();
  return width == 0 || (width == 1 && above.is_strict() && below.is_strict());
}

}  // namespace

bool Covering::match_clocks(ZoneView cover, ZoneView zone) {
  if (matches_.size() < cover.size()) matches_.resize(cover.size());
  matches_[0] = {0, true, true};
  some_more_ = some_less_ = some_large_ = false;
  nested_ = true;
  Slot slot = 1;
  // A clock that the cover lacks is as large there as it can be.
  const auto skip_while = [&](auto is_lacking) {
    for (; slot < zone.size() && is_lacking(zone.clock(slot)); ++slot) {
      if (!leeway_[zone.clock(slot)].more) return false;
    }
    return true;
  };
  for (Slot own = 1; own < cover.size(); ++own) {
    const Clock clock = cover.clock(own);
    if (!skip_while([&](Clock other) { return other < clock; })) return false;
    const Leeway& leeway = leeway_[clock];
    const bool more = leeway.more;
    bool less = cover.at(0, own) <= leeway.less_beyond;
    if (less && !leeway.less_beyond.is_none()) {
      less = std::ranges::all_of(
          leeway.ties, [&](const Leeway::Tie& tie) { return agree_on(tie, clock, cover, zone); });
      some_large_ |= less;
    }
    some_more_ |= more;
    some_less_ |= less;
    if (slot < zone.size() && zone.clock(slot) == clock) {
      matches_[own] = {slot++, !less, !more};
    } else if (less) {
      matches_[own] = {kAbsent, false, false};
      nested_ = false;
    } else {
      return false;
    }
  }
  return skip_while([](Clock) { return true; });
}

bool Covering::has_stand_ins(ZoneView cover, ZoneView zone) {
  for (Slot x = 0; x < cover.size(); ++x) {
    const Match& column = matches_[x];
    if (!column.at_most && !nested_) continue;
    for (Slot j = 0; j < cover.size(); ++j) {
      const Match& row = matches_[j];
      if (row.slot == kAbsent || zone.at(row.slot, column.slot) <= cover.at(j, x)) continue;
      if (row.at_least && column.at_most) return false;
      nested_ = false;
    }
  }
  return true;
}

bool Covering::list_options(ZoneView cover, ZoneView zone, Slot priced, StandIn kind) {
  const Match& own = matches_[priced];
  const bool least = kind == StandIn::kLeast;
  const std::size_t first = options_.size();
  const auto is_held = [&](const Match& match) { return least ? match.at_least : match.at_most; };
  if (kind == StandIn::kSame || is_held(own)) options_.push_back({own.slot, 0});
  if (kind == StandIn::kSame || (own.at_least && own.at_most)) return true;

  // If the extreme option is the dearest, all must be tried. If it is the cheapest, any one
  // overestimates the cost, and the one with the surest lead does so least.
  const bool try_all = least == (cover.rate(priced) > Cost{});
  std::int64_t best_lead = is_held(own) ? 0 : INT64_MIN;
  for (Slot j = 0; j < cover.size(); ++j) {
    const Bound bound = least ? cover.at(j, priced) : cover.at(priced, j);
    if (j == priced || !is_held(matches_[j]) || bound.is_none()) continue;
    const Option option{matches_[j].slot, least ? -bound.value() : bound.value()};
    const auto gap = [&](bool towards) {
      if (own.slot == kAbsent) return Bound::none();
      return towards == least ? zone.at(option.slot, own.slot) : zone.at(own.slot, option.slot);
    };
    if (try_all) {
      if (!is_held(own) || gap(true) > bound) options_.push_back(option);
    } else if (const std::int64_t lead = -gap(false).value() - bound.value(); lead > best_lead) {
      best_lead = lead;
      options_.resize(first);
      options_.push_back(option);
    }
  }
  return options_.size() > first;
}

std::optional<Cost> Covering::excess_of(ZoneView cover, ZoneView zone, StandIn kind, Cost limit) {
  options_.clear();
  priced_.clear();
  std::size_t combinations = 1;
  for (Slot slot = 1; slot < cover.size(); ++slot) {
    if (cover.rate(slot) == Cost{}) continue;
    const std::size_t first = options_.size();
    if (!list_options(cover, zone, slot, kind)) return {};
    priced_.push_back({cover.rate(slot), first, options_.size(), first});
    combinations *= options_.size() - first;
    if (combinations > kMaxCombinations) return {};
  }
  std::optional<Cost> worst;
  while (combinations-- > 0) {
    Cost fixed = cover.offset();
    terms_.clear();
    for (const PricedClock& clock : priced_) {
      terms_.push_back({options_[clock.chosen].slot, -clock.rate});
      fixed += clock.rate * options_[clock.chosen].shift;
    }
    const std::optional<Cost> margin = infimum_.of_cost_plus(zone, terms_);
    if (!margin || fixed - *margin > limit) return {};
    worst = std::max(worst, std::optional{fixed - *margin});
    for (PricedClock& clock : priced_) {
      if (++clock.chosen < clock.end_option) break;
      clock.chosen = clock.first_option;
    }
  }
  return worst;
}

bool Covering::pair_up(ZoneView cover, ZoneView zone) {
  sources_.clear();
  for (Slot slot = 0; slot < zone.size(); ++slot) sources_.push_back({zone.clock(slot), slot});
  places_.clear();
  movable_.clear();
  std::size_t pulled = 0;
  for (Slot own = 0; own < cover.size(); ++own) {
    const Match& match = matches_[own];
    const bool is_held = match.at_least && match.at_most;
    places_.push_back(is_held ? match.slot : static_cast<Slot>(sources_.size()));
    if (is_held) continue;
    movable_.push_back(places_.back());
    sources_.push_back({cover.clock(own), 0});
    pulled += cover.rate(own) != Cost{} ? 1 : 0;
  }
  if (pulled < 2) return false;

  pairs_.assign(zone, sources_);
  for (const Slot slot : movable_) pairs_.free(slot);
  pairs_.add_cost(cover.offset() - zone.offset() * 2);
  for (Slot slot = 1; slot < zone.size(); ++slot) pairs_.add_rate(0, slot, zone.rate(slot) * 2);
  for (Slot i = 0; i < cover.size(); ++i) {
    const Match& match = matches_[i];
    pairs_.add_rate(places_[i], 0, cover.rate(i));
    if (match.at_least) pairs_.constrain(match.slot, places_[i], Bound::zero());
    if (match.at_most) pairs_.constrain(places_[i], match.slot, Bound::zero());
    for (Slot j = 0; j < cover.size(); ++j) {
      if (!cover.at(i, j).is_none()) pairs_.constrain(places_[i], places_[j], cover.at(i, j));
    }
  }
  return true;
}

// If the cost pulls clocks in opposite directions, the cheapest stand-in is neither the least nor
// the greatest. Its cost is convex in the valuation, and so the maximum of those pieces of the
// minimisation that no pair undercuts. The other pieces overlap cheaper ones.
std::optional<Cost> Covering::excess_of_cheapest(ZoneView cover, ZoneView zone, Cost limit) {
  if (!pair_up(cover, zone)) return {};
  pieces_.clear();
  pieces_.add(pairs_);
  splitter_.release(pieces_, movable_);
  std::optional<Cost> worst;
  for (std::size_t k = 0; k < pieces_.size(); ++k) {
    const ZoneView piece = pieces_[k];
    terms_.clear();
    for (Slot slot = 1; slot < zone.size(); ++slot) terms_.push_back({slot, -piece.rate(slot)});
    const std::optional<Cost> least = infimum_.of_cost_plus(pairs_, terms_);
    if (!least || *least < piece.offset()) continue;
    const std::optional<Cost> margin = infimum_.of(zone, terms_);
    if (!margin || piece.offset() - *margin > limit) return {};
    worst = std::max(worst, std::optional{piece.offset() - *margin});
  }
  return worst;
}

std::optional<Cost> Covering::excess(ZoneView cover, ZoneView zone, Cost limit) {
  if (!match_clocks(cover, zone) || !has_stand_ins(cover, zone)) return {};
  std::optional<Cost> found;
  if (nested_) found = excess_of(cover, zone, StandIn::kSame, limit);
  if (!found && (some_less_ || (some_more_ && !nested_))) {
    found = excess_of(cover, zone, StandIn::kLeast, limit);
  }
  if (!found && some_less_) found = excess_of(cover, zone, StandIn::kGreatest, limit);
  if (!found && some_large_) found = excess_of_cheapest(cover, zone, limit);
  return found;
}

}  // namespace optempo

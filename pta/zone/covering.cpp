#include "pta/zone/covering.hpp"

#include <algorithm>

// For a valuation v, a stand-in w has w_x >= v_x on the `at_least` clocks and w_x <= v_x on the
// `at_most` ones. In a closed matrix C one exists if v_j - v_x is within C(j, x) for all such j and
// x. The least is w_x = max over j of v_j - C(j, x); the greatest is its mirror image.
namespace optempo {
namespace {

constexpr std::size_t kMaxCombinations = 256;

}  // namespace

bool Covering::match_clocks(ZoneView cover, ZoneView zone) {
  if (matches_.size() < cover.size()) matches_.resize(cover.size());
  matches_[0] = {0, true, true};
  some_more_ = some_less_ = false;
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
    const bool more = leeway_[clock].more;
    const bool less = cover.at(0, own) <= leeway_[clock].less_beyond;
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

std::optional<Cost> Covering::excess(ZoneView cover, ZoneView zone, Cost limit) {
  if (!match_clocks(cover, zone) || !has_stand_ins(cover, zone)) return {};
  std::optional<Cost> found;
  if (nested_) found = excess_of(cover, zone, StandIn::kSame, limit);
  if (!found && (some_less_ || (some_more_ && !nested_))) {
    found = excess_of(cover, zone, StandIn::kLeast, limit);
  }
  if (!found && some_less_) found = excess_of(cover, zone, StandIn::kGreatest, limit);
  return found;
}

}  // namespace optempo

#include "pta/zone/infimum.hpp"

#include <algorithm>

// The dual of minimising over a closed matrix is a transportation problem: each clock with a
// negative rate ships that much to the clocks with positive rates, at the price of their cell.
namespace optempo {

std::optional<Cost> Infimum::of_cost_plus(ZoneView zone, std::span<const Term> extra) {
  if (rates_.size() < zone.size()) rates_.resize(zone.size());
  for (Slot slot = 0; slot < zone.size(); ++slot) rates_[slot] = zone.rate(slot);
  return of_rates(zone, extra, zone.offset());
}

std::optional<Cost> Infimum::of(ZoneView zone, std::span<const Term> terms) {
  rates_.assign(zone.size(), Cost{});
  return of_rates(zone, terms, Cost{});
}

std::optional<Cost> Infimum::of_rates(ZoneView zone, std::span<const Term> extra, Cost offset) {
  for (const Term& term : extra) {
    rates_[term.slot] += term.rate;
    rates_[0] -= term.rate;
  }
  Slot rising = 0;
  Slot falling = 0;
  Slot source = 0;
  Slot sink = 0;
  for (Slot slot = 0; slot < zone.size(); ++slot) {
    if (rates_[slot] < Cost{}) {
      ++rising;
      source = slot;
    } else if (rates_[slot] > Cost{}) {
      ++falling;
      sink = slot;
    }
  }
  if (rising == 0) return offset;
  if (rising == 1 || falling == 1) {
    const Slot hub = rising == 1 ? source : sink;
    for (Slot slot = 0; slot < zone.size(); ++slot) {
      if (slot == hub || rates_[slot] == Cost{}) continue;
      const Bound bound = rising == 1 ? zone.at(hub, slot) : zone.at(slot, hub);
      if (bound.is_none()) return {};
      offset += rates_[slot] * (rising == 1 ? -bound.value() : bound.value());
    }
    return offset;
  }
  rising_.clear();
  falling_.clear();
  for (Slot slot = 0; slot < zone.size(); ++slot) {
    if (rates_[slot] < Cost{}) rising_.push_back({slot, -rates_[slot]});
    if (rates_[slot] > Cost{}) falling_.push_back({slot, rates_[slot]});
  }
  const auto least = rising == 2 || falling == 2 ? from_two(zone, rising == 2) : by_flow(zone);
  if (!least) return {};
  return offset + *least;
}

// The first of the two serves the clocks for which it has the greatest advantage over the second.
std::optional<Cost> Infimum::from_two(ZoneView zone, bool two_rising) {
  const std::vector<Term>& two = two_rising ? rising_ : falling_;
  std::vector<Term>& many = two_rising ? falling_ : rising_;
  const auto cell = [&](std::size_t which, const Term& other) {
    return two_rising ? zone.at(two[which].slot, other.slot) : zone.at(other.slot, two[which].slot);
  };
  const auto price = [&](std::size_t which, const Term& other) {
    const Bound bound = cell(which, other);
    return bound.is_none() ? INT64_MAX / 4 : bound.value();
  };
  std::ranges::sort(many, {}, [&](const Term& term) { return price(0, term) - price(1, term); });
  Cost left = two[0].rate;
  Cost total;
  for (const Term& term : many) {
    const Cost first = std::min(left, term.rate);
    left -= first;
    for (const std::size_t which : {0, 1}) {
      const Cost amount = which == 0 ? first : term.rate - first;
      if (amount == Cost{}) continue;
      if (cell(which, term).is_none()) return {};
      total -= amount * cell(which, term).value();
    }
  }
  return total;
}

std::optional<Cost> Infimum::by_flow(ZoneView zone) {
  program_.reset(zone.size());
  for (const Term& to : falling_) program_.charge(to.slot, to.rate);
  for (const Term& from : rising_) {
    program_.charge(from.slot, -from.rate);
    for (const Term& to : falling_) {
      const Bound bound = zone.at(from.slot, to.slot);
      if (!bound.is_none()) program_.constrain(from.slot, to.slot, bound.value());
    }
  }
  if (program_.solve() != DifferenceProgram::Result::kSolved) return {};
  return program_.minimum();
}

}  // namespace optempo

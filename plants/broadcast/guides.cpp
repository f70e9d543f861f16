#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "plants/broadcast/tariff.hpp"

namespace optempo::broadcast {
namespace {

/// A channel at the price of its cheapest sender.
struct Offer {
  Cost price;
  std::int64_t duration = 0;
};

/// Time is the cost of a tariff with a base rate of 1 and no prices.
Tariff priced_by_time(Tariff tariff) {
  tariff.base_rate = 1;
  for (auto& prices : tariff.prices) {
    for (std::optional<Cost>& price : prices) {
      if (price) price = Cost{};
    }
  }
  return tariff;
}

/// Cheapest first.
std::vector<Offer> best_offers(const Tariff& tariff) {
  std::vector<Offer> offers;
  for (std::size_t channel = 0; channel < tariff.durations.size(); ++channel) {
    Cost least = Cost::infinite();
    for (const auto& prices : tariff.prices) {
      least = std::min(least, prices[channel].value_or(least));
    }
    if (!least.is_infinite()) offers.push_back({least, tariff.durations[channel]});
  }
  std::ranges::stable_sort(offers, {}, &Offer::price);
  return offers;
}

/// The least that `count` transfers cost within `span`, if every channel had a sender throughout.
std::optional<Cost> price_within(const std::vector<Offer>& offers, std::int64_t count,
                                 std::int64_t span) {
  Cost total;
  for (const Offer& offer : offers) {
    const std::int64_t fit = offer.duration == 0 ? count : std::min(count, span / offer.duration);
    total += offer.price * fit;
    count -= fit;
  }
  return count == 0 ? std::optional(total) : std::nullopt;
}

/// The transfers that have not begun must share the channels, which trades prices against time.
guide_file::ExpressionBound capacity_bound(const Tariff& tariff, const std::vector<Offer>& offers) {
  guide_file::ExpressionBound bound;
  for (std::int64_t count = 1; count < std::ssize(tariff.prices); ++count) {
    Cost least = Cost::infinite();
    for (const Offer& last : offers) {
      for (std::int64_t span = 0, rounds = 1; rounds <= count; ++rounds) {
        span += last.duration;
        if (const std::optional<Cost> price = price_within(offers, count, span)) {
          least = std::min(least, *price + Cost{tariff.base_rate} * span);
        }
      }
    }
    bound.terms.push_back({fmt::format("uncalled == {}", count), std::to_string(least.amount())});
  }
  return bound;
}

/// The base rate runs at least until this channel's transfer ends.
guide_file::ExpressionBound transfer_bound(const Tariff& tariff, std::size_t channel,
                                           Cost cheapest) {
  const std::string name = channel_process(channel);
  return {{{name + ".busy",
            fmt::format("{} * ({} - {}.x)", tariff.base_rate, tariff.durations[channel], name)},
           {"", fmt::format("{} * uncalled", cheapest.amount())}}};
}

void add_bounds(const Tariff& tariff, GuideFile& file) {
  const std::vector<Offer> offers = best_offers(tariff);
  if (offers.empty() || tariff.prices.size() == 1) return;
  file.guides.push_back({"capacity", capacity_bound(tariff, offers)});
  if (tariff.base_rate == 0) return;
  for (std::size_t channel = 0; channel < tariff.durations.size(); ++channel) {
    file.guides.push_back({"transfer on " + channel_process(channel),
                           transfer_bound(tariff, channel, offers[0].price)});
  }
}

/// Routers with the same prices can swap roles, so those among them are called in order.
void add_calling_order(const Tariff& tariff, GuideFile& file) {
  std::map<std::vector<std::optional<Cost>>, std::size_t> last_alike;
  std::vector<std::string> in_order;
  for (std::size_t router = 0; router < tariff.prices.size(); ++router) {
    if (router == tariff.source) continue;
    const auto [alike, first] = last_alike.try_emplace(tariff.prices[router], router);
    if (first) continue;
    in_order.push_back(fmt::format("({}.waiting || !{}.waiting)", router_process(router),
                                   router_process(std::exchange(alike->second, router))));
  }
  if (in_order.empty()) return;
  file.guides.push_back({"like routers in order",
                         guide_file::Reduction{fmt::format("{}", fmt::join(in_order, " && "))}});
}

}  // namespace

GuideFile build_guides(const Tariff& tariff, Objective objective) {
  const Tariff priced = objective == Objective::kCost ? tariff : priced_by_time(tariff);
  GuideFile file;
  add_bounds(priced, file);
  add_calling_order(priced, file);
  // A transfer is paid for when it starts, and ending it sooner only frees its routers sooner.
  guide_file::Dominance ahead;
  for (std::size_t channel = 0; channel < tariff.durations.size(); ++channel) {
    ahead.more_is_no_worse.push_back(channel_process(channel) + ".x");
  }
  if (tariff.deadline) ahead.less_is_no_worse.emplace_back("time");
  file.guides.push_back({"further ahead", std::move(ahead)});
  return file;
}

}  // namespace optempo::broadcast

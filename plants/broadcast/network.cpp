#include <fmt/format.h>

#include <array>

#include "plants/broadcast/tariff.hpp"
#include "plants/building.hpp"

namespace optempo::broadcast {
namespace {

using namespace building;

/// A free channel calls a router that lacks the message, one that has it sends and pays for the
/// whole transfer, and both are released when it is done.
class RouterNetworkBuilder {
 public:
  explicit RouterNetworkBuilder(const Tariff& tariff) : tariff_(tariff) {
    network_.base_rate = tariff.base_rate;
    network_.time_scale = tariff.time_scale;
    network_.cost_scale = tariff.cost_scale;
    const std::size_t channels = tariff.durations.size();
    const std::int64_t others = std::ssize(tariff.prices) - 1;
    if (tariff.deadline) time_ = network_.declare({"time", clock_type()});
    uncalled_ = network_.declare({"uncalled", int_type({0, others})}, std::array{others});
    call_ = network_.declare({"call", array_type(channel_type(), channels)});
    send_ = network_.declare({"send", array_type(channel_type(), channels)});
    done_ = network_.declare({"done", array_type(channel_type(false, true), channels)});
  }

  Problem build() && {
    std::vector<Expr> informed;
    for (std::size_t i = 0; i < tariff_.prices.size(); ++i) informed.push_back(add_router(i));
    for (std::size_t i = 0; i < tariff_.durations.size(); ++i) add_channel(i);
    return {std::move(network_), all_of(std::move(informed))};
  }

 private:
  /// Returns the condition that it has the message and is idle.
  Expr add_router(std::size_t index) {
    Process router{.name = router_process(index)};
    const LocationId waiting = router.locations.add({"waiting"});
    const LocationId informed = router.locations.add({"informed"});
    router.initial = index == tariff_.source ? informed : waiting;
    for (std::size_t channel = 0; channel < tariff_.durations.size(); ++channel) {
      // Sender and receiver are alike once a transfer runs: both will have the message.
      const LocationId engaged = router.locations.add({fmt::format("on_channel{}", channel + 1)});
      const Expr at = position(channel);
      router.edges.add({waiting, engaged, {}, Edge::Sync::kReceive, element(call_, at)});
      if (const std::optional<Cost> price = tariff_.prices[index][channel]) {
        router.edges.add({informed,
                          engaged,
                          {},
                          Edge::Sync::kSend,
                          element(send_, at),
                          *price == Cost{} ? Expr{} : pay(number(price->amount()))});
      }
      router.edges.add({engaged, informed, {}, Edge::Sync::kReceive, element(done_, at)});
    }
    return at_location(network_.processes.add(std::move(router)), informed);
  }

  void add_channel(std::size_t index) {
    const ProcessId id = network_.processes.add({.name = channel_process(index)});
    const Expr x = network_.declare({"x", clock_type(), Storage::kState, id});
    const Expr duration = number(tariff_.durations[index]);
    Expr running = at_most(x, duration);
    if (tariff_.deadline) running = all_of({running, at_most(time_, number(*tariff_.deadline))});

    Process& channel = network_.processes[id];
    const LocationId idle = channel.locations.add({"idle"});
    const LocationId calling = channel.locations.add({"calling", Location::Kind::kCommitted});
    const LocationId busy = channel.locations.add({.name = "busy", .invariant = running});
    const Expr at = position(index);
    channel.edges.add({idle,
                       calling,
                       {},
                       Edge::Sync::kSend,
                       element(call_, at),
                       assign(uncalled_, number(1), Op::kSubtract)});
    channel.edges.add({calling, busy, {}, Edge::Sync::kReceive, element(send_, at), set(x, 0)});
    channel.edges.add({busy, idle, at_least(x, duration), Edge::Sync::kSend, element(done_, at)});
  }

  const Tariff& tariff_;
  Network network_;
  Expr time_;
  Expr uncalled_;
  Expr call_;
  Expr send_;
  Expr done_;
};

}  // namespace

Tariff tariff_of(const Instance& instance) {
  Scale time;
  Scale rate;
  if (instance.deadline) time.include(*instance.deadline);
  for (const Medium& channel : instance.channels) time.include(channel.duration);
  rate.include(instance.base_rate);
  for (const Router& router : instance.routers) {
    for (const std::optional<Decimal>& own : router.rates) rate.include(own.value_or(Decimal{}));
  }
  Tariff tariff{.source = instance.source,
                .base_rate = rate.whole(instance.base_rate),
                .time_scale = time.factor(),
                .cost_scale = time.factor() * rate.factor()};
  if (instance.deadline) tariff.deadline = time.ticks(*instance.deadline);
  for (const Medium& channel : instance.channels) {
    tariff.durations.push_back(time.ticks(channel.duration));
  }
  for (const Router& router : instance.routers) {
    auto& prices = tariff.prices.emplace_back(router.rates.size());
    for (std::size_t channel = 0; channel < prices.size(); ++channel) {
      if (const std::optional<Decimal> own = router.rates[channel]) {
        prices[channel] = Cost{rate.whole(*own)} * tariff.durations[channel];
      }
    }
  }
  return tariff;
}

Problem build_problem(const Tariff& tariff) { return RouterNetworkBuilder(tariff).build(); }

}  // namespace optempo::broadcast

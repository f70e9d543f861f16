#include <algorithm>
#include <array>

#include "plants/building.hpp"
#include "plants/landing/traffic.hpp"

namespace optempo::landing {
namespace {

using namespace building;

/// A runway that remembers only its last plane keeps every pair apart only where separations obey
/// the triangle inequality. These are the followers for which a leader needs a clock of its own.
std::vector<std::vector<std::size_t>> distant_followers(const Traffic& traffic) {
  const std::size_t kinds = traffic.separation.size();
  std::vector<std::vector<std::size_t>> followers(kinds);
  for (std::size_t leader = 0; leader < kinds; ++leader) {
    const std::vector<std::int64_t>& direct = traffic.separation[leader];
    std::vector<std::int64_t> shortest = direct;
    for (std::size_t middle = 0; middle < kinds; ++middle) {
      const std::vector<std::int64_t>& onward = traffic.separation[middle];
      for (std::size_t kind = 0; kind < kinds; ++kind) {
        shortest[kind] = std::min(shortest[kind], direct[middle] + onward[kind]);
      }
    }
    for (std::size_t kind = 0; kind < kinds; ++kind) {
      if (shortest[kind] < direct[kind]) followers[leader].push_back(kind);
    }
  }
  return followers;
}

class AirportBuilder {
 public:
  explicit AirportBuilder(const Traffic& traffic)
      : traffic_(traffic),
        kinds_(traffic.separation.size()),
        distant_(distant_followers(traffic)) {}

  Problem build() && {
    network_.time_scale = traffic_.time_scale;
    network_.cost_scale = traffic_.cost_scale;
    declare_globals();
    std::vector<Expr> landed;
    for (const Traffic::Arrival& arrival : traffic_.arrivals) landed.push_back(add_plane(arrival));
    for (std::size_t runway = 0; runway < traffic_.runways; ++runway) add_runway(runway);
    return {std::move(network_), all_of(std::move(landed))};
  }

 private:
  void declare_globals() {
    time_ = network_.declare({"time", clock_type()});
    land_ = network_.declare({"land", array_type(channel_type(), kinds_)});
    std::vector<std::int64_t> table;
    std::vector<std::int64_t> longest;
    for (const std::vector<std::int64_t>& row : traffic_.separation) {
      table.insert(table.end(), row.begin(), row.end());
      longest.push_back(std::ranges::max(row));
    }
    // The last row is for a runway with no plane to keep clear of.
    table.resize(table.size() + kinds_);
    longest.push_back(0);
    const TypePtr entry = number_type();
    separation_ = network_.declare(
        {"separation", array_type(array_type(entry, kinds_), kinds_ + 1), Storage::kConstant},
        table);
    network_.declare({"longest", array_type(entry, kinds_ + 1), Storage::kConstant}, longest);
  }

  /// Returns the condition that it has landed.
  Expr add_plane(const Traffic::Arrival& arrival) {
    Process plane{.name = arrival.process()};
    const LocationId approaching = plane.locations.add({"approaching"});
    const LocationId landed = plane.locations.add({"landed"});
    const Expr channel = element(land_, position(arrival.kind));
    const auto add_edge = [&](std::int64_t from, std::int64_t to, std::int64_t rate, Expr off) {
      plane.edges.add(
          {approaching, landed, all_of({at_least(time_, number(from)), at_most(time_, number(to))}),
           Edge::Sync::kSend, channel,
           rate == 0 ? Expr{} : pay(binary(Op::kMultiply, number(rate), std::move(off)))});
    };
    const Expr target = number(arrival.target);
    if (arrival.earliest < arrival.target) {
      add_edge(arrival.earliest, std::min(arrival.target, arrival.latest), arrival.early_rate,
               binary(Op::kSubtract, target, time_));
    }
    if (arrival.target <= arrival.latest) {
      add_edge(std::max(arrival.target, arrival.earliest), arrival.latest, arrival.late_rate,
               binary(Op::kSubtract, time_, target));
    }
    return at_location(network_.processes.add(std::move(plane)), landed);
  }

  void add_runway(std::size_t index) {
    const ProcessId id = network_.processes.add({.name = runway_process(index)});
    const auto none = static_cast<std::int64_t>(kinds_);
    const Expr last =
        network_.declare({"last", int_type({0, none}), Storage::kState, id}, std::array{none});
    const Expr since = network_.declare({"since", clock_type(), Storage::kState, id});

    std::vector<std::vector<Expr>> guards;
    std::vector<std::vector<Expr>> updates;
    for (std::size_t kind = 0; kind < kinds_; ++kind) {
      guards.push_back({at_least(since, element(element(separation_, last), position(kind)))});
      updates.push_back({set(since, 0), assign(last, position(kind))});
    }
    for (std::size_t leader = 0; leader < kinds_; ++leader) {
      if (distant_[leader].empty()) continue;
      const Expr clock = declare_leader_clock(leader, id);
      updates[leader].push_back(set(clock, 0));
      for (const std::size_t kind : distant_[leader]) {
        guards[kind].push_back(at_least(clock, number(traffic_.separation[leader][kind])));
      }
    }

    Process& runway = network_.processes[id];
    const LocationId open = runway.locations.add({"open"});
    for (std::size_t kind = 0; kind < kinds_; ++kind) {
      runway.edges.add({open, open, all_of(std::move(guards[kind])), Edge::Sync::kReceive,
                        element(land_, position(kind)), sequence(std::move(updates[kind]))});
    }
  }

  /// It starts high enough to hold nobody back until such a leader has landed.
  Expr declare_leader_clock(std::size_t leader, ProcessId runway) {
    std::int64_t longest = 0;
    for (const std::size_t kind : distant_[leader]) {
      longest = std::max(longest, traffic_.separation[leader][kind]);
    }
    return network_.declare(
        {"since_kind" + std::to_string(leader), clock_type(), Storage::kState, runway},
        std::array{longest});
  }

  const Traffic& traffic_;
  std::size_t kinds_;
  std::vector<std::vector<std::size_t>> distant_;
  Network network_;
  Expr time_;
  Expr land_;
  Expr separation_;
};

}  // namespace

Problem build_problem(const Traffic& traffic) { return AirportBuilder(traffic).build(); }

}  // namespace optempo::landing

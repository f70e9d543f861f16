#include <algorithm>

#include "plants/bridge/party.hpp"
#include "plants/building.hpp"

namespace optempo::bridge {
namespace {

using namespace building;

/// The slower walker takes the torch and sets the pace, another may join, and all arrive together.
class BridgeBuilder {
 public:
  explicit BridgeBuilder(const Party& party) : party_(party) {
    network_.time_scale = party.time_scale;
    network_.cost_scale = party.cost_scale;
    const std::int64_t slowest =
        std::ranges::max(party.walkers, {}, &Party::Walker::minutes).minutes;
    if (party.deadline) time_ = network_.declare({"time", clock_type()});
    walk_ = network_.declare({"walk", clock_type()});
    pace_ = network_.declare({"pace", int_type({0, slowest})});
    torch_safe_ = network_.declare({"torch_safe", bool_type()});
    take_ = network_.declare({"take", channel_type()});
    join_ = network_.declare({"join", channel_type()});
    arrive_ = network_.declare({"arrive", channel_type(false, true)});
  }

  Problem build() && {
    std::vector<Expr> safe;
    for (const Party::Walker& walker : party_.walkers) safe.push_back(add_person(walker));
    add_torch();
    return {std::move(network_), all_of(std::move(safe))};
  }

 private:
  /// Returns the condition that this person is safe.
  Expr add_person(const Party::Walker& walker) {
    Process person{.name = walker.process};
    const LocationId unsafe =
        person.locations.add({.name = "unsafe", .rate = rate_of(walker.rate)});
    const LocationId crossing = person.locations.add({"crossing"});
    const LocationId safe = person.locations.add({"safe"});
    const LocationId returning = person.locations.add({"returning"});
    const auto add_trip = [&](LocationId from, LocationId on, LocationId to, const Expr& lit) {
      person.edges.add({from, on, lit, Edge::Sync::kSend, take_, set(pace_, walker.minutes)});
      person.edges.add({from, on, all_of({lit, at_least(pace_, number(walker.minutes))}),
                        Edge::Sync::kSend, join_});
      person.edges.add({on, to, {}, Edge::Sync::kReceive, arrive_});
    };
    add_trip(unsafe, crossing, safe, unary(Op::kNot, torch_safe_));
    add_trip(safe, returning, unsafe, torch_safe_);
    return at_location(network_.processes.add(std::move(person)), safe);
  }

  void add_torch() {
    Expr moving = at_most(walk_, pace_);
    if (party_.deadline) moving = all_of({moving, at_most(time_, number(*party_.deadline))});
    Process torch{.name = "Torch"};
    // Nobody gains by letting the torch lie, so no time passes there.
    const LocationId lying = torch.locations.add({"lying", Location::Kind::kUrgent});
    const LocationId taken = torch.locations.add({"taken", Location::Kind::kCommitted});
    const LocationId carried = torch.locations.add({.name = "carried", .invariant = moving});
    torch.edges.add({lying, taken, {}, Edge::Sync::kReceive, take_});
    torch.edges.add({taken, carried, {}, Edge::Sync::kReceive, join_, set(walk_, 0)});
    torch.edges.add({.source = taken, .target = carried, .update = set(walk_, 0)});
    torch.edges.add({carried, lying, at_least(walk_, pace_), Edge::Sync::kSend, arrive_,
                     sequence({assign(torch_safe_, unary(Op::kNot, torch_safe_)), set(pace_, 0)})});
    network_.processes.add(std::move(torch));
  }

  const Party& party_;
  Network network_;
  Expr time_;
  Expr walk_;
  Expr pace_;
  Expr torch_safe_;
  Expr take_;
  Expr join_;
  Expr arrive_;
};

}  // namespace

Party party_of(const Instance& instance) {
  Scale time;
  Scale rate;
  if (instance.deadline) time.include(*instance.deadline);
  for (const Person& person : instance.people) {
    time.include(person.minutes);
    rate.include(person.rate);
  }
  Party party{.time_scale = time.factor(), .cost_scale = time.factor() * rate.factor()};
  if (instance.deadline) party.deadline = time.ticks(*instance.deadline);
  for (const Person& person : instance.people) {
    party.walkers.push_back({"Person" + std::to_string(party.walkers.size() + 1),
                             time.ticks(person.minutes), rate.whole(person.rate)});
  }
  return party;
}

Problem build_problem(const Party& party) { return BridgeBuilder(party).build(); }

}  // namespace optempo::bridge

#include "guides/ways_to_goal.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <set>

#include "pta/symbolic/ranges.hpp"

namespace optempo {
namespace {

using GoalLocations = std::map<ProcessId, IdVector<LocationId, bool>>;

/// Whether `condition` can come to `wanted` while the process is at the location.
bool may_be(bool wanted, const Expr& condition, ProcessId process, LocationId at) {
  const auto may = [&](const Expr& part) { return may_be(wanted, part, process, at); };
  switch (condition.op()) {
    case Op::kAtLocation:
      return static_cast<ProcessId>(condition.value()) != process ||
             (static_cast<LocationId>(condition.operand(0).value()) == at) == wanted;
    case Op::kNot:
      return may_be(!wanted, condition.operand(0), process, at);
    case Op::kAnd:
    case Op::kOr:
      return (condition.op() == Op::kAnd) == wanted
                 ? std::ranges::all_of(condition.operands(), may)
                 : std::ranges::any_of(condition.operands(), may);
    default:
      return true;
  }
}

void collect_processes(const Expr& condition, std::set<ProcessId>& found) {
  if (condition.op() == Op::kAtLocation) found.insert(static_cast<ProcessId>(condition.value()));
  for (const Expr& part : condition.operands()) collect_processes(part, found);
}

/// Strikes out the locations in which the goal cannot hold.
void narrow_to_goal(const Expr& goal, const Network& network, GoalLocations& locations) {
  if (goal.op() == Op::kAnd) {
    for (const Expr& conjunct : goal.operands()) narrow_to_goal(conjunct, network, locations);
    return;
  }
  std::set<ProcessId> named;
  collect_processes(goal, named);
  for (const ProcessId id : named) {
    auto& may_end = locations[id];
    may_end.resize(network.processes[id].locations.size(), true);
    for (const LocationId at : may_end.ids()) {
      if (!may_be(true, goal, id, at)) may_end[at] = false;
    }
  }
}

/// The tightest bound on `left - right` that the condition states in every state.
Bound stated_bound(const Condition& condition, Clock left, Clock right) {
  Bound bound = Bound::none();
  for (const Constraint& part : condition.fixed) {
    if (part.left == left && part.right == right) bound = std::min(bound, part.bound);
  }
  return bound;
}

class WayFinder {
 public:
  WayFinder(const CompiledNetwork& compiled, const EdgeFacts& facts, ProcessId id,
            const IdVector<LocationId, bool>& may_end)
      : compiled_(compiled),
        facts_(facts),
        process_(compiled.network.processes[id]),
        own_(compiled.processes[id]),
        may_end_(may_end),
        ways_{.process = id},
        leaving_(may_end.size()),
        entering_(may_end.size()) {
    ways_.from.resize(may_end.size());
    for (const Arc& arc : std::span(compiled.arcs).subspan(index_of(own_.first_arc), own_.arcs)) {
      const Expr& update = process_.edges[arc.edge].update;
      exits_.push_back({&arc, counts_prices() ? facts.price_floor(update) : PriceFloor{}});
    }
    for (Exit& exit : exits_) {
      leaving_[exit.arc->source].push_back(&exit);
      entering_[exit.arc->target].push_back(&exit);
    }
  }

  WaysToGoal find() && {
    choose_calendar();
    for (Exit& exit : exits_) describe(exit);
    find_deadlines();
    if (counts_prices()) find_needs(&WaysToGoal::From::cost);
    if (cost_of_time(compiled_.problem) > Cost{}) find_needs(&WaysToGoal::From::time);
    return std::move(ways_);
  }

 private:
  using Measure = Need WaysToGoal::From::*;
  static constexpr std::int64_t kUnreachable = INT64_MAX;

  struct Exit {
    const Arc* arc;
    PriceFloor price;
    /// On the calendar.
    std::int64_t earliest = 0;
    Bound latest = Bound::none();
    /// The least time from entering the source to taking this arc.
    std::int64_t dwell = 0;
  };

  bool counts_prices() const { return compiled_.problem.objective == Objective::kCost; }

  /// The clock in its prices, or else one that sets it a deadline.
  void choose_calendar() {
    const auto consider = [&](const Condition& condition) {
      for (const Constraint& part : condition.fixed) {
        if (part.left == Clock::kZero || part.right != Clock::kZero) continue;
        if (facts_.setting(part.left) == ClockSetting::kNever) ways_.calendar = part.left;
      }
    };
    for (const CompiledLocation& location : own_.locations) consider(location.invariant);
    for (const Exit& exit : exits_) consider(exit.arc->guard);
    for (const Exit& exit : exits_) {
      if (exit.price.rate != 0) ways_.calendar = exit.price.clock;
    }
  }

  /// The least value that the guard allows a clock which cannot outrun time; else 0.
  std::int64_t wait_for(const Exit& exit, Clock clock) const {
    if (clock == Clock::kZero || facts_.setting(clock) == ClockSetting::kAnyhow) return 0;
    return std::max<std::int64_t>(0, -stated_bound(exit.arc->guard, Clock::kZero, clock).value());
  }

  void describe(Exit& exit) const {
    const Arc& arc = *exit.arc;
    exit.earliest = wait_for(exit, ways_.calendar);
    for (const Condition* condition : {&arc.guard, &own_.locations[arc.source].invariant,
                                       &own_.locations[arc.target].invariant}) {
      if (ways_.calendar == Clock::kZero) break;
      exit.latest = std::min(exit.latest, stated_bound(*condition, ways_.calendar, Clock::kZero));
    }
    if (exit.price.rate != 0 && exit.price.clock != ways_.calendar) exit.price = {};
    for (const Constraint& part : arc.guard.fixed) {
      const std::int64_t wait = wait_for(exit, part.right);
      const auto restarts_it = [&](const Exit* entry) {
        return facts_.surely_sets(process_.edges[entry->arc->edge].update, part.right);
      };
      if (wait > exit.dwell && std::ranges::all_of(entering_[arc.source], restarts_it)) {
        exit.dwell = wait;
      }
    }
  }

  /// Widest paths, backwards from the goal. Narrows each exit's `latest` to what lies beyond it.
  void find_deadlines() {
    std::priority_queue<std::pair<Bound, LocationId>> waiting;
    for (const LocationId at : may_end_.ids()) {
      ways_.from[at].deadline = Bound::impossible();
      if (may_end_[at]) waiting.emplace(Bound::none(), at);
    }
    while (!waiting.empty()) {
      const auto [deadline, at] = waiting.top();
      waiting.pop();
      if (deadline <= ways_.from[at].deadline) continue;
      ways_.from[at].deadline = deadline;
      for (Exit* exit : entering_[at]) {
        exit->latest = std::min(exit->latest, deadline);
        waiting.emplace(exit->latest, exit->arc->source);
      }
    }
  }

  /// The infimum of the exit's price less `slope` times the calendar, over the times it allows.
  static std::optional<std::int64_t> least_price(const Exit& exit, std::int64_t slope) {
    const std::int64_t rate = exit.price.rate - slope;
    if (rate < 0 && exit.latest.is_none()) return {};
    return exit.price.constant + rate * (rate < 0 ? exit.latest.value() : exit.earliest);
  }
  static std::int64_t price_of(const Exit& exit, Measure measure) {
    if (measure == &WaysToGoal::From::time) return 0;
    return std::clamp<std::int64_t>(least_price(exit, 0).value_or(0), 0, EdgeFacts::kLargestPrice);
  }
  std::int64_t rate_at(LocationId at, Measure measure) const {
    if (measure == &WaysToGoal::From::time) return 1;
    const Expr& rate = process_.locations[at].rate;
    return std::clamp<std::int64_t>(rate ? value_range(rate, compiled_.network).low : 0, 0,
                                    EdgeFacts::kLargestRate);
  }

  /// Dijkstra's algorithm, backwards from the goal.
  void find_needs(Measure measure) {
    using Entry = std::pair<std::int64_t, LocationId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
    on_entry_.assign(may_end_.size(), kUnreachable);
    for (const LocationId at : may_end_.ids()) {
      if (may_end_[at]) waiting.emplace(0, at);
    }
    while (!waiting.empty()) {
      const auto [need, at] = waiting.top();
      waiting.pop();
      if (on_entry_[at] != kUnreachable) continue;
      on_entry_[at] = std::min(need, EdgeFacts::kLargestPrice);
      for (const Exit* exit : entering_[at]) {
        const LocationId source = exit->arc->source;
        waiting.emplace(on_leaving(*exit, measure) + rate_at(source, measure) * exit->dwell,
                        source);
      }
    }
    for (const LocationId at : may_end_.ids()) {
      if (may_end_[at] || on_entry_[at] == kUnreachable) continue;
      Need& need = ways_.from[at].*measure;
      need.least =
          Cost{least_over_exits(at, [&](auto& exit) { return on_leaving(exit, measure); })};
      find_dwell(at, measure, need);
      if (measure == &WaysToGoal::From::cost) find_lateness(at, need);
    }
  }

  std::int64_t on_leaving(const Exit& exit, Measure measure) const {
    return price_of(exit, measure) + on_entry_[exit.arc->target];
  }

  /// Among those that lead to the goal.
  template <class Value>
  std::int64_t least_over_exits(LocationId at, Value value) const {
    std::int64_t least = kUnreachable;
    for (const Exit* exit : leaving_[at]) {
      if (on_entry_[exit->arc->target] != kUnreachable) least = std::min(least, value(*exit));
    }
    return least;
  }

  // Whichever exit is taken, the process first pays its rate until the clock has reached that
  // exit's guard. Setting the clock to 0 meanwhile only makes the wait longer.
  void find_dwell(LocationId at, Measure measure, Need& need) const {
    const std::int64_t rate = rate_at(at, measure);
    std::set<Clock> awaited;
    for (const Exit* exit : leaving_[at]) {
      for (const Constraint& part : exit->arc->guard.fixed) awaited.insert(part.right);
    }
    for (const Clock clock : awaited) {
      const Cost from_zero{least_over_exits(at, [&](const Exit& exit) {
        return rate * wait_for(exit, clock) + on_leaving(exit, measure);
      })};
      if (from_zero - need.least > need.dwell.offset) {
        need.dwell = {clock, Cost{-rate}, from_zero - need.least};
      }
    }
  }

  // A rising line that lies under every exit's price, at every time that the exit allows, lies
  // under the price that will be paid, since the calendar only grows. The exits that stay open
  // longest give its slope.
  void find_lateness(LocationId at, Need& need) const {
    const std::int64_t slope = least_over_exits(at, [&](const Exit& exit) {
      return exit.latest == ways_.from[at].deadline ? exit.price.rate : kUnreachable;
    });
    if (slope <= 0 || slope == kUnreachable) return;
    const Cost offset{least_over_exits(at, [&](const Exit& exit) {
      return *least_price(exit, slope) + on_entry_[exit.arc->target];
    })};
    need.lateness = {ways_.calendar, Cost{slope}, offset - need.least};
  }

  const CompiledNetwork& compiled_;
  const EdgeFacts& facts_;
  const Process& process_;
  const CompiledProcess& own_;
  const IdVector<LocationId, bool>& may_end_;
  WaysToGoal ways_;
  std::vector<Exit> exits_;
  IdVector<LocationId, std::vector<Exit*>> leaving_;
  IdVector<LocationId, std::vector<Exit*>> entering_;
  /// What is needed from the moment at which the process enters each location.
  IdVector<LocationId, std::int64_t> on_entry_;
};

}  // namespace

Cost cost_of_time(const Problem& problem) {
  return Cost{problem.objective == Objective::kTime ? 1 : problem.network.base_rate};
}

std::vector<WaysToGoal> find_ways_to_goal(const CompiledNetwork& compiled) {
  GoalLocations goal_locations;
  if (compiled.problem.goal)
    narrow_to_goal(compiled.problem.goal, compiled.network, goal_locations);
  std::vector<WaysToGoal> all;
  if (goal_locations.empty()) return all;
  const EdgeFacts facts(compiled.network);
  for (const auto& [id, may_end] : goal_locations) {
    WaysToGoal ways = WayFinder(compiled, facts, id, may_end).find();
    const auto says_nothing = [](const WaysToGoal::From& from) {
      return from.cost.is_nothing() && from.time.is_nothing() && from.deadline.is_none();
    };
    if (!std::ranges::all_of(ways.from, says_nothing)) all.push_back(std::move(ways));
  }
  return all;
}

}  // namespace optempo

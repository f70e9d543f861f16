#pragma once

#include <vector>

#include "guides/edge_facts.hpp"

// What each process needs by itself to reach the goal, as if all others did whatever suits it.
namespace optempo {

/// At least `least` is still to come, and at least `offset + rate * clock` more for each slope.
struct Need {
  struct Slope {
    Clock clock = Clock::kZero;
    Cost rate;
    Cost offset;
  };

  Cost least;
  /// Falls as the process stays where it is.
  Slope dwell;
  /// Grows with a clock that is never set.
  Slope lateness;

  bool is_nothing() const {
    return least == Cost{} && dwell.rate == Cost{} && lateness.rate == Cost{};
  }
};

struct WaysToGoal {
  struct From {
    /// The process's own prices and rates.
    Need cost;
    Need time;
    /// The goal is out of reach unless `calendar` is within it. Impossible for a dead end.
    Bound deadline = Bound::none();
  };

  ProcessId process;
  /// A clock that is never set, or Clock::kZero.
  Clock calendar = Clock::kZero;
  IdVector<LocationId, From> from;
};

/// Leaves out the processes of which nothing is known. Works out `time` only if it costs something.
std::vector<WaysToGoal> find_ways_to_goal(const CompiledNetwork& compiled);

/// What a unit of time costs wherever the processes are.
Cost cost_of_time(const Problem& problem);

}  // namespace optempo

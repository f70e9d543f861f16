#pragma once

#include <cstdint>
#include <vector>

#include "search/optimize/explorer.hpp"

namespace optempo {

/// What a search has left unexplored. Every plan below the incumbent's ceiling goes through it.
struct Leftover {
  /// The lowest floor among the states that were dropped, or are still waiting.
  Cost floor = Cost::infinite();
  /// The same among the states that restrictions dropped, which no longer search will get to.
  Cost restricted_floor = Cost::infinite();
};

/// Searches depth by depth, and keeps only the most promising nodes of each. A beam that never
/// has to drop one is a breadth-first branch-and-bound, and proves its result.
class Beam {
 public:
  /// With `keeps_states`, the paths that it finds can be used as known paths.
  Beam(Explorer& explorer, bool keeps_states) : explorer_(explorer), keeps_states_(keeps_states) {}

  /// Gives up after about `max_work` nodes.
  Leftover run(const Word* start, std::size_t width, Incumbent& incumbent,
               std::uint64_t max_work = UINT64_MAX);

 private:
  /// Returns the lowest floor among the nodes that it drops.
  Cost narrow(std::size_t width, Cost ceiling);

  Explorer& explorer_;
  bool keeps_states_;
  std::vector<Node*> layer_;
};

}  // namespace optempo

#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "guides/heads_and_tails.hpp"

namespace optempo {

/// The work of edge finding on all threads together.
using WorkTally = std::atomic<std::uint64_t>;

/// Adds a costly bound that cuts the states whose tasks cannot fit below the ceiling, and a filter
/// for the tasks that cannot be next. Each leaves `ends` up to the state for the guides after it.
void add_edge_finding(const std::shared_ptr<HeadsAndTails>& ends, std::shared_ptr<WorkTally> tally,
                      const Layout& layout, GuideKit& kit);

}  // namespace optempo

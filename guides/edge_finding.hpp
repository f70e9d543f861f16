#pragma once

#include <memory>

#include "guides/heads_and_tails.hpp"

namespace optempo {

/// Adds a costly bound that cuts the states whose tasks cannot fit below the ceiling, and a filter
/// for the tasks that cannot be next. Each leaves `ends` up to the state for the guides after it.
void add_edge_finding(const std::shared_ptr<HeadsAndTails>& ends, const Layout& layout,
                      GuideKit& kit);

}  // namespace optempo

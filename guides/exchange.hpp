#pragma once

#include <memory>
#include <vector>

#include "guides/tasks.hpp"

namespace optempo {

/// Of two tasks that are alike but for their times and rates, keeps one from starting first
/// whenever swapping the two would keep every window and cost no more.
GuideMaker exchange_order(std::shared_ptr<const Tasks> tasks, std::vector<Component> components,
                          std::size_t processes);

}  // namespace optempo

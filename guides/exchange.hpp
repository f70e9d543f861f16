#pragma once

#include <memory>

#include "guides/tasks.hpp"

namespace optempo {

/// Fixes the order of two tasks that are alike but for their times and rates, where swapping them
/// into that order keeps every window and costs no more.
GuideMaker exchange_order(std::shared_ptr<const Tasks> tasks, std::size_t processes);

}  // namespace optempo

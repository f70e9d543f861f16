#pragma once

#include <optional>

#include "guides/tasks.hpp"

namespace optempo {

/// The longest run of times at which `starter` should not start while `waiting` is pending:
/// whenever `waiting` follows, `gap` or more later and by `deadline`, swapping the two is cheaper.
/// Both must be of one kind on one machine, so that a swap disturbs no other task.
std::optional<Range> times_to_swap(const Tasks::Task& starter, const Tasks::Task& waiting,
                                   std::int64_t gap, std::int64_t deadline);

}  // namespace optempo

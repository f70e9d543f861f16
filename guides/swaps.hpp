#pragma once

#include <optional>

#include "guides/tasks.hpp"

namespace optempo {

/// Whether two tasks can take each other's place without disturbing any third.
bool are_alike(const Tasks::Task& a, const Tasks::Task& b);

/// Whether, of two alike tasks, `first` may always have the earlier start. Every rule that settles
/// a tie between them must follow this order, or together they could cut both ways.
bool always_precedes(const Tasks& tasks, std::size_t first, std::size_t later);

/// What the task pays for starting at `time`.
Cost penalty(const Tasks::Task& task, std::int64_t time);

/// If `first` starts within `starts` and `next`, of the same kind, follows `gap` or more later but
/// before the result, then swapping the two is cheaper; or with `on_ties`, no dearer.
std::int64_t first_time_to_keep_order(const Tasks::Task& first, const Tasks::Task& next,
                                      Range starts, std::int64_t gap, bool on_ties);

/// The longest run of times at which `starter` should not start while `waiting` is pending:
/// whenever `waiting` follows, `gap` or more later and by `deadline`, swapping the two is cheaper.
/// Both must be of one kind on one machine, so that a swap disturbs no other task.
std::optional<Range> times_to_swap(const Tasks::Task& starter, const Tasks::Task& waiting,
                                   std::int64_t gap, std::int64_t deadline);

}  // namespace optempo

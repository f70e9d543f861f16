#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

// The rules for tasks on one machine, straight from their definitions. Nothing means that the tasks
// do not fit within the horizon.
namespace optempo::plain {

struct Task {
  std::int64_t head;
  std::int64_t duration;
  std::int64_t tail;

  bool operator==(const Task&) const = default;
};
using Tasks = std::vector<Task>;

/// Runs Jackson's preemptive schedule one time unit at a time.
std::int64_t preemptive_bound(Tasks tasks);
/// One round of every rule, in both directions.
std::optional<Tasks> narrow(const Tasks& tasks, std::int64_t horizon);
/// Narrows each machine, and each pair of tasks in `chains`, until nothing changes.
std::optional<Tasks> fixed_point(Tasks tasks, const std::vector<std::vector<std::size_t>>& machines,
                                 const std::vector<std::array<std::size_t, 2>>& chains,
                                 std::int64_t horizon);
/// The least heads and tails over all the orders that fit.
std::optional<Tasks> by_enumeration(const Tasks& tasks, std::int64_t horizon);

}  // namespace optempo::plain

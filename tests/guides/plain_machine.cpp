#include "tests/guides/plain_machine.hpp"

#include <algorithm>
#include <numeric>

namespace optempo::plain {
namespace {

void raise(std::int64_t& value, std::int64_t least) { value = std::max(value, least); }

Tasks mirrored(Tasks tasks) {
  for (Task& task : tasks) std::swap(task.head, task.tail);
  return tasks;
}

std::int64_t soonest_end(const Tasks& tasks) {
  std::int64_t end = 0;
  for (const Task& first : tasks) {
    std::int64_t work = 0;
    for (const Task& task : tasks) work += task.head >= first.head ? task.duration : 0;
    raise(end, first.head + work);
  }
  return end;
}

void compare_pairs(const Tasks& tasks, const Task& own, std::int64_t horizon, Task& result) {
  const auto latest_start = [&](const Task& task) { return horizon - task.tail - task.duration; };
  Tasks before;
  Tasks rivals;
  std::int64_t last_start = 0;
  for (const Task& other : tasks) {
    if (&other == &own) continue;
    if (latest_start(other) < own.head + own.duration) before.push_back(other);
    if (latest_start(other) >= horizon - own.tail) continue;
    rivals.push_back(other);
    raise(last_start, latest_start(other));
  }
  raise(result.head, soonest_end(before));
  if (soonest_end(rivals) > latest_start(own)) raise(result.tail, horizon - last_start);
}

bool narrow_forwards(const Tasks& tasks, std::int64_t horizon, Tasks& result) {
  for (std::size_t k = 0; k < tasks.size(); ++k) {
    compare_pairs(tasks, tasks[k], horizon, result[k]);
    const std::int64_t deadline = horizon - tasks[k].tail;
    Tasks urgent = tasks;
    std::erase_if(urgent, [&](const Task& task) { return task.tail < tasks[k].tail; });
    const std::int64_t end = soonest_end(urgent);
    if (end > deadline) return false;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      if (tasks[i].tail >= tasks[k].tail) continue;
      urgent.push_back(tasks[i]);
      if (soonest_end(urgent) > deadline) raise(result[i].head, end);
      urgent.pop_back();
    }
  }
  return true;
}

}  // namespace

std::int64_t preemptive_bound(Tasks tasks) {
  std::int64_t bound = 0;
  for (const Task& task : tasks) raise(bound, task.head + task.tail);
  for (std::int64_t now = 0; std::ranges::any_of(tasks, &Task::duration); ++now) {
    Task* chosen = nullptr;
    for (Task& task : tasks) {
      if (task.head > now || task.duration == 0) continue;
      if (chosen == nullptr || task.tail > chosen->tail) chosen = &task;
    }
    if (chosen != nullptr && --chosen->duration == 0) raise(bound, now + 1 + chosen->tail);
  }
  return bound;
}

std::optional<Tasks> narrow(const Tasks& tasks, std::int64_t horizon) {
  Tasks result = tasks;
  if (!narrow_forwards(tasks, horizon, result)) return {};
  result = mirrored(result);
  if (!narrow_forwards(mirrored(tasks), horizon, result)) return {};
  return mirrored(result);
}

std::optional<Tasks> fixed_point(Tasks tasks, const std::vector<std::vector<std::size_t>>& machines,
                                 const std::vector<std::array<std::size_t, 2>>& chains,
                                 std::int64_t horizon) {
  for (Tasks before; before != tasks;) {
    before = tasks;
    for (const auto& [first, then] : chains) {
      raise(tasks[then].head, tasks[first].head + tasks[first].duration);
      raise(tasks[first].tail, tasks[then].tail + tasks[then].duration);
    }
    for (const std::vector<std::size_t>& numbers : machines) {
      Tasks queue;
      for (const std::size_t number : numbers) queue.push_back(tasks[number]);
      const std::optional<Tasks> narrowed = narrow(queue, horizon);
      if (!narrowed) return {};
      for (std::size_t i = 0; i < numbers.size(); ++i) tasks[numbers[i]] = (*narrowed)[i];
    }
  }
  return tasks;
}

std::optional<Tasks> by_enumeration(const Tasks& tasks, std::int64_t horizon) {
  std::vector<std::size_t> order(tasks.size());
  std::iota(order.begin(), order.end(), 0);
  std::optional<Tasks> least;
  do {
    Tasks timed = tasks;
    for (std::size_t i = 1; i < order.size(); ++i) {
      const Task& before = timed[order[i - 1]];
      raise(timed[order[i]].head, before.head + before.duration);
      const Task& after = timed[order[order.size() - i]];
      raise(timed[order[order.size() - i - 1]].tail, after.tail + after.duration);
    }
    const auto overruns = [&](const Task& task) {
      return task.head + task.duration + task.tail > horizon;
    };
    if (std::ranges::any_of(timed, overruns)) continue;
    if (!least) least = timed;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      (*least)[i].head = std::min((*least)[i].head, timed[i].head);
      (*least)[i].tail = std::min((*least)[i].tail, timed[i].tail);
    }
  } while (std::ranges::next_permutation(order).found);
  return least;
}

}  // namespace optempo::plain

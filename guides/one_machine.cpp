#include "guides/one_machine.hpp"

#include <algorithm>
#include <cstring>

#include "pta/zone/vectorised.hpp"

// The rules are those of Carlier and Pinson (1989, 1994), as Vilim (2004) states them. Each asks
// when some set of tasks can have ended, which is found by running them in the order of their
// heads. Machines have few tasks, so instead of a tree, each lane of a vector follows one set.
namespace optempo {
namespace {

using Time = OneMachine::Time;

constexpr int kTaskLanes = 8;
using Times = Time __attribute__((vector_size(kTaskLanes * sizeof(Time))));
/// For reading and writing in the middle of an array.
using LooseTimes = Time __attribute__((vector_size(sizeof(Times)), aligned(4), may_alias));
constexpr Times kLaneNumbers = {0, 1, 2, 3, 4, 5, 6, 7};

/// With heads and tails exchanged, time runs backwards and the same rules apply.
struct TaskColumns {
  int size;
  const Time* heads;
  const Time* durations;
  const Time* tails;
  std::int32_t* order;
  Time* new_heads;
  Time* new_tails;
};

// These take references, since how vectors are passed by value depends on the instruction set.
[[gnu::always_inline]] inline const LooseTimes& lanes_at(const Time* first) {
  return *reinterpret_cast<const LooseTimes*>(first);
}

[[gnu::always_inline]] inline void raise_lanes(Times& values, const Times& least) {
  values = values > least ? values : least;
}

[[gnu::always_inline]] inline void raise_lanes(Time* first, const Times& least) {
  Times values = lanes_at(first);
  raise_lanes(values, least);
  std::memcpy(first, &values, sizeof values);
}

[[gnu::always_inline]] inline Time greatest_lane(const Times& values) {
  Times most = values;
  raise_lanes(most, Times{most[4], most[5], most[6], most[7], most[0], most[1], most[2], most[3]});
  raise_lanes(most, Times{most[2], most[3], most[0], most[1], most[6], most[7], most[4], most[5]});
  raise_lanes(most, Times{most[1], most[0], most[3], most[2], most[5], most[4], most[7], most[6]});
  return most[0];
}

/// Runs a task after those that end at `ends`, in the lanes that are `chosen`.
[[gnu::always_inline]] inline void run_next(Times& ends, const Times& chosen, Time head,
                                            Time duration) {
  raise_lanes(ends, chosen & head);
  ends += chosen & duration;
}

[[gnu::always_inline]] inline void sort_by_head(const TaskColumns& tasks) {
  for (int first = 0; first < tasks.size; first += kTaskLanes) {
    const Times heads = lanes_at(tasks.heads + first);
    Times ranks{};
    // A comparison that holds is -1. Equal heads keep their order.
    for (int j = 0; j < tasks.size; ++j) {
      ranks -= heads - (kLaneNumbers + first > j) > tasks.heads[j];
    }
    for (int lane = 0; lane < std::min(kTaskLanes, tasks.size - first); ++lane) {
      tasks.order[ranks[lane]] = first + lane;
    }
  }
}

/// Each lane's set is the tasks whose tail is no shorter than that of the lane's own task.
[[gnu::always_inline]] inline bool find_edges(const TaskColumns& tasks, int first, Time horizon) {
  const Times tails = lanes_at(tasks.tails + first);
  Times ends{};
  Times work_left{};
  for (int rank = 0; rank < tasks.size; ++rank) {
    const int j = tasks.order[rank];
    const Times is_member = tails <= tasks.tails[j];
    run_next(ends, is_member, tasks.heads[j], tasks.durations[j]);
    work_left += is_member & tasks.durations[j];
  }
  if (greatest_lane(ends + tails) > horizon) return false;

  Times so_far{};
  for (int rank = 0; rank < tasks.size; ++rank) {
    const int j = tasks.order[rank];
    const Times is_member = tails <= tasks.tails[j];
    Times with_it = so_far;
    raise_lanes(with_it, Times{} + tasks.heads[j]);
    with_it += tasks.durations[j];
    // If the set and an outsider cannot all end by the set's deadline, the outsider comes last.
    const Times comes_last = ~is_member & (with_it + work_left > horizon - tails);
    tasks.new_heads[j] = std::max(tasks.new_heads[j], greatest_lane(comes_last & ends));
    so_far = is_member ? with_it : so_far;
    work_left -= is_member & tasks.durations[j];
  }
  return true;
}

[[gnu::always_inline]] inline void compare_pairs(const TaskColumns& tasks, int first,
                                                 Time horizon) {
  const Times durations = lanes_at(tasks.durations + first);
  const Times soonest_ends = lanes_at(tasks.heads + first) + durations;
  const Times deadlines = horizon - lanes_at(tasks.tails + first);
  Times predecessors_end{};
  Times rivals_end{};
  Times last_rival_start{};
  for (int rank = 0; rank < tasks.size; ++rank) {
    const int j = tasks.order[rank];
    const Time latest_start = horizon - tasks.tails[j] - tasks.durations[j];
    const Times is_other = kLaneNumbers + first != j;
    // A task that must start before the lane's own can end goes before it.
    run_next(predecessors_end, is_other & (soonest_ends > latest_start), tasks.heads[j],
             tasks.durations[j]);
    const Times is_rival = is_other & (deadlines > latest_start);
    run_next(rivals_end, is_rival, tasks.heads[j], tasks.durations[j]);
    raise_lanes(last_rival_start, is_rival & latest_start);
  }
  raise_lanes(tasks.new_heads + first, predecessors_end);
  // A task that cannot wait for all its rivals ends before one of them starts.
  raise_lanes(tasks.new_tails + first,
              (rivals_end > deadlines - durations) & (horizon - last_rival_start));
}

OPTEMPO_VECTORISED bool narrow_one_way(const TaskColumns& given, Time horizon) {
  const TaskColumns tasks = given;
  sort_by_head(tasks);
  for (int first = 0; first < tasks.size; first += kTaskLanes) compare_pairs(tasks, first, horizon);
  for (int first = 0; first < tasks.size; first += kTaskLanes) {
    if (!find_edges(tasks, first, horizon)) return false;
  }
  return true;
}

// It equals the largest sum of a set's least head, its work and its least tail (Carlier, 1982).
OPTEMPO_VECTORISED Time bound_by_lanes(const TaskColumns& given) {
  const TaskColumns tasks = given;
  sort_by_head(tasks);
  Times bounds{};
  for (int first = 0; first < tasks.size; first += kTaskLanes) {
    const Times tails = lanes_at(tasks.tails + first);
    Times ends{};
    for (int rank = 0; rank < tasks.size; ++rank) {
      const int j = tasks.order[rank];
      run_next(ends, tails <= tasks.tails[j], tasks.heads[j], tasks.durations[j]);
    }
    raise_lanes(bounds, (kLaneNumbers + first < tasks.size) & (ends + tails));
  }
  return greatest_lane(bounds);
}

}  // namespace

OneMachine::OneMachine(std::size_t capacity)
    : heads_(capacity + kTaskLanes),
      durations_(heads_.size()),
      tails_(heads_.size()),
      new_heads_(heads_.size()),
      new_tails_(heads_.size()),
      order_(capacity) {}

// A spare lane then follows the set of all tasks, to which nobody is an outsider.
void OneMachine::pad() {
  std::fill_n(heads_.data() + size_, kTaskLanes, 0);
  std::fill_n(tails_.data() + size_, kTaskLanes, 0);
}

Time OneMachine::preemptive_bound() {
  return bound_by_lanes(
      {static_cast<int>(size_), heads_.data(), durations_.data(), tails_.data(), order_.data()});
}

bool OneMachine::narrow(Time horizon) {
  pad();
  for (std::size_t first = 0; first < size_; first += kTaskLanes) {
    std::memcpy(&new_heads_[first], &heads_[first], sizeof(Times));
    std::memcpy(&new_tails_[first], &tails_[first], sizeof(Times));
  }
  const auto size = static_cast<int>(size_);
  return narrow_one_way({size, heads_.data(), durations_.data(), tails_.data(), order_.data(),
                         new_heads_.data(), new_tails_.data()},
                        horizon) &&
         narrow_one_way({size, tails_.data(), durations_.data(), heads_.data(), order_.data(),
                         new_tails_.data(), new_heads_.data()},
                        horizon);
}

}  // namespace optempo

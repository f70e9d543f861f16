#include "tests/plants/brute_force.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>

namespace optempo::brute_force {
namespace {

using Whole = std::int64_t;

Whole whole(Decimal value) { return value.millionths() / Decimal::kOne; }

}  // namespace

Optimum optimum(const landing::Instance& instance, Objective objective) {
  Optimum best;
  std::vector<std::pair<Whole, std::size_t>> slots;
  const auto is_clear = [&](std::size_t plane, Whole time, std::size_t runway) {
    for (std::size_t other = 0; other < plane; ++other) {
      if (slots[other].second == runway &&
          time - slots[other].first < whole(instance.separation(other, plane)) &&
          slots[other].first - time < whole(instance.separation(plane, other))) {
        return false;
      }
    }
    return true;
  };
  const std::function<void(Whole)> place = [&](Whole so_far) {
    if (best && so_far >= *best) return;
    if (slots.size() == instance.planes.size()) {
      best = so_far;
      return;
    }
    const landing::Plane& plane = instance.planes[slots.size()];
    for (Whole time = whole(plane.earliest); time <= whole(plane.latest); ++time) {
      const Whole late = time - whole(plane.target);
      const Whole penalty = late * (late < 0 ? -whole(plane.early_rate) : whole(plane.late_rate));
      for (std::size_t runway = 0; runway < instance.runways; ++runway) {
        if (!is_clear(slots.size(), time, runway)) continue;
        slots.emplace_back(time, runway);
        place(objective == Objective::kCost ? so_far + penalty : std::max(so_far, time));
        slots.pop_back();
      }
    }
  };
  place(0);
  return best;
}

Optimum optimum(const jobshop::Instance& instance) {
  std::vector<std::size_t> order;
  for (std::size_t job = 0; job < instance.jobs.size(); ++job) {
    order.insert(order.end(), instance.jobs[job].operations.size(), job);
  }
  Whole best = INT64_MAX;
  do {
    std::vector<std::size_t> next(instance.jobs.size());
    std::vector<Whole> job_free(instance.jobs.size());
    std::vector<Whole> machine_free(instance.machines.size());
    for (const std::size_t job : order) {
      const jobshop::Operation& operation = instance.jobs[job].operations[next[job]++];
      Whole& machine = machine_free[operation.machine];
      job_free[job] = machine = std::max(job_free[job], machine) + whole(operation.duration);
    }
    best = std::min(best, std::ranges::max(job_free));
  } while (std::next_permutation(order.begin(), order.end()));
  return best;
}

/// Dijkstra's algorithm over who is safe, where the torch is, and the time if there is a deadline.
Optimum optimum(const bridge::Instance& instance) {
  const std::size_t count = instance.people.size();
  const unsigned everyone = (1U << count) - 1;
  std::set<std::tuple<Whole, unsigned, bool, Whole>> open{{0, 0, false, 0}};
  std::set<std::tuple<unsigned, bool, Whole>> closed;
  while (!open.empty()) {
    const auto [paid, safe, torch_safe, time] = open.extract(open.begin()).value();
    if (safe == everyone) return paid;
    if (!closed.emplace(safe, torch_safe, time).second) continue;
    for (unsigned group = 1; group <= everyone; ++group) {
      if (__builtin_popcount(group) > 2 || (group & (torch_safe ? ~safe : safe)) != 0) continue;
      Whole pace = 0;
      Whole rate = 0;
      for (std::size_t i = 0; i < count; ++i) {
        if ((group >> i & 1U) != 0) pace = std::max(pace, whole(instance.people[i].minutes));
        if (((group | safe) >> i & 1U) == 0) rate += whole(instance.people[i].rate);
      }
      if (instance.deadline && time + pace > whole(*instance.deadline)) continue;
      open.emplace(paid + pace * (instance.objective == Objective::kCost ? rate : 1), safe ^ group,
                   !torch_safe, instance.deadline ? time + pace : 0);
    }
  }
  return {};
}

/// Every sequence of transfers, each as early as those before it allow.
Optimum optimum(const broadcast::Instance& instance) {
  struct State {
    /// Nothing while a router lacks the message.
    std::vector<std::optional<Whole>> router_free;
    std::vector<Whole> channel_free;
    Whole paid = 0;
  };
  Optimum best;
  const std::size_t count = instance.routers.size();
  const std::function<void(const State&)> extend = [&](const State& state) {
    const Whole end = std::ranges::max(state.channel_free);
    const Whole value =
        instance.objective == Objective::kCost ? state.paid + whole(instance.base_rate) * end : end;
    if ((best && value >= *best) || (instance.deadline && end > whole(*instance.deadline))) return;
    if (std::count(state.router_free.begin(), state.router_free.end(), std::nullopt) == 0)
      best = value;
    for (std::size_t pair = 0; pair < count * count; ++pair) {
      const std::size_t from = pair / count;
      const std::size_t to = pair % count;
      for (std::size_t channel = 0; channel < instance.channels.size(); ++channel) {
        const std::optional<Decimal> rate = instance.routers[from].rates[channel];
        if (!rate || !state.router_free[from] || state.router_free[to]) continue;
        const Whole duration = whole(instance.channels[channel].duration);
        State next = state;
        next.router_free[from] = next.router_free[to] = next.channel_free[channel] =
            std::max(*state.router_free[from], state.channel_free[channel]) + duration;
        next.paid += whole(*rate) * duration;
        extend(next);
      }
    }
  };
  State start{std::vector<std::optional<Whole>>(count),
              std::vector<Whole>(instance.channels.size())};
  start.router_free[instance.source] = 0;
  extend(start);
  return best;
}

}  // namespace optempo::brute_force

#include "guides/tasks.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace optempo {
namespace {

/// The locations from which the process can still get to `at`, with `at` itself.
std::vector<bool> leading_to(const Process& process, LocationId at) {
  std::vector<bool> leads(process.locations.size());
  leads[index_of(at)] = true;
  for (bool changed = true; changed;) {
    changed = false;
    for (auto edge = process.edges.rbegin(); edge != process.edges.rend(); ++edge) {
      if (!leads[index_of(edge->target)] || leads[index_of(edge->source)]) continue;
      changed = leads[index_of(edge->source)] = true;
    }
  }
  return leads;
}

std::int64_t checked_time(std::int64_t value, std::int64_t least, const GuideContext& context) {
  if (value < least || value > kMaxClockValue) {
    context.fail(fmt::format("the time {} is outside {} to {}", value, least, kMaxClockValue));
  }
  return value;
}

Tasks::Machine resolve_machine(const guide_file::Machine& given, GuideContext& context) {
  Tasks::Machine machine{.kinds = given.separation.size()};
  if (given.units.empty()) context.fail(fmt::format("machine '{}' has no units", given.name));
  for (const guide_file::Unit& unit : given.units) {
    if (unit.last.empty() != given.separation.empty()) {
      context.fail(
          fmt::format("machine '{}' needs both a separation and each unit's 'last', or "
                      "neither",
                      given.name));
    }
    machine.units.push_back({context.clock(unit.clock), checked_time(unit.free_at, 0, context),
                             context.discrete(unit.last)});
  }
  for (const std::vector<std::int64_t>& row : given.separation) {
    if (row.size() != machine.kinds) {
      context.fail(fmt::format("the separation of machine '{}' is not square", given.name));
    }
    for (const std::int64_t gap : row) machine.separations.push_back(checked_time(gap, 0, context));
  }
  return machine;
}

std::size_t machine_of(const guide_file::Task& task, const guide_file::TaskTable& table,
                       const GuideContext& context) {
  if (task.machine.empty()) return Tasks::kNone;
  const auto found = std::ranges::find(table.machines, task.machine, &guide_file::Machine::name);
  if (found == table.machines.end()) {
    std::vector<std::string> names;
    for (const guide_file::Machine& machine : table.machines) names.push_back(machine.name);
    context.fail(
        fmt::format("there is no machine '{}'{}", task.machine, suggestion(task.machine, names)));
  }
  const auto kinds = static_cast<std::int64_t>(found->separation.size());
  if (task.kind < 0 || (kinds > 0 && task.kind >= kinds)) {
    context.fail(fmt::format("machine '{}' has no kind {}", task.machine, task.kind));
  }
  return found - table.machines.begin();
}

Tasks::Task resolve_task(const guide_file::Task& given, const guide_file::TaskTable& table,
                         GuideContext& context) {
  if (given.early_rate < 0 || given.late_rate < 0) {
    context.fail(fmt::format("a task of {} has a negative rate", given.process));
  }
  const ProcessId process = context.process(given.process);
  return {process,
          context.location(process, given.at),
          machine_of(given, table, context),
          static_cast<std::size_t>(given.kind),
          checked_time(given.duration, 0, context),
          given.clock.empty() ? Clock::kZero : context.clock(given.clock),
          checked_time(given.earliest, -kMaxClockValue, context),
          checked_time(given.latest.value_or(kMaxClockValue), -kMaxClockValue, context),
          checked_time(given.target, -kMaxClockValue, context),
          Cost{given.early_rate},
          Cost{given.late_rate}};
}

}  // namespace

Tasks::Tasks(const guide_file::TaskTable& table, const std::vector<Component>& components,
             GuideContext& context) {
  const Network& network = context.network();
  if (!table.clock.empty()) clock = context.clock(table.clock);
  for (const auto& machine : table.machines) machines.push_back(resolve_machine(machine, context));
  for (const auto& task : table.tasks) list.push_back(resolve_task(task, table, context));

  IdVector<ProcessId, std::size_t> rank(network.processes.size(), 0);
  for (std::size_t k = 0; k < components.size(); ++k) rank[components[k].process] = k + 1;
  const auto rank_of = [&](const Task& task) { return rank[task.process]; };
  std::ranges::stable_sort(list, {}, rank_of);
  for (std::size_t k = 0; k <= components.size(); ++k) {
    first_of_component.push_back(std::ranges::upper_bound(list, k, {}, rank_of) - list.begin());
  }

  IdVector<ProcessId, std::size_t> latest_task(network.processes.size(), kNone);
  for (std::size_t number = 0; number < list.size(); ++number) {
    Task& task = list[number];
    const Process& process = network.processes[task.process];
    const std::vector<bool> is_pending = leading_to(process, task.at);
    task.components_through = rank[task.process];
    task.previous = std::exchange(latest_task[task.process], number);
    const auto comes_back = [&](const Edge& edge) {
      return edge.source == task.at && is_pending[index_of(edge.target)];
    };
    if (std::ranges::any_of(process.edges, comes_back)) {
      context.fail(fmt::format("{}.{} lies on a cycle, so leaving it cannot be a task",
                               process.name, process.locations[task.at].name));
    }
    if (task.previous != kNone) {
      if (list[task.previous].at == task.at || !is_pending[index_of(list[task.previous].at)]) {
        context.fail(fmt::format("the tasks of {} are not listed in their order", process.name));
      }
      list[task.previous].next = number;
    }
    if (task.machine != kNone) machines[task.machine].tasks.push_back(number);
    pending.add(context.compiled().layout.of(task.process), is_pending);
  }
}

}  // namespace optempo

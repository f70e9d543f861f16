#include "plants/jobshop/plant.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plants/building.hpp"
#include "plants/occupancy.hpp"

namespace optempo::jobshop {
namespace {

using namespace building;

std::string job_process(std::size_t job) { return fmt::format("Job{}", job + 1); }

std::string operation_location(std::size_t operation) { return fmt::format("op{}", operation + 1); }

/// A step starts an operation, and no step ends one: the machine's clock is set back by the
/// duration, so that it reaches the longest duration of the shop when the machine is free again.
class JobShopPlant : public Plant {
 public:
  explicit JobShopPlant(Instance instance) : instance_(std::move(instance)) {
    Decimal longest;
    for (const Job& job : instance_.jobs) {
      for (const Operation& operation : job.operations) {
        time_.include(operation.duration);
        longest = std::max(longest, operation.duration);
      }
    }
    free_at_ = time_.ticks(longest);
  }

  Problem problem() const override {
    Network network{.base_rate = 1, .cost_scale = time_.factor(), .time_scale = time_.factor()};
    const std::size_t count = instance_.machines.size();
    const Expr machines = network.declare({"machine", array_type(clock_type(), count)},
                                          std::vector<std::int64_t>(count, free_at_));
    std::vector<Expr> done;
    for (std::size_t job = 0; job < instance_.jobs.size(); ++job) {
      done.push_back(add_job(network, job, machines));
    }
    for (std::size_t machine = 0; machine < count; ++machine) {
      done.push_back(at_least(element(machines, position(machine)), number(free_at_)));
    }
    return {std::move(network), all_of(std::move(done))};
  }

  /// Cost is time here, so the same guides serve both objectives.
  GuideFile guides(Objective /*objective*/) const override {
    GuideFile file{.guides = {{.rule = guide_file::OneMachineBound{}},
                              {.rule = guide_file::EdgeFinding{}},
                              {.rule = guide_file::NoWaiting{}}}};
    for (std::size_t machine = 0; machine < instance_.machines.size(); ++machine) {
      file.table.machines.push_back({.name = fmt::format("machine{}", machine),
                                     .units = {{fmt::format("machine[{}]", machine), free_at_}}});
    }
    for (std::size_t job = 0; job < instance_.jobs.size(); ++job) {
      const std::vector<Operation>& operations = instance_.jobs[job].operations;
      for (std::size_t i = 0; i < operations.size(); ++i) {
        file.table.tasks.push_back({.process = job_process(job),
                                    .at = operation_location(i),
                                    .machine = file.table.machines[operations[i].machine].name,
                                    .duration = time_.ticks(operations[i].duration),
                                    .clock = job_process(job) + ".x"});
      }
    }
    return file;
  }

  Schedule schedule(const Run& run) const override {
    const bool named =
        std::ranges::any_of(instance_.jobs, [](const Job& job) { return !job.name.empty(); });
    Schedule entries;
    for (const Run::Step& step : run.steps) {
      const Move move = step.moves[0];
      const Job& job = instance_.jobs[index_of(move.process)];
      const Operation& operation = job.operations[index_of(move.edge)];
      const Fraction start = step.time / Fraction{time_.factor()};
      ScheduleEntry entry{{{"job", ordinal(index_of(move.process))},
                           {"operation", ordinal(index_of(move.edge))},
                           {"machine", instance_.machines[operation.machine]},
                           {"start", start},
                           {"end", start + operation.duration.exact()}}};
      if (named) entry.fields.emplace(entry.fields.begin() + 1, "name", job.name);
      entries.push_back(std::move(entry));
    }
    return entries;
  }

  ScheduleTotals check(const Schedule& schedule) const override {
    const Starts starts = starts_of(schedule);
    std::vector<std::vector<Occupancy>> uses(instance_.machines.size());
    Fraction makespan;
    for (std::size_t job = 0; job < starts.size(); ++job) {
      Fraction ready;
      for (std::size_t i = 0; i < starts[job].size(); ++i) {
        const std::optional<Fraction> start = starts[job][i];
        if (!start || *start < ready) {
          throw InvalidSchedule{
              fmt::format("operation {} of job {} {}", i + 1, job + 1,
                          start ? "cannot start before " + ready.text() : "is missing")};
        }
        const Operation& operation = instance_.jobs[job].operations[i];
        ready = *start + operation.duration.exact();
        uses[operation.machine].push_back({*start, ready});
      }
      makespan = std::max(makespan, ready);
    }
    for (std::size_t machine = 0; machine < uses.size(); ++machine) {
      check_exclusive(uses[machine], "machine " + value_text(instance_.machines[machine]));
    }
    return {makespan, makespan};
  }

 private:
  using Starts = std::vector<std::vector<std::optional<Fraction>>>;

  /// Returns the condition that its last operation has started.
  Expr add_job(Network& network, std::size_t job, const Expr& machines) const {
    const std::vector<Operation>& operations = instance_.jobs[job].operations;
    const ProcessId id = network.processes.add({.name = job_process(job)});
    const Expr x = network.declare({"x", clock_type(), Storage::kState, id});
    Process& process = network.processes[id];
    Expr previous_ended = truth(true);
    for (std::size_t i = 0; i < operations.size(); ++i) {
      const Expr machine = element(machines, position(operations[i].machine));
      const std::int64_t duration = time_.ticks(operations[i].duration);
      process.edges.add({.source = process.locations.add({operation_location(i)}),
                         .target = id_at<LocationId>(i + 1),
                         .guard = all_of({previous_ended, at_least(machine, number(free_at_))}),
                         .update = sequence({set(x, 0), set(machine, free_at_ - duration)})});
      previous_ended = at_least(x, number(duration));
    }
    return at_location(id, process.locations.add({"started"}));
  }

  Starts starts_of(const Schedule& schedule) const {
    Starts starts;
    for (const Job& job : instance_.jobs) starts.emplace_back(job.operations.size());
    for (const ScheduleEntry& entry : schedule) {
      const std::size_t job = entry.position("job", starts.size());
      const std::size_t i = entry.position("operation", starts[job].size());
      const auto& machine = instance_.machines[instance_.jobs[job].operations[i].machine];
      if (starts[job][i] || entry.value("machine") != machine) {
        throw InvalidSchedule{fmt::format("operation {} of job {} must run once, on machine {}",
                                          i + 1, job + 1, value_text(machine))};
      }
      starts[job][i] = entry.number("start");
    }
    return starts;
  }

  Instance instance_;
  Scale time_;
  std::int64_t free_at_ = 0;
};

}  // namespace

std::unique_ptr<Plant> make_plant(Instance instance) {
  return std::make_unique<JobShopPlant>(std::move(instance));
}

}  // namespace optempo::jobshop

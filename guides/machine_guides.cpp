#include "guides/machine_guides.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "guides/edge_finding.hpp"
#include "guides/kept_order.hpp"
#include "guides/machine_bound.hpp"
#include "guides/no_waiting.hpp"

namespace optempo {
namespace {

void refuse_separations(const Tasks& tasks, const GuideContext& context) {
  if (std::ranges::any_of(tasks.machines, &Tasks::Machine::kinds)) {
    context.fail("this guide needs machines that tasks hold for a \"duration\", not separations");
  }
}

}  // namespace

void MachineGuides::note_rate(std::int64_t rate, const GuideContext& context) {
  if (rate < 1) context.fail("the rate must be at least 1");
  rate_ = std::max(rate_, Cost{rate});
}

void MachineGuides::add(const guide_file::OneMachineBound& rule, const Tasks& tasks,
                        const GuideContext& context) {
  refuse_separations(tasks, context);
  note_rate(rule.rate, context);
  bounds_ = true;
}

void MachineGuides::add(const guide_file::EdgeFinding& rule, const Tasks& tasks,
                        const GuideContext& context) {
  refuse_separations(tasks, context);
  note_rate(rule.rate, context);
  finds_edges_ = true;
}

void MachineGuides::add(const guide_file::NoWaiting& /*rule*/, const Tasks& tasks,
                        const GuideContext& context) {
  refuse_separations(tasks, context);
  for (const Tasks::Task& task : tasks.list) {
    const auto fail = [&](std::string_view why) {
      const Process& process = context.network().processes[task.process];
      context.fail(
          fmt::format("the task at {}.{} {}", process.name, process.locations[task.at].name, why));
    };
    if (task.early_rate > Cost{} && task.target > task.earliest) {
      fail("pays for starting early, so waiting may be best");
    }
    if (task.next != Tasks::kNone && task.duration > 0 && task.clock == Clock::kZero) {
      fail("needs a \"clock\" that tells when it ends");
    }
    if (task.earliest > 0 && tasks.clock == Clock::kZero) {
      fail("has an earliest start, which needs the file's \"clock\"");
    }
  }
  forbids_waiting_ = true;
}

GuideMaker MachineGuides::maker(std::shared_ptr<const Tasks> tasks) const {
  return [chosen = *this, tally = std::make_shared<WorkTally>(), tasks = std::move(tasks)](
             const Workshop& workshop, GuideKit& kit) {
    const auto kept = std::make_shared<Precedences>(tasks->list.size());
    if (!tasks->machines.empty()) kit.neighbourhood = kept_order(tasks, kept, workshop.compiled);
    std::shared_ptr<HeadsAndTails> ends;
    if (chosen.bounds_ || chosen.finds_edges_) {
      ends =
          std::make_shared<HeadsAndTails>(tasks, chosen.rate_, chosen.finds_edges_, kept, workshop);
      kit.notes = ends->notes();
    }
    if (chosen.finds_edges_) add_edge_finding(ends, tally, workshop.compiled.layout, kit);
    if (chosen.bounds_) kit.costly_bounds.push_back(machine_bound(ends, !chosen.finds_edges_));
    if (chosen.forbids_waiting_) {
      kit.filters.push_back(
          no_waiting_filter(tasks, chosen.finds_edges_ ? ends : nullptr, workshop));
    }
  };
}

}  // namespace optempo

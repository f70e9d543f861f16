#include "guides/plan_points.hpp"

#include <algorithm>

#include "pta/plan/replay.hpp"
#include "pta/plan/stepper.hpp"

namespace optempo {
namespace {

std::vector<Clock> own_clocks(const Network& network, ProcessId process) {
  std::vector<Clock> clocks;
  for (const ClockId id : network.clocks.ids()) {
    const Cell& cell = network.cells[network.clocks[id]];
    if (network.objects[cell.object].owner == process) clocks.push_back(clock_of(id));
  }
  return clocks;
}

}  // namespace

std::vector<PlanStay> trace_run(const Problem& problem, const Run& run) {
  // The checker words the faults, so none can turn up below.
  replay(problem, run);
  Stepper stepper(problem.network);
  const auto here = [&] {
    const bool by_cost = problem.objective == Objective::kCost;
    PlanPoint point{{Fraction{}}, by_cost ? stepper.cost() : stepper.state().now()};
    for (const ClockId id : problem.network.clocks.ids())
      point.clocks.add(stepper.state().clock(id));
    return point;
  };
  std::vector<PlanStay> stays;
  for (std::size_t step = 0; step <= run.steps.size(); ++step) {
    if (step > 0) stepper.take(run.steps[step - 1].moves);
    PlanPoint arrival = here();
    stepper.wait_until(step < run.steps.size() ? run.steps[step].time : run.end);
    stays.push_back({std::move(arrival), here()});
  }
  return stays;
}

Cast::Cast(const CompiledNetwork& compiled) : compiled_(&compiled) {
  for (const ProcessId id : compiled.processes.ids()) actual_.add(id);
}

void Cast::rename(std::span<const Renaming> renamings) {
  const IdVector<ProcessId, ProcessId> before = actual_;
  for (const Renaming& renaming : renamings) actual_[renaming.to] = before[renaming.from];
}

PlanPoint Cast::as_named(const PlanPoint& point) const {
  PlanPoint renamed = point;
  for (const ProcessId named : actual_.ids()) {
    if (actual_[named] == named) continue;
    const std::vector<Clock> to = own_clocks(compiled_->network, named);
    const std::vector<Clock> from = own_clocks(compiled_->network, actual_[named]);
    for (std::size_t i = 0; i < to.size(); ++i) renamed.clocks[to[i]] = point.clocks[from[i]];
  }
  return renamed;
}

std::vector<std::vector<ArcId>> Cast::transitions(std::span<const Move> moves) const {
  std::vector<std::vector<ArcId>> choices(1);
  for (const Move& move : moves) {
    const auto named = id_at<ProcessId>(std::ranges::find(actual_, move.process) - actual_.begin());
    const CompiledProcess& own = compiled_->processes[move.process];
    std::vector<std::vector<ArcId>> longer;
    for (std::size_t k = 0; k < own.arcs; ++k) {
      if (compiled_->arcs[id_at<ArcId>(index_of(own.first_arc) + k)].edge != move.edge) continue;
      for (const std::vector<ArcId>& choice : choices) {
        longer.push_back(choice);
        longer.back().push_back(id_at<ArcId>(index_of(compiled_->processes[named].first_arc) + k));
      }
    }
    choices = std::move(longer);
  }
  for (std::vector<ArcId>& choice : choices) std::sort(choice.begin() + 1, choice.end());
  return choices;
}

bool meets(const PlanPoint& point, const Constraint& constraint) {
  if (constraint.bound.is_none()) return true;
  const Fraction gap = point.clocks[constraint.left] - point.clocks[constraint.right];
  const Fraction limit{constraint.bound.value()};
  return constraint.bound.is_strict() ? gap < limit : gap <= limit;
}

bool holds_point(ZoneView zone, const PlanPoint& point) {
  Fraction cost{zone.offset().amount()};
  for (Slot i = 0; i < zone.size(); ++i) {
    cost = cost + Fraction{zone.rate(i).amount()} * point.clocks[zone.clock(i)];
    for (Slot j = 0; j < zone.size(); ++j) {
      if (!meets(point, {zone.clock(i), zone.clock(j), zone.at(i, j)})) return false;
    }
  }
  return cost <= point.paid;
}

bool make_point_zone(const PlanPoint& point, ZoneView like, PricedZone& zone) {
  std::vector<ClockSource> sources;
  for (Slot slot = 0; slot < like.size(); ++slot) {
    const Fraction value = point.clocks[like.clock(slot)];
    if (value.denominator() != 1 || value.numerator() > kMaxClockValue) return false;
    sources.push_back({like.clock(slot), 0, value.numerator()});
  }
  if (point.paid.denominator() != 1) return false;
  zone.assign(PricedZone{}, sources);
  zone.add_cost(Cost{point.paid.numerator()});
  return true;
}

}  // namespace optempo

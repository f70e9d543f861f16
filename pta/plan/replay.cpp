#include "pta/plan/replay.hpp"

#include "pta/plan/stepper.hpp"

namespace optempo {

Replay replay(const Problem& problem, const Run& run) {
  const Fraction time_scale{problem.network.time_scale};
  Stepper stepper(problem.network);
  if (const Fault fault = stepper.broken_invariant()) throw InvalidPlan{"at the start, " + *fault};

  Replay result;
  for (const Run::Step& step : run.steps) {
    Fault fault = stepper.wait_until(step.time);
    if (!fault) fault = stepper.take(step.moves);
    if (fault) throw InvalidPlan{step_fault(result.steps.size(), step.time / time_scale, *fault)};
    result.steps.push_back({stepper.cost(), stepper.channel()});
  }
  if (const Fault fault = stepper.finish(run.end, problem.goal)) {
    throw InvalidPlan{end_fault(run.end / time_scale, *fault)};
  }
  result.cost = stepper.cost();
  result.duration = run.end;
  result.objective = problem.objective == Objective::kCost ? result.cost : result.duration;
  return result;
}

}  // namespace optempo

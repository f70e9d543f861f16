#include "pta/plan/plan.hpp"

#include <array>

#include "pta/plan/replay.hpp"

namespace optempo {
namespace {

Plan::Move move_in_words(const Network& network, Move move) {
  const Process& process = network.processes[move.process];
  const Edge& edge = process.edges[move.edge];
  return {process.name,
          process.locations[edge.source].name,
          process.locations[edge.target].name,
          move.edge,
          edge.selected,
          process.template_name};
}

}  // namespace

std::string status_name(Status status) {
  constexpr std::array kNames{"optimal", "feasible", "infeasible", "unknown"};
  return kNames.at(static_cast<std::size_t>(status));
}

Plan make_plan(const Problem& problem, const Run& run) {
  const Network& network = problem.network;
  const Replay replayed = replay(problem, run);
  const Fraction time_scale{network.time_scale};

  Plan plan;
  plan.status = Status::kFeasible;
  plan.objective = problem.objective;
  plan.cost = replayed.objective / Fraction{problem.objective_scale()};
  plan.duration = replayed.duration / time_scale;
  for (std::size_t i = 0; i < run.steps.size(); ++i) {
    Plan::Step& step = plan.steps.emplace_back();
    step.time = run.steps[i].time / time_scale;
    step.cost = replayed.steps[i].cost / Fraction{network.cost_scale};
    if (const std::optional<ChannelId> channel = replayed.steps[i].channel) {
      step.channel = network.cell_name(network.channels[*channel].cell);
    }
    for (const Move move : run.steps[i].moves) step.moves.push_back(move_in_words(network, move));
  }
  return plan;
}

}  // namespace optempo

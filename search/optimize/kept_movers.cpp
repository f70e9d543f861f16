#include "search/optimize/kept_movers.hpp"

#include <algorithm>

namespace optempo {

void KeptMovers::focus(const Run& plan, std::size_t shape, double freedom,
                       std::mt19937_64& random) {
  const std::size_t steps = plan.steps.size();
  const std::size_t length =
      std::min(steps, 1 + static_cast<std::size_t>(static_cast<double>(steps) * freedom));
  const std::size_t first = shape == kEnding ? steps - length : random() % (steps - length + 1);
  movers_.resize(steps);
  for (std::size_t step = 0; step < steps; ++step) {
    std::vector<ProcessId>& movers = movers_[step];
    movers.clear();
    if (step >= first && step < first + length) continue;
    for (const Move& move : plan.steps[step].moves) {
      movers.push_back(move.process);
      // In a stored state, any process of its group may be playing its part.
      for (const std::vector<ProcessId>& group : guidance_.symmetric_groups) {
        if (std::ranges::count(group, move.process) == 0) continue;
        movers.insert(movers.end(), group.begin(), group.end());
      }
    }
  }
}

void KeptMovers::filter(const Candidate& state, Moves& moves) {
  if (state.depth >= movers_.size() || movers_[state.depth].empty()) return;
  moves.movers.clear();
  for (const ProcessId process : movers_[state.depth]) moves.movers.insert(index_of(process));
}

}  // namespace optempo

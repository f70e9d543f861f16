#include "search/optimize/path.hpp"

#include <algorithm>

namespace optempo {

Path::Path(const Node& last, Ending ending, Cost cost) : ending_(std::move(ending)), cost_(cost) {
  for (const Node* node = &last; node != nullptr; node = node->parent) {
    nodes_.push_back(node->copy(arena_));
  }
  std::ranges::reverse(nodes_);
}

Route Path::route(const CompiledNetwork& compiled) const {
  // Symmetry renames processes along the way; this says who each one really is.
  IdVector<ProcessId, ProcessId> actual;
  for (const ProcessId id : compiled.processes.ids()) actual.add(id);
  std::vector<ProcessId> before;
  const auto first_arc = [&](ProcessId id) { return index_of(compiled.processes[id].first_arc); };

  Route route;
  std::size_t from = 0;
  for (const Path* part = this; part != nullptr; part = part->ending_.known.get()) {
    for (const Node* node : std::span(part->nodes_).subspan(from)) {
      std::vector<ArcId> step;
      for (const ArcId arc : node->transition()) {
        const ProcessId named = compiled.arcs[arc].process;
        step.push_back(id_at<ArcId>(index_of(arc) - first_arc(named) + first_arc(actual[named])));
      }
      if (!step.empty()) {
        std::sort(step.begin() + 1, step.end());
        route.steps.push_back(std::move(step));
      }
      before.clear();
      for (const Renaming& renaming : node->renamings()) before.push_back(actual[renaming.from]);
      for (std::size_t i = 0; i < before.size(); ++i) actual[node->renamings()[i].to] = before[i];
    }
    from = part->ending_.position + 1;
    route.goal = part->ending_.goal;
  }
  return route;
}

}  // namespace optempo

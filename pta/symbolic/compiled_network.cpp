#include "pta/symbolic/compiled_network.hpp"

#include <algorithm>

#include "pta/symbolic/ranges.hpp"

namespace optempo {
namespace {

/// Kahn's topological sort reaches every location unless there is a cycle.
bool has_no_cycle(const Process& process) {
  IdVector<LocationId, std::vector<LocationId>> onward(process.locations.size());
  IdVector<LocationId, std::size_t> incoming(process.locations.size());
  for (const Edge& edge : process.edges) {
    onward[edge.source].push_back(edge.target);
    ++incoming[edge.target];
  }
  std::vector<LocationId> sorted;
  for (const LocationId id : incoming.ids()) {
    if (incoming[id] == 0) sorted.push_back(id);
  }
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    for (const LocationId next : onward[sorted[i]]) {
      if (--incoming[next] == 0) sorted.push_back(next);
    }
  }
  return sorted.size() == process.locations.size();
}

/// Runs are finite if each process that can start a step has no cycle at all.
bool all_runs_are_finite(const Network& network) {
  return std::ranges::all_of(network.processes, [](const Process& process) {
    const auto receives = [](const Edge& edge) { return edge.sync == Edge::Sync::kReceive; };
    return std::ranges::all_of(process.edges, receives) || has_no_cycle(process);
  });
}

}  // namespace

CompiledNetwork::CompiledNetwork(const Problem& source)
    : problem(source),
      network(source.network),
      layout(network),
      program(network, layout),
      clocks(problem, layout),
      receivers(network.channels.size()),
      after_update(program.effect(network.after_update)),
      is_acyclic(all_runs_are_finite(network)) {
  for (const ProcessId id : network.processes.ids()) add_process(id);
  for (const Conjunction& goal : disjunctive_form(problem.goal, network.sources)) {
    clocks.note(goal, {}, {});
    goals.push_back(program.condition(goal));
  }
  clocks.finish();
}

void CompiledNetwork::add_process(ProcessId id) {
  const Process& process = network.processes[id];
  CompiledProcess compiled{{}, id_at<ArcId>(arcs.size()), 0};
  bool timed = false;
  bool committing = false;
  for (const LocationId at : process.locations.ids()) {
    const Location& location = process.locations[at];
    Condition invariant;
    if (location.invariant) {
      const std::vector<Conjunction> forms = disjunctive_form(location.invariant, network.sources);
      if (forms.size() != 1) {
        throw network.sources.error(location.invariant.place(),
                                    "an invariant cannot choose between clock constraints");
      }
      clocks.note(forms[0], id, at);
      invariant = program.condition(forms[0]);
    }
    const Code rate = program.value(location.rate);
    compiled.locations.add({location.kind, std::move(invariant), rate, {}});
    timed |= location.invariant || location.rate || location.kind != Location::Kind::kNormal;
    committing |= location.kind == Location::Kind::kCommitted;
  }
  if (timed) timed_processes.push_back(id);
  if (committing) committing_processes.push_back(id);
  processes.add(std::move(compiled));
  for (const EdgeId edge : process.edges.ids()) add_arcs(id, edge);
  processes[id].arcs = arcs.size() - index_of(processes[id].first_arc);
}

void CompiledNetwork::add_arcs(ProcessId process, EdgeId id) {
  const Edge& edge = network.processes[process].edges[id];
  Arc arc{process, id, edge.source, edge.target, edge.sync};
  arc.update = program.effect(edge.update);
  std::vector<ChannelId> channels;
  if (edge.sync != Edge::Sync::kNone) {
    for (const CellId cell : possible_cells(edge.channel, network)) {
      channels.push_back(static_cast<ChannelId>(network.cells[cell].number));
    }
    std::ranges::sort(channels);
    channels.erase(std::unique(channels.begin(), channels.end()), channels.end());
    if (network.fixed_cell(edge.channel)) {
      arc.channel = channels[0];
    } else {
      arc.channel_address = program.address(edge.channel);
    }
  }
  const auto is_urgent = [&](ChannelId channel) { return network.channels[channel].urgent; };
  for (const Conjunction& guard : disjunctive_form(edge.guard, network.sources)) {
    clocks.note(guard, process, edge.source);
    clocks.note_update(guard, process, edge);
    arc.guard = program.condition(guard);
    const ArcId added = arcs.add(arc);
    if (edge.sync == Edge::Sync::kReceive) {
      for (const ChannelId channel : channels) receivers[channel].push_back(added);
      continue;
    }
    processes[process].locations[edge.source].initiating.push_back(added);
    if (std::ranges::any_of(channels, is_urgent)) urgent_senders.push_back(added);
  }
}

}  // namespace optempo

#pragma once

#include <cstdint>
#include <vector>

#include "pta/model/network.hpp"
#include "pta/symbolic/clock_analysis.hpp"
#include "pta/symbolic/layout.hpp"
#include "pta/symbolic/program.hpp"

namespace optempo {

/// An edge of the network with one alternative of its guard, so that the guard is a conjunction.
/// A process's arcs are numbered consecutively, in the order of its edges.
enum class ArcId : std::uint32_t {};

struct Arc {
  ProcessId process;
  EdgeId edge;
  LocationId source;
  LocationId target;
  Edge::Sync sync;
  /// The channel, unless `channel_address` has to be run to find it.
  ChannelId channel{};
  Code channel_address = Code::kNone;
  Condition guard;
  Code update;
};

struct CompiledLocation {
  Location::Kind kind;
  Condition invariant;
  Code rate;
  /// The arcs that start a step from here: all but the receivers.
  std::vector<ArcId> initiating;
};

struct CompiledProcess {
  IdVector<LocationId, CompiledLocation> locations;
  ArcId first_arc;
  std::size_t arcs;
};

/// A problem in the form that searches run on. It refers to the problem, and does not move.
/// Guides add their own expressions to `program` before any search starts.
struct CompiledNetwork {
  explicit CompiledNetwork(const Problem& source);
  CompiledNetwork(const CompiledNetwork&) = delete;
  CompiledNetwork& operator=(const CompiledNetwork&) = delete;
  ~CompiledNetwork() = default;

  const Problem& problem;
  const Network& network;
  Layout layout;
  Program program;
  ClockAnalysis clocks;

  IdVector<ProcessId, CompiledProcess> processes;
  IdVector<ArcId, Arc> arcs;
  /// The arcs that may receive on each channel, in order.
  IdVector<ChannelId, std::vector<ArcId>> receivers;
  std::vector<ArcId> urgent_senders;
  /// The processes with an invariant, a rate or a location that stops time. In a large network
  /// most have none, and no step needs to look at them.
  std::vector<ProcessId> timed_processes;
  std::vector<ProcessId> committing_processes;
  Code after_update;
  /// The goal holds if any of these does.
  std::vector<Condition> goals;
  /// Whether every step takes an edge that lies on no cycle, so that all runs are finite.
  bool is_acyclic = false;

 private:
  void add_process(ProcessId id);
  void add_arcs(ProcessId process, EdgeId id);
};

}  // namespace optempo

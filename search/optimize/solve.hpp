#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pta/model/cost.hpp"
#include "pta/model/network.hpp"
#include "pta/plan/run.hpp"

namespace optempo {

enum class Order : std::uint8_t {
  kAnytime,  ///< widening beams and neighbourhood search, then branch-and-bound
  kBestFirst,
  kBreadthFirst,
  kDepthFirst,
  kRandomDepthFirst,
  kGuided,  ///< by the ordering guides alone, as with CORA's `heur`
};

struct Stats {
  std::uint64_t explored = 0;
  std::uint64_t stored = 0;
  double seconds = 0;
};

/// Costs here are the objective's value in the network's whole units.
struct Progress {
  std::optional<Cost> best;
  Cost bound;
  Stats stats;
};

struct SolveOptions {
  Order order = Order::kAnytime;
  std::optional<std::chrono::duration<double>> time_limit;
  /// When the time limit began to run, if that was before the search.
  std::optional<std::chrono::steady_clock::time_point> time_limit_from;
  /// For stored states. At the limit the search stops with the best plan so far.
  std::optional<std::size_t> memory_limit_bytes;
  /// Stop once (cost - bound) / cost is at most this.
  double gap = 0;
  unsigned threads = 1;
  std::uint64_t seed = 0;
  /// Set it, from any thread or a signal handler, to get the best plan so far.
  const std::atomic<bool>* stop = nullptr;
  /// Called about ten times a second, on the calling thread.
  std::function<void(const Progress&)> on_progress;
};

struct Outcome {
  Status status = Status::kUnknown;
  /// Replayed already. Present for kOptimal and kFeasible, like `cost`.
  std::optional<Run> run;
  /// The infimum over all timings of the run's steps.
  std::optional<Cost> cost;
  /// False if strict guards keep the run a little above `cost`.
  bool attained = true;
  /// No plan costs less.
  Cost bound;
  /// The user's own guides on which the bound, or the proof, rests.
  std::vector<std::string> assumes;
  /// Why the search ended without a proof: "time limit", "restrictions", ... Else empty.
  std::string stopped_by;
  Stats stats;
};

struct CompiledNetwork;
struct Guidance;

/// Throws InputError if the model breaks a rule of the language in a state that is reached.
Outcome solve(const CompiledNetwork& compiled, const Guidance& guidance,
              const SolveOptions& options = {});
/// Without any guide.
Outcome solve(const Problem& problem, const SolveOptions& options = {});

}  // namespace optempo

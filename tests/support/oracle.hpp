#pragma once

#include <cstdint>
#include <optional>

#include "pta/model/network.hpp"
#include "pta/plan/run.hpp"

namespace optempo {

struct OracleOptions {
  /// No clock is compared with more than this, nor any difference of clocks with more than this
  /// less the largest value that a clock is set to. Above it, prices do not fall as a clock grows.
  std::int64_t ceiling = 0;
  /// Whether any condition compares two clocks.
  bool differences = false;
  /// Steps happen at multiples of 1 / `grid`.
  std::int64_t grid = 1;
  std::size_t max_states = 1'000'000;
};

/// The best run on the grid, if there is any.
struct OracleAnswer {
  std::optional<Run> run;
  /// Of the run.
  Fraction objective;
};

/// Dijkstra's algorithm over concrete states, one tick at a time. If no clock constraint is strict,
/// a grid of 1 gives the true optimum: the timings of a sequence of edges form a polyhedron of
/// difference constraints, whose corners are whole. Gives nothing if there are too many states.
std::optional<OracleAnswer> ask_oracle(const Problem& problem, const OracleOptions& options);

}  // namespace optempo

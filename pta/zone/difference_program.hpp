#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "pta/model/cost.hpp"

namespace optempo {

/// Minimises a linear function under constraints `x_i - x_j <= c`, with `x_0 = 0`, exactly. The
/// dual is a min-cost flow, found by successive shortest paths. An instance reuses its memory.
class DifferenceProgram {
 public:
  using Variable = std::uint32_t;
  enum class Result : std::uint8_t { kSolved, kInfeasible, kUnbounded };

  void reset(std::size_t variables);
  void constrain(Variable i, Variable j, std::int64_t at_most);
  /// Adds `rate * x_i` to the objective.
  void charge(Variable i, Cost rate);

  Result solve();
  /// After kSolved.
  Cost minimum() const;
  /// After kSolved: the least optimal solution. Every variable must have a lower bound.
  std::vector<std::int64_t> earliest_solution();

 private:
  /// Arcs come in pairs: an even one for the constraint, and its odd twin to take flow back.
  struct Arc {
    Variable to;
    std::uint32_t next;
    std::int64_t length;
    Cost flow;
  };
  struct Vertex {
    std::uint32_t first_arc;
    std::uint32_t reached_by;
    Cost supply;
    std::int64_t potential;
    std::int64_t distance;
  };

  bool find_potentials();
  /// Dijkstra's search in the residual graph. Returns the first vertex that lacks flow, if asked
  /// to stop there and one is reached; otherwise kNowhere.
  Variable search_from(Variable source, bool stop_at_demand);
  void augment(Variable source, Variable sink);

  std::vector<Arc> arcs_;
  std::vector<Vertex> vertices_;
  std::vector<Variable> touched_;
  std::vector<std::pair<std::int64_t, Variable>> heap_;
};

}  // namespace optempo

#pragma once

#include <cstdint>
#include <vector>

#include "pta/model/ids.hpp"
#include "pta/plan/fraction.hpp"

namespace optempo {

struct Move {
  ProcessId process{};
  EdgeId edge{};

  bool operator==(const Move&) const = default;
};

/// A timed path through a network, by ids and in the network's own time units.
struct Run {
  struct Step {
    Fraction time;
    /// The sender first, then the receivers in the order of their processes.
    std::vector<Move> moves;
  };
  std::vector<Step> steps;
  /// When the goal holds: at the last step, or after a last wait.
  Fraction end;
};

enum class Status : std::uint8_t { kOptimal, kFeasible, kInfeasible, kUnknown };

}  // namespace optempo

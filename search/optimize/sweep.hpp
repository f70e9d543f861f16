#pragma once

#include <cstdint>
#include <vector>

#include "search/optimize/beam.hpp"

namespace optempo {

/// Explores all that lies below a ceiling in a network without cycles, depth by depth. Every cover
/// is known before a node is explored, and only two layers are in memory. It can be run in slices.
class Sweep {
 public:
  explicit Sweep(Crew& crew, std::optional<unsigned> alone = {}) : explorer_(crew, alone) {}

  /// Forgets what it has done.
  void start(Cost ceiling);
  /// Goes on for about `max_work` nodes. Its leftover counts what lies above the ceiling too.
  Leftover run(std::uint64_t max_work);

  /// The plan that it has found, if any, and the ceiling that holds now.
  const Incumbent& incumbent() const { return incumbent_; }
  bool is_done() const { return layer_.empty(); }
  /// Since the start.
  std::uint64_t work() const { return explorer_.work() - work_at_start_; }

 private:
  Explorer explorer_;
  Incumbent incumbent_;
  std::vector<Node*> layer_;
  /// No node of the last layer that was complete has a lower floor.
  Cost floor_;
  std::uint64_t work_at_start_ = 0;
};

}  // namespace optempo

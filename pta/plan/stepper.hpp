#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pta/plan/evaluator.hpp"
#include "pta/plan/run.hpp"

namespace optempo {

/// Why something is not allowed, in plain words; nothing if it is.
using Fault = std::optional<std::string>;

/// The messages for a fault in the step at this position, and at the end. Times are the user's.
std::string step_fault(std::size_t step, Fraction time, const std::string& reason);
std::string end_fault(Fraction time, const std::string& reason);

/// The semantics of a network, one delay or step at a time. After a fault its state means nothing,
/// so copy it first to try alternatives. The model's own errors throw InputError.
class Stepper {
 public:
  explicit Stepper(const Network& network);

  /// Tests the invariants, as is needed once for the initial state.
  Fault broken_invariant();
  Fault wait_until(Fraction time);
  /// Tests that the process is at the edge's source, and that the guard holds. Changes nothing.
  Fault disabled(Move move);
  /// The sender first, then the receivers in the order of their processes.
  Fault take(std::span<const Move> moves);
  /// Waits, and then tests the goal.
  Fault finish(Fraction time, const Expr& goal);

  const Evaluator& state() const { return state_; }
  Fraction cost() const { return cost_; }
  /// Of the last step.
  std::optional<ChannelId> channel() const { return channel_; }

 private:
  /// The edges out of a location that can matter to a step in which the process takes no part.
  struct Exits {
    std::vector<EdgeId> urgent;
    std::vector<EdgeId> listening;
  };
  using ExitTable = IdVector<ProcessId, IdVector<LocationId, Exits>>;

  Fault time_stopped();
  Fault urgent_synchronisation();
  Fault bad_synchronisation(std::span<const Move> moves);
  Fault missing_listener(std::span<const Move> moves);
  Fault ignores_committed(std::span<const Move> moves) const;
  void update_lists(ProcessId process);

  const Edge& edge_of(Move move) const;
  const Location& location_of(ProcessId process) const;
  const Exits& exits_of(ProcessId process) const;
  const std::string& name_of(ProcessId process) const;
  std::string name_of(Move move) const;
  std::string name_of(ChannelId channel) const;
  /// " (x = 3, n = 1)": the values that the condition reads.
  std::string readings(const Expr& condition) const;

  const Network* network_;
  std::shared_ptr<const ExitTable> exits_;
  Evaluator state_;
  Fraction cost_;
  std::optional<ChannelId> channel_;
  // The processes, in order, whose present location has each feature. Only they are looked at.
  std::vector<ProcessId> with_invariant_;
  std::vector<ProcessId> with_rate_;
  std::vector<ProcessId> timeless_;
  std::vector<ProcessId> with_urgent_edge_;
  std::vector<ProcessId> listening_;
};

}  // namespace optempo

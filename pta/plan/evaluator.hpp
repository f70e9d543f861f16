#pragma once

#include <cstdint>
#include <vector>

#include "pta/model/network.hpp"
#include "pta/plan/fraction.hpp"

namespace optempo {

/// One concrete state of a network, and the plain meaning of expressions in it. It walks the trees
/// and shares nothing with the search, so that it can check the search's answers.
///
/// It starts in the initial state and costs nothing to make. The network may be half built, and
/// may grow between calls. Copying an evaluator copies the state.
///
/// A broken rule of the language (a range, an index, an overflow, a division by zero, an endless
/// loop) throws InputError that names the place.
class Evaluator {
 public:
  explicit Evaluator(const Network& network) : network_(&network) {}

  /// The value of a number or a condition. Conditions may compare clocks.
  std::int64_t value(const Expr& expr);
  /// One value for each cell of a number, an array or a struct.
  std::vector<std::int64_t> values(const Expr& expr);
  /// An absent condition holds.
  bool holds(const Expr& condition) { return !condition || value(condition) != 0; }
  /// The value of an expression that is linear in the clocks.
  Fraction amount(const Expr& expr);
  ChannelId channel(const Expr& expr);
  /// Runs an update, which may be absent, and returns what it paid.
  Fraction update(const Expr& expr);

  /// Moves the process along the edge, runs its update and returns the price, which must not be
  /// negative. Guards and invariants are the caller's to test.
  Fraction take(ProcessId process, EdgeId edge);
  /// The same for the network's `after_update`.
  Fraction finish_step();
  /// The cost per time unit of the process's location, which must not be negative.
  std::int64_t rate(ProcessId process);

  /// Advances every clock.
  void wait(Fraction delay) { now_ = now_ + delay; }
  Fraction now() const { return now_; }

  LocationId location(ProcessId process) const;
  std::int64_t variable(CellId cell) const;
  Fraction clock(ClockId clock) const;
  /// These three test no range.
  void set_location(ProcessId process, LocationId location);
  void set_variable(CellId cell, std::int64_t value);
  void set_clock(ClockId clock, Fraction value);

  /// Whether locations, variables and clocks agree.
  bool same_state(const Evaluator& other) const;

 private:
  enum class Flow : std::uint8_t { kNext, kBreak, kContinue, kReturn };
  struct Frame {
    const Function& function;
    std::int64_t result = 0;
  };

  std::int64_t number_of(const Expr& expr);
  std::int64_t operation(const Expr& expr);
  std::int64_t arithmetic(Op op, std::int64_t left, std::int64_t right, Place place) const;
  Fraction amount_of(const Expr& expr);
  std::vector<std::int64_t> values_of(const Expr& expr);
  CellId cell_of(const Expr& expr);
  CellId element_of(const Expr& expr);
  CellId assignment(const Expr& expr);
  void perform(const Expr& expr);
  /// Performs all but the last step of a sequence, and returns that one.
  const Expr& last_of(const Expr& sequence);
  const Expr& branch_of(const Expr& conditional);
  void store(CellId cell, std::int64_t value, Place place);
  void store_all(CellId first, const std::vector<std::int64_t>& values, Place place);

  std::int64_t call(const Expr& expr);
  Flow execute(const Statement& statement, Frame& frame);
  Flow loop(const Statement& statement, Frame& frame);
  Flow for_each(const Statement& statement, Frame& frame);
  void give_result(const Statement& statement, Frame& frame);
  void count_step(Place place);

  const Network* network_;
  // Each of these three grows only when written to; what lies beyond its end is still as declared.
  IdVector<ProcessId, LocationId> locations_;
  IdVector<CellId, std::int64_t> variables_;
  /// When each clock showed 0, so that waiting touches none of them.
  IdVector<ClockId, Fraction> zero_times_;
  Fraction now_;
  Fraction paid_;
  std::int64_t steps_ = 0;
};

}  // namespace optempo

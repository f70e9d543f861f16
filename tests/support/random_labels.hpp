#pragma once

#include <vector>

#include "tests/support/dice.hpp"
#include "tests/support/random_network.hpp"

namespace optempo {

/// Declares a random network's clocks, variables and functions, and makes expressions over them.
class RandomLabels {
 public:
  /// No clock is compared with more than this.
  static constexpr std::int64_t kLargestBound = 5;

  RandomLabels(Network& network, const NetworkShape& shape, Dice& dice);

  /// Later labels are for this process, and may use a clock of its own.
  void enter(ProcessId process);

  Expr clock();
  Expr clock_guard();
  /// Holds only after some time.
  Expr lower_bound();
  /// Free of clocks.
  Expr test();
  /// Holds in the initial state.
  Expr invariant();
  Expr rate();
  /// 0 or 1, by the state.
  Expr bit();
  Expr variable_update();
  /// Gives the edge a guard and an update to go with its synchronisation.
  void decorate(Edge& edge, bool allow_clock_guard);

 private:
  bool use(Feature feature, int chance) { return shape_.has(feature) && dice_.percent(chance); }
  Expr declare_clock(Object object);
  void declare_functions();
  Expr call(FunctionId function, std::vector<Expr> arguments) const;

  Expr variable();
  Expr bound(std::int64_t least);
  Expr compare(Expr left, Op op, Expr right);
  Expr difference_constraint();
  Expr clock_constraint();
  Expr reset();
  Expr clock_price(std::vector<Expr>& guard);

  Network& network_;
  const NetworkShape& shape_;
  Dice& dice_;
  std::vector<Expr> shared_clocks_;
  std::vector<Expr> clocks_;
  Expr clock_array_;
  Expr variables_;
  FunctionId total_{};
  FunctionId bump_{};
  FunctionId restart_{};
};

}  // namespace optempo

#pragma once

#include <vector>

#include "pta/symbolic/compiled_network.hpp"

// What can be said of clocks and updates without running anything.
namespace optempo {

/// What a network's updates may do to one clock, from least to most.
enum class ClockSetting : std::uint8_t {
  kNever,
  kToZero,  ///< so it still takes a unit of time to grow by one
  kAnyhow,
};

/// An edge's price is at least `constant + rate * clock`, for a clock that is never set.
struct PriceFloor {
  std::int64_t constant = 0;
  std::int64_t rate = 0;
  Clock clock = Clock::kZero;
};

class EdgeFacts {
 public:
  /// Larger amounts are lowered or ignored, so that sums and products of a few always fit.
  static constexpr std::int64_t kLargestRate = std::int64_t{1} << 30;
  static constexpr std::int64_t kLargestPrice = std::int64_t{1} << 59;

  explicit EdgeFacts(const Network& network);

  ClockSetting setting(Clock clock) const { return settings_[clock]; }
  /// Whether every run of the update sets the clock.
  bool surely_sets(const Expr& update, Clock clock) const;
  PriceFloor price_floor(const Expr& update) const;

 private:
  void note_effects(const Expr& expr, bool in_function);
  void note_effects(const Statement& statement);
  Clock fixed_clock(const Expr& expr) const;
  bool may_pay(const Expr& expr) const;
  /// Returns false if some payment has no floor of this form.
  bool add_payments(const Expr& update, PriceFloor& floor) const;

  const Network& network_;
  IdVector<Clock, ClockSetting> settings_;
  bool functions_pay_ = false;
};

}  // namespace optempo

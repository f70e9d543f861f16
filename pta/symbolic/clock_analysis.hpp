#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pta/model/clock_forms.hpp"
#include "pta/model/network.hpp"
#include "pta/symbolic/layout.hpp"
#include "pta/zone/covering.hpp"

namespace optempo {

/// How a network uses each clock: where its value matters, and up to what size.
class ClockAnalysis {
 public:
  /// `left - right` is compared with values in `limits`.
  struct Difference {
    Clock left;
    Clock right;
    Range limits;
  };

  struct Use {
    bool has_lower_bound = false;
    bool has_upper_bound = false;
    bool in_difference = false;
    bool in_price = false;
    /// Some price may fall as the clock grows without limit.
    bool in_falling_price = false;
    /// No guard, invariant or goal tells values above this apart, and none of them is in reach of
    /// a price that falls, unless `in_falling_price`.
    std::int64_t largest = 0;

    /// Such a clock matters at any size, so a zone keeps it for as long as it is active.
    bool is_rigid() const { return in_difference || in_price; }
  };

  ClockAnalysis(const Problem& problem, const Layout& layout);

  /// Tells the analysis of a condition, a guard, an invariant or a goal, on the way to `finish`.
  void note(const Conjunction& conjunction, std::optional<ProcessId> process, LocationId at);
  void note_update(const Conjunction& guard, ProcessId process, const Edge& edge);
  void finish();

  /// A zone in this state may drop the clock if its bound on `0 - clock` is at most the result.
  Bound horizon(Clock clock, const Word* state) const {
    const Horizons& known = horizons_[clock];
    Bound result = known.everywhere;
    for (const Local& local : known.local) {
      result = std::min(result, local.at[layout_.location(state, local.process)]);
    }
    return result;
  }

  const Use& use(Clock clock) const { return uses_[clock]; }
  const std::vector<Difference>& differences() const { return differences_; }
  /// One more than the network has, for Clock::kZero.
  std::size_t clocks() const { return uses_.size(); }

  /// What a search needs in order to end; with `detect_monotony`, also that a clock without upper
  /// bounds is no worse for being larger, and one without lower bounds for being smaller.
  ClockLeeway leeway(bool detect_monotony) const;

 private:
  struct Local {
    ProcessId process;
    IdVector<LocationId, Bound> at;
  };
  struct Horizons {
    Bound everywhere = Bound::none();
    std::vector<Local> local;
  };

  std::vector<Clock> clocks_named(const Expr& clock) const;
  void need(Clock clock, Bound horizon, std::optional<ProcessId> process, LocationId at);
  /// `known` held before the step. With `is_first`, no variable has changed since.
  void note_prices(const Expr& update, std::span<const ClockCondition> known, bool is_first,
                   std::optional<ProcessId> process, LocationId at);
  void note_price(const LinearForm& price, std::span<const ClockCondition> known, bool is_first,
                  std::optional<ProcessId> process, LocationId at);
  void note_resets(const Expr& expr);
  void note_resets(const Statement& statement);
  bool surely_resets(const Expr& update, Clock clock) const;
  void propagate(Clock clock, Local& local) const;

  const Problem& problem_;
  const Network& network_;
  const Layout& layout_;
  IdVector<Clock, Use> uses_;
  IdVector<Clock, Horizons> horizons_;
  std::vector<Difference> differences_;
  std::int64_t largest_reset_ = 0;
};

}  // namespace optempo

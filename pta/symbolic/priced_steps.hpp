#pragma once

#include <span>
#include <vector>

#include "pta/symbolic/transitions.hpp"
#include "pta/symbolic/widening.hpp"
#include "pta/zone/covering.hpp"
#include "pta/zone/facets.hpp"
#include "pta/zone/infimum.hpp"

namespace optempo {

/// A discrete state with one priced zone.
struct StateView {
  const Word* words;
  ZoneView zone;
};

/// The timed half of the semantics, on priced zones. A step has two parts: `enter` takes a
/// transition, and `settle` lets time pass in its target. Each thread needs its own.
class PricedSteps {
 public:
  PricedSteps(const CompiledNetwork& compiled, const ClockLeeway& leeway, Pricing pricing);

  /// Like `enter`, for the moment at which a run starts in `state`.
  bool start(const Word* state, ZoneList& pieces);

  /// Sets the state that `enter` starts from. It must stay in place meanwhile.
  void leave(StateView source);
  /// Writes the target and the zones on arrival, for the part of the source within `window`.
  /// Returns false if the step does not exist.
  bool enter(Transition transition, std::span<const Constraint> window, Word* target,
             ZoneList& pieces);
  /// For pieces from the last `start` or `enter`.
  void settle(const Word* state, ZoneList& pieces);

  /// Drops clocks from pieces that number them alike, as if they had grown beyond their horizon.
  void drop(ZoneList& pieces, std::span<const Clock> clocks);

  /// The least cost at which the goal holds in the state, if it does anywhere.
  /// `which` becomes the position in CompiledNetwork::goals.
  std::optional<Cost> goal_cost(StateView state, std::size_t& which);

  /// Of the last `enter`.
  const Effects& effects() const { return *effects_; }
  Transitions& transitions() { return transitions_; }
  Machine& machine() { return transitions_.machine(); }
  Infimum& infimum() { return infimum_; }

 private:
  bool apply_guards(Transition transition, std::span<const Constraint> window, ZoneList& pieces);
  void charge(PricedZone& zone);
  /// Applies resets, drops the clocks that no longer matter, and applies the invariant.
  bool arrive(const Word* state, std::span<const Effects::Reset> resets, ZoneList& pieces);
  bool attains(PricedZone& zone, Cost least);

  const CompiledNetwork& compiled_;
  const ClockLeeway& leeway_;
  const Pricing pricing_;
  Transitions transitions_;
  FacetSplitter splitter_;
  Widening widening_;
  Infimum infimum_;

  StateView source_{nullptr, {nullptr, 0}};
  /// The source's slot for every clock.
  IdVector<Clock, Slot> slots_;
  std::vector<Clock> slotted_;
  const Effects* effects_ = nullptr;
  Stay stay_;
  std::vector<Clock> fresh_;
  std::vector<ClockSource> sources_;
  std::vector<Slot> released_;
  std::vector<Term> terms_;
  PricedZone scratch_;
};

}  // namespace optempo

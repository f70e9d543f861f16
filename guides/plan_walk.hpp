#pragma once

#include <optional>
#include <string>

#include "guides/plan_points.hpp"
#include "search/optimize/expander.hpp"

namespace optempo {

/// A valid run, with what every walk along it needs.
struct KnownPlan {
  KnownPlan(const Problem& source, const Run& valid_run);

  Fraction cost() const { return stays.back().departure.paid; }
  /// The lowest ceiling under which a search has to keep the plan.
  Cost ceiling() const;
  /// In the user's units.
  std::string amount_text(Fraction amount) const;

  const Problem& problem;
  const Run& run;
  std::vector<PlanStay> stays;
};

struct PlanCut {
  enum class Kind : std::uint8_t {
    kBrokenPromise,  ///< the plan itself shows that a guide is wrong
    kPassedOver,     ///< allowed, provided that another plan as cheap is kept
    kRestricted,
  };

  Kind kind;
  /// Counted from 1; 0 is the initial state.
  std::size_t step;
  std::string reason;
};

/// Follows the plan with the search's own expander, and tells where it is lost, if anywhere.
/// The guidance must have no leeway beyond the network's own, or it would move the plan's times.
std::optional<PlanCut> walk_plan(const Setting& setting, const KnownPlan& plan);

}  // namespace optempo

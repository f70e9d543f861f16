#pragma once

#include <vector>

#include "pta/plan/run.hpp"
#include "search/store/node.hpp"

// A valid run, in the terms in which the search would meet it.
namespace optempo {

/// The clocks at one moment of a run, and how much of the objective it has spent by then.
struct PlanPoint {
  IdVector<Clock, Fraction> clocks;
  Fraction paid;
};

/// The time that a run spends in one discrete state.
struct PlanStay {
  PlanPoint arrival;
  PlanPoint departure;
};

/// The stay in the initial state, and one after each step. Throws InvalidPlan.
std::vector<PlanStay> trace_run(const Problem& problem, const Run& run);

/// Who is who in a stored state, after symmetry has renamed processes along the way.
class Cast {
 public:
  explicit Cast(const CompiledNetwork& compiled);

  void rename(std::span<const Renaming> renamings);
  ProcessId actual(ProcessId named) const { return actual_[named]; }
  /// The point with its clocks under their stored names.
  PlanPoint as_named(const PlanPoint& point) const;
  /// Every transition that can stand for the moves: one for each choice among their guards' parts.
  std::vector<std::vector<ArcId>> transitions(std::span<const Move> moves) const;

 private:
  const CompiledNetwork* compiled_;
  IdVector<ProcessId, ProcessId> actual_;
};

bool meets(const PlanPoint& point, const Constraint& constraint);
/// Whether the zone holds the point, at no more than its cost.
bool holds_point(ZoneView zone, const PlanPoint& point);
/// Makes a zone of the point alone, on the clocks of `like`. Returns false if they are not whole.
bool make_point_zone(const PlanPoint& point, ZoneView like, PricedZone& zone);

}  // namespace optempo

#pragma once

#include "guides/guide_file.hpp"
#include "plants/schedule.hpp"
#include "pta/model/network.hpp"
#include "pta/plan/run.hpp"

namespace optempo {

/// What a schedule comes to, in the user's units.
struct ScheduleTotals {
  Fraction cost;
  Fraction duration;
};

/// A family of problems in its users' own terms. A plant translates; it never searches.
class Plant {
 public:
  virtual ~Plant() = default;

  /// The network, its goal, and the objective that the plant's input asks for.
  virtual Problem problem() const = 0;

  /// The guides that are sound for `problem()` with this objective.
  virtual GuideFile guides(Objective objective) const = 0;

  /// Words a valid run of `problem()`.
  virtual Schedule schedule(const Run& run) const = 0;

  /// Checks and prices a schedule from the plant's input alone, since replay cannot see a wrong
  /// encoding. Throws InvalidSchedule.
  virtual ScheduleTotals check(const Schedule& schedule) const = 0;
};

}  // namespace optempo

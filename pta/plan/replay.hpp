#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "pta/model/network.hpp"
#include "pta/plan/run.hpp"

namespace optempo {

/// A well-formed plan that the model does not allow. The message says which step fails and why.
class InvalidPlan : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What a valid run comes to, in the network's whole units.
struct Replay {
  struct Step {
    /// Paid from the start up to and including this step.
    Fraction cost;
    std::optional<ChannelId> channel;
  };

  /// `cost` or `duration`, whichever the problem minimises.
  Fraction objective;
  Fraction cost;
  Fraction duration;
  std::vector<Step> steps;
};

/// Follows the run through the network with exact fractions, and tests the goal at its end.
/// Throws InvalidPlan, or InputError if the model itself breaks a rule of the language on the way.
Replay replay(const Problem& problem, const Run& run);

}  // namespace optempo

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "pta/model/network.hpp"
#include "pta/plan/command.hpp"
#include "pta/plan/json.hpp"
#include "pta/plan/run.hpp"

namespace optempo {

/// An answer as users see and save it: by names, in the user's units, and complete without the
/// model. Without a plan, only the status, the bound and the statistics say anything.
struct Plan {
  struct Move {
    std::string process;
    std::string from;
    std::string to;
    /// Tells edges between the same locations apart. Only a hint to `find_run`.
    std::optional<EdgeId> edge;
    std::vector<std::pair<std::string, std::int64_t>> select;
    /// As in Process, so that bindings can be applied without the model.
    std::string template_name;
  };

  struct Step {
    Fraction time;
    /// Paid from the start up to and including this step.
    Fraction cost;
    /// "go", "leave[2]"; empty if there is no synchronisation.
    std::string channel;
    /// The sender first.
    std::vector<Move> moves;
    std::vector<Command> commands;
  };

  /// What `check` needs, besides the input file, to build the same problem again.
  struct Input {
    /// Only for people to read.
    std::string file;
    /// Empty for a plant, and if the model's own first query is the goal.
    std::string goal;
    /// Empty for a model.
    std::string plant;
    std::optional<std::int64_t> runways;
  };

  struct Stats {
    std::uint64_t explored = 0;
    std::uint64_t stored = 0;
    double seconds = 0;
  };

  Status status = Status::kUnknown;
  Objective objective = Objective::kCost;
  /// The objective's value. Absent if there is no plan, like `duration`.
  std::optional<Fraction> cost;
  /// No plan costs less. Absent if none exists.
  std::optional<Fraction> bound;
  /// False if strict guards keep the steps a little above `cost`.
  bool attained = true;
  std::optional<Fraction> duration;
  std::vector<Step> steps;
  /// The plan in its plant's words: a list of objects, empty for a model.
  Json schedule = Json::array();
  /// The user's own guides on which the bound rests.
  std::vector<std::string> assumes;
  /// Why the search ended without a proof, or empty.
  std::string stopped_by;
  Stats stats;
  Input input;

  /// The length of one unit of time. Present if bindings were applied.
  std::optional<Fraction> seconds_per_unit;
  /// What to do when a command fails or the run is interrupted.
  std::vector<Command> safe_state;

  /// Set by reading: the steps are not as saved, so `cost` and `schedule` may be out of date.
  bool edited = false;
  /// Set by reading: how edits were understood. To be shown to the user.
  std::vector<std::string> notes;

  /// The wait before the step at this position.
  Fraction delay(std::size_t step) const {
    return step == 0 ? steps[0].time : steps[step].time - steps[step - 1].time;
  }
};

/// "optimal", "feasible", "infeasible" or "unknown".
std::string status_name(Status status);

/// Replays the run and puts it in words. Fills in `objective`, `duration` and `steps`, with status
/// kFeasible and the run's own `cost`; the rest is the caller's to set. Throws like `replay`.
Plan make_plan(const Problem& problem, const Run& run);

/// The valid run that a saved or edited plan describes. Where several edges fit a step, it prefers
/// the stated ones, and then the cheaper. Throws InvalidPlan if there is none.
Run find_run(const Problem& problem, const Plan& plan);

}  // namespace optempo

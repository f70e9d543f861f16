#include "tests/support/agreement.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <numeric>

#include "pta/plan/plan.hpp"
#include "pta/plan/replay.hpp"

namespace optempo {
namespace {

constexpr std::size_t kOracleStates = 20'000;

std::string run_fault(const Problem& problem, const Run& run, Fraction cost, bool attained) {
  try {
    const Fraction replayed = replay(problem, run).objective;
    // The infimum is whole, so a run less than 1 above `cost` shows that it is at most `cost`.
    const bool close = replayed > cost && replayed < cost + Fraction{1};
    if (attained ? replayed == cost : close) return "";
    return "its run replays to " + replayed.text();
  } catch (const InvalidPlan& invalid) {
    return std::string("its run is invalid: ") + invalid.what();
  }
}

std::string disagreement(const Problem& problem, const Reference& reference,
                         const Outcome& outcome) {
  if (outcome.status == Status::kInfeasible) return reference.best ? "a plan was missed" : "";
  if (outcome.status != Status::kOptimal) return "there is no proof: " + outcome.stopped_by;
  if (!outcome.run || !outcome.cost) return "the run or the cost is missing";
  if (outcome.bound != *outcome.cost) return "the bound is not the cost";
  const Fraction cost{outcome.cost->amount()};
  if (reference.exact && reference.best != cost) return "the optima differ";
  if (reference.best && *reference.best < cost) return "a cheaper plan was missed";
  if (reference.best == cost && !outcome.attained) return "the oracle attains the optimum";
  return run_fault(problem, *outcome.run, cost, outcome.attained);
}

}  // namespace

std::vector<std::uint64_t> test_seeds(std::uint64_t count) {
#ifdef OPTEMPO_SANITIZED
  count = (count + 9) / 10;
#endif
  if (const char* seed = std::getenv("OPTEMPO_SEED")) return {std::stoull(seed)};
  if (const char* wanted = std::getenv("OPTEMPO_SEEDS")) count = std::stoull(wanted);
  std::vector<std::uint64_t> seeds(count);
  std::iota(seeds.begin(), seeds.end(), 0);
  return seeds;
}

std::optional<Reference> find_reference(const RandomProblem& random) {
  OracleOptions options = random.oracle;
  options.max_states = kOracleStates;
  for (const std::int64_t grid : random.strict ? std::vector{4, 2} : std::vector{1}) {
    options.grid = grid;
    if (const std::optional<OracleAnswer> answer = ask_oracle(random.problem, options)) {
      return Reference{answer->run ? std::optional(answer->objective) : std::nullopt,
                       !random.strict};
    }
  }
  return {};
}

testing::AssertionResult agrees(const RandomProblem& random, const Reference& reference,
                                const Outcome& outcome) {
  const std::string fault = disagreement(random.problem, reference, outcome);
  if (fault.empty()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << fmt::format(
             "{}\n  least {}: the oracle has {}; the outcome is {} {}{}\n  {}", fault,
             random.problem.objective == Objective::kCost ? "cost" : "time",
             reference.best ? reference.best->text() : "no run", status_name(outcome.status),
             outcome.cost ? std::to_string(outcome.cost->amount()) : "-",
             outcome.attained ? "" : ", not attained", random.recipe);
}

}  // namespace optempo

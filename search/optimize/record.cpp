#include "search/optimize/record.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pta/plan/replay.hpp"

namespace optempo {

InputError Record::broken_promise(std::string_view what) const {
  if (guidance_.assumes.empty()) throw std::logic_error(std::string(what));
  return InputError{fmt::format("{}. One of these guides does not hold for this model: {}", what,
                                fmt::join(guidance_.assumes, ", "))};
}

Incumbent Record::target() const {
  if (!best_) return {};
  // Rounding here only moves the point at which the search stops; the bound stays exact.
  const auto slack = static_cast<std::int64_t>(std::min(gap_, 1.0) *
                                               static_cast<long double>(best_->cost.amount()));
  return {best_->cost - Cost{slack}, nullptr};
}

TimedRoute Record::timed(const Path& path) const {
  std::optional<TimedRoute> plan = retime(compiled_, path.route(compiled_));
  if (!plan || plan->cost > path.cost()) {
    throw broken_promise("the plan that was found cannot be timed as the search claimed");
  }
  return std::move(*plan);
}

void Record::offer(TimedRoute plan) {
  if (!best_ || plan.cost <= best_->cost) best_ = std::move(plan);
}

void Record::note(const Incumbent& found, const Leftover& left) {
  if (found.path) offer(*found.path);
  // Beams and restrictions drop states, so an empty queue proves nothing. What counts is the
  // lowest floor among all states left unexplored, whether still queued or dropped.
  raise_bound(std::min({found.ceiling, left.floor, left.restricted_floor}));
  exhausted_ |= std::min(found.ceiling, left.floor) >= target().ceiling;
}

Outcome Record::outcome() const {
  Outcome outcome{.bound = bound_, .assumes = guidance_.assumes};
  if (!best_) {
    outcome.status = bound_.is_infinite() ? Status::kInfeasible : Status::kUnknown;
    return outcome;
  }
  try {
    outcome.attained =
        replay(compiled_.problem, best_->run).objective == Fraction(best_->cost.amount());
  } catch (const InvalidPlan& fault) {
    throw broken_promise(fmt::format("the plan that was found does not replay: {}", fault.what()));
  }
  outcome.run = best_->run;
  outcome.cost = best_->cost;
  outcome.bound = std::min(bound_, best_->cost);
  outcome.status = bound_ >= best_->cost ? Status::kOptimal : Status::kFeasible;
  return outcome;
}

}  // namespace optempo

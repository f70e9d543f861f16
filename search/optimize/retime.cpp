#include "search/optimize/retime.hpp"

#include <algorithm>

#include "pta/zone/difference_program.hpp"

// A clock's value is the time since the step that last set it, so every clock constraint bounds
// the difference of two steps' times, and the cost is linear in those times.
namespace optempo {
namespace {

using Event = DifferenceProgram::Variable;

/// Event 0 is the start, event k is step k, and the last event is the end of the run.
class Timetable {
 public:
  explicit Timetable(const CompiledNetwork& compiled)
      : compiled_(compiled), transitions_(compiled), state_(compiled.layout.initial()) {
    settings_.add({});
    for (const CellId cell : compiled.network.clocks) {
      settings_.add({0, compiled.network.cells[cell].initial});
    }
  }

  bool wait() {
    if (!transitions_.describe(state_.data(), stay_)) return false;
    for (const Constraint& constraint : stay_.invariant) require(constraint);
    ++now_;
    for (const Constraint& constraint : stay_.invariant) require(constraint);
    gaps_.push_back({now_ - 1, now_, 0, false});
    if (!stay_.may_delay) gaps_.push_back({now_, now_ - 1, 0, false});
    charge(now_ - 1, stay_.rate);
    return true;
  }

  bool require(const Condition& condition) {
    Machine& machine = transitions_.machine();
    return machine.holds(condition.test, state_.data()) &&
           machine.all_constraints(condition, state_.data(), [&](const Constraint& constraint) {
             require(constraint);
             return true;
           });
  }

  bool take(Transition transition) {
    for (const ArcId id : transition) {
      const Arc& arc = compiled_.arcs[id];
      if (compiled_.layout.location(state_.data(), arc.process) != arc.source) return false;
      if (!require(arc.guard)) return false;
    }
    const Effects& effects = transitions_.take(transition, state_.data());
    if (compiled_.problem.objective == Objective::kCost) {
      for (const Effects::Price& price : effects.prices) fixed_cost_ += price.constant;
      for (const ClockRate& term : effects.rates) {
        charge(settings_[term.clock].event, term.rate);
        fixed_cost_ += term.rate * settings_[term.clock].value;
      }
    }
    for (const Effects::Reset& reset : effects.resets) settings_[reset.clock] = {now_, reset.value};
    return true;
  }

  /// Solves with times in units of 1 / `scale`. Above a scale of 1, strict bounds lose one unit.
  bool solve(std::int64_t scale, DifferenceProgram& program) const {
    program.reset(now_ + 1);
    for (const Gap& gap : gaps_) {
      const std::int64_t margin = gap.strict && scale > 1 ? 1 : 0;
      program.constrain(gap.later, gap.earlier, (Cost{gap.at_most} * scale).amount() - margin);
    }
    for (const auto& [event, rate] : rates_) program.charge(event, rate);
    return program.solve() == DifferenceProgram::Result::kSolved;
  }

  Cost fixed_cost() const { return fixed_cost_; }

  /// A power of ten so fine that strict bounds fit if they can at all, and cost little.
  std::int64_t scale_for_strict_bounds() const {
    if (std::ranges::none_of(gaps_, &Gap::strict)) return 1;
    constexpr std::int64_t kFinest = 1'000'000;
    Cost steepest;
    for (const auto& [event, rate] : rates_) steepest = std::max(steepest, rate);
    std::int64_t scale = 100;
    while (scale <= now_ + 1 || (scale < kFinest && scale / 10 / now_ < steepest.amount())) {
      scale *= 10;
    }
    return scale;
  }

 private:
  struct Setting {
    Event event;
    std::int64_t value;
  };
  /// `later - earlier` is at most `at_most`.
  struct Gap {
    Event later;
    Event earlier;
    std::int64_t at_most;
    bool strict;
  };

  void require(const Constraint& constraint) {
    settings_[Clock::kZero] = {now_, 0};
    const Setting left = settings_[constraint.left];
    const Setting right = settings_[constraint.right];
    gaps_.push_back({right.event, left.event, constraint.bound.value() - left.value + right.value,
                     constraint.bound.is_strict()});
  }

  void charge(Event since, Cost rate) {
    if (rate != Cost{}) rates_.insert(rates_.end(), {{now_, rate}, {since, -rate}});
  }

  const CompiledNetwork& compiled_;
  Transitions transitions_;
  std::vector<Word> state_;
  Stay stay_;
  IdVector<Clock, Setting> settings_;
  Event now_ = 0;
  std::vector<Gap> gaps_;
  std::vector<std::pair<Event, Cost>> rates_;
  Cost fixed_cost_;
};

}  // namespace

std::optional<TimedRoute> retime(const CompiledNetwork& compiled, const Route& route) {
  Timetable timetable(compiled);
  for (const std::vector<ArcId>& step : route.steps) {
    if (!timetable.wait() || !timetable.take(step)) return {};
  }
  if (!timetable.wait() || !timetable.require(compiled.goals[route.goal])) return {};

  DifferenceProgram program;
  if (!timetable.solve(1, program)) return {};
  TimedRoute result{{}, timetable.fixed_cost() + program.minimum()};
  const std::int64_t scale = timetable.scale_for_strict_bounds();
  if (scale > 1 && !timetable.solve(scale, program)) return {};

  const std::vector<std::int64_t> times = program.earliest_solution();
  for (const std::vector<ArcId>& step : route.steps) {
    Run::Step timed{Fraction(times[result.run.steps.size() + 1], scale), {}};
    for (const ArcId id : step) {
      timed.moves.push_back({compiled.arcs[id].process, compiled.arcs[id].edge});
    }
    result.run.steps.push_back(std::move(timed));
  }
  result.run.end = Fraction(times.back(), scale);
  return result;
}

}  // namespace optempo

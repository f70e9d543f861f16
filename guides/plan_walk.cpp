#include "guides/plan_walk.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace optempo {
namespace {

/// The guidance, made to say which steps object its guides work with.
Guidance revealing_steps(Guidance guidance, PricedSteps*& steps) {
  guidance.make_kit = [make = guidance.make_kit, &steps](const Workshop& workshop) {
    steps = &workshop.steps;
    return make(workshop);
  };
  return guidance;
}

class PlanWalk {
 public:
  PlanWalk(const Setting& setting, const KnownPlan& plan)
      : compiled_(setting.compiled),
        guidance_(setting.guidance),
        plan_(plan),
        no_guides_(revealing_steps(Guidance(compiled_), plain_steps_)),
        plain_setting_(compiled_, no_guides_, Pricing::kInfimum),
        plain_(plain_setting_),
        guided_(setting),
        cast_(compiled_) {}

  std::optional<PlanCut> run() && {
    for (; step_ < plan_.stays.size(); ++step_) {
      // Without guides, to see the state that they are asked about even if they refuse it.
      const Node* offered = advance(plain_, Cost::infinite()).node;
      if (offered == nullptr) return broken("it has left a state that lacks this step of the plan");
      if (auto cut = judge_move()) return cut;
      if (auto cut = judge_arrival(*offered)) return cut;
      const Reached reached = advance(guided_, plan_.ceiling());
      if (reached.node == nullptr) return explain_loss(*offered);
      node_ = reached.node;
      cast_.rename(node_->renamings());
      if (auto cut = judge_bounds_at_points()) return cut;
      if (reached.is_finished) return {};
    }
    --step_;
    return broken("it has left a state in which the goal does not hold");
  }

 private:
  struct Reached {
    /// The successor from which the plan goes on.
    const Node* node = nullptr;
    /// The goal was reached, for no more than the plan pays.
    bool is_finished = false;
  };

  const PlanStay& stay() const { return plan_.stays[step_]; }
  const std::vector<Move>& moves() const { return plan_.run.steps[step_ - 1].moves; }
  PlanCut broken(std::string reason) const {
    return {PlanCut::Kind::kBrokenPromise, step_, std::move(reason)};
  }

  Reached advance(Expander& expander, Cost ceiling) {
    std::vector<Node*> successors;
    Yield yield{.ceiling = ceiling, .arena = &arena_, .outboxes = {&successors, 1}};
    if (step_ == 0) {
      expander.start(compiled_.layout.initial().data(), yield);
    } else {
      for (const auto& arcs : cast_.transitions(moves())) expander.follow(*node_, arcs, yield);
    }
    const auto is_on_plan = [&](const Node* node) {
      Cast cast = cast_;
      cast.rename(node->renamings());
      return holds_point(node->zone(), cast.as_named(stay().departure));
    };
    // A node that reaches the goal is not handed on, nor is any that cannot beat it.
    const auto found = std::ranges::find_if(successors, is_on_plan);
    return {found != successors.end() ? *found : yield.last, yield.last != nullptr};
  }

  std::optional<PlanCut> judge_move() {
    if (step_ == 0) return {};
    const std::size_t count = compiled_.processes.size();
    Moves allowed{BitSet(count), BitSet(count), {}};
    allowed.windows.resize(count);
    for (std::size_t process = 0; process < count; ++process) allowed.movers.insert(process);
    for (const std::unique_ptr<MoveFilter>& filter : guided_.kit().filters) {
      filter->filter({node_->state(), node_->paid, plan_.ceiling()}, allowed);
    }
    const PlanPoint leaving = cast_.as_named(plan_.stays[step_ - 1].departure);
    for (const ProcessId named : compiled_.processes.ids()) {
      const auto move = std::ranges::find(moves(), cast_.actual(named), &Move::process);
      if (move == moves().end()) continue;
      const std::string& name = compiled_.network.processes[move->process].name;
      if (!allowed.movers.contains(index_of(named))) {
        return PlanCut{PlanCut::Kind::kPassedOver, step_, "it does not let " + name + " move here"};
      }
      const auto is_met = [&](const Constraint& constraint) { return meets(leaving, constraint); };
      if (move == moves().begin() && allowed.narrowed.contains(index_of(named)) &&
          !std::ranges::all_of(allowed.windows[named], is_met)) {
        return PlanCut{PlanCut::Kind::kPassedOver, step_,
                       "it does not let " + name + " move at this time"};
      }
    }
    return {};
  }

  std::optional<PlanCut> judge_arrival(const Node& offered) {
    const auto fails = [&](Code code) {
      return !plain_steps_->machine().holds(code, offered.words());
    };
    if (std::ranges::any_of(guidance_.reductions, fails)) {
      return PlanCut{PlanCut::Kind::kPassedOver, step_, "its condition is false in this state"};
    }
    if (std::ranges::any_of(guidance_.restrictions, fails)) {
      return PlanCut{PlanCut::Kind::kRestricted, step_, "its condition is false in this state"};
    }
    if (guidance_.use_remaining && (step_ == 0 || plain_steps_->effects().set_remaining)) {
      const Fraction claim{compiled_.layout.of(*compiled_.network.remaining).get(offered.words())};
      if (claim > plan_.cost() - stay().arrival.paid) return too_high(claim, stay().arrival);
    }
    return {};
  }

  PlanCut too_high(Fraction claim, const PlanPoint& at) const {
    const Fraction left = plan_.cost() - at.paid;
    return broken(fmt::format(
        "it says that {} is left to pay, but the plan pays {} from here: {} "
        "too high",
        plan_.amount_text(claim), plan_.amount_text(left), plan_.amount_text(claim - left)));
  }

  Cost highest_floor(const Candidate& state) {
    Cost floor;
    for (const auto* bounds : {&guided_.kit().bounds, &guided_.kit().costly_bounds}) {
      for (const auto& bound : *bounds) floor = std::max(floor, bound->estimate(state).floor);
    }
    return floor;
  }

  std::optional<PlanCut> judge_bounds(StateView state, Cost paid, const PlanPoint& at) {
    const Cost cutting = highest_floor({state, paid, plan_.ceiling()});
    if (cutting < plan_.ceiling()) return {};
    // A bound may stop at the ceiling, so its full claim takes a second question.
    const Cost floor = std::max(cutting, highest_floor({state, paid, Cost::infinite()}));
    if (floor.is_infinite()) return broken("it says that no plan as cheap goes on from here");
    return too_high(Fraction{floor.amount()} - at.paid, at);
  }

  // A zone's floor is the least over all its valuations, which can hide a fault at the plan's own.
  std::optional<PlanCut> judge_bounds_at_points() {
    for (const PlanPoint* point : {&stay().arrival, &stay().departure}) {
      if (!make_point_zone(cast_.as_named(*point), node_->zone(), point_zone_)) continue;
      if (auto cut = judge_bounds({node_->words(), point_zone_}, point_zone_.offset(), *point)) {
        return cut;
      }
    }
    return judge_bounds(node_->state(), node_->paid, stay().arrival);
  }

  PlanCut explain_loss(const Node& offered) {
    return judge_bounds(offered.state(), offered.paid, stay().arrival)
        .value_or(broken("the search drops the plan's state"));
  }

  const CompiledNetwork& compiled_;
  const Guidance& guidance_;
  const KnownPlan& plan_;
  PricedSteps* plain_steps_ = nullptr;
  Guidance no_guides_;
  Setting plain_setting_;
  Expander plain_;
  Expander guided_;
  Arena arena_;
  PricedZone point_zone_;
  std::size_t step_ = 0;
  /// The state before step `step_`, until that has been taken.
  const Node* node_ = nullptr;
  Cast cast_;
};

}  // namespace

KnownPlan::KnownPlan(const Problem& source, const Run& valid_run)
    : problem(source), run(valid_run), stays(trace_run(problem, run)) {}

Cost KnownPlan::ceiling() const {
  return Cost{cost().numerator() / cost().denominator()} + Cost{cost().denominator() == 1 ? 1 : 2};
}

std::string KnownPlan::amount_text(Fraction amount) const {
  return (amount / Fraction{problem.objective_scale()}).text();
}

std::optional<PlanCut> walk_plan(const Setting& setting, const KnownPlan& plan) {
  return PlanWalk(setting, plan).run();
}

}  // namespace optempo

#include "pta/model/clock_forms.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace optempo {
namespace {

constexpr std::size_t kMaxAlternatives = 4096;

bool is_number(const Expr& expr, std::int64_t value) {
  return expr.is_constant() && expr.value() == value;
}

Expr times(const Expr& left, const Expr& right, Place place) {
  if (is_number(left, 1)) return right;
  return is_number(right, 1) ? left : binary(Op::kMultiply, left, right, place);
}

Expr plus(const Expr& left, const Expr& right, Place place) {
  if (is_number(left, 0)) return right;
  return is_number(right, 0) ? left : binary(Op::kAdd, left, right, place);
}

/// Adds `scale * expr` to `form`, provided that `when` holds.
void add_linear(const Expr& expr, const Expr& scale, const Expr& when, const Sources& sources,
                LinearForm& form) {
  const Place place = expr.place();
  const auto guarded = [&](const Expr& value) {
    return when ? conditional(when, value, number(0), place) : value;
  };
  const auto add = [&](std::size_t position, const Expr& factor, const Expr& condition) {
    add_linear(expr.operand(position), factor, condition, sources, form);
  };
  const auto also = [&](const Expr& more) { return when ? all_of({when, more}) : more; };
  const auto timed = [&](std::size_t position) { return expr.operand(position).has_clock(); };

  if (!expr.has_clock()) {
    form.constant = plus(form.constant, guarded(times(scale, expr, place)), place);
  } else if (expr.op() == Op::kConditional && !timed(0) && expr.type().is_number()) {
    add(1, scale, also(expr.operand(0)));
    add(2, scale, also(unary(Op::kNot, expr.operand(0))));
  } else if (expr.type().kind == Type::Kind::kClock) {
    form.terms.push_back({guarded(scale), expr});
  } else if (expr.op() == Op::kNegate) {
    add(0, unary(Op::kNegate, scale, place), when);
  } else if (expr.op() == Op::kAdd || expr.op() == Op::kSubtract) {
    add(0, scale, when);
    add(1, expr.op() == Op::kAdd ? scale : unary(Op::kNegate, scale, place), when);
  } else if (expr.op() == Op::kMultiply && timed(0) != timed(1)) {
    add(timed(0) ? 0 : 1, times(scale, expr.operand(timed(0) ? 1 : 0), place), when);
  } else {
    throw sources.error(place, "this is not linear in the clocks");
  }
}

using Alternatives = std::vector<Conjunction>;

Op opposite(Op comparison) {
  switch (comparison) {
    case Op::kLess:
      return Op::kGreaterEqual;
    case Op::kLessEqual:
      return Op::kGreater;
    case Op::kEqual:
      return Op::kNotEqual;
    case Op::kNotEqual:
      return Op::kEqual;
    case Op::kGreaterEqual:
      return Op::kLess;
    default:
      return Op::kLessEqual;
  }
}

class Normalizer {
 public:
  explicit Normalizer(const Sources& sources) : sources_(sources) {}

  Alternatives of(const Expr& expr, bool negated) const {
    if (!expr.has_clock()) return {{literal(expr, negated), {}}};
    const Op op = expr.op();
    if (op == Op::kNot) return of(expr.operand(0), !negated);
    if (op == Op::kAnd || op == Op::kOr) {
      return (op == Op::kAnd) != negated ? conjunction(expr, negated) : disjunction(expr, negated);
    }
    if (op == Op::kConditional && !expr.operand(0).has_clock()) {
      const Expr& choice = expr.operand(0);
      return of(all_of({any_of({literal(choice, true), literal(expr.operand(1), negated)}),
                        any_of({choice, literal(expr.operand(2), negated)})},
                       expr.place()),
                false);
    }
    if (op >= Op::kLess && op <= Op::kGreater) return comparison(expr, negated ? opposite(op) : op);
    throw sources_.error(expr.place(), "a clock can only be compared here");
  }

 private:
  static Expr literal(const Expr& expr, bool negated) {
    return negated ? unary(Op::kNot, expr, expr.place()) : expr;
  }

  /// `low - high < 0`, or `<= 0`.
  ClockCondition below(const Expr& low, const Expr& high, bool strict, Place place) const {
    LinearForm form{{}, number(0)};
    add_linear(high, number(1), {}, sources_, form);
    add_linear(low, number(-1), {}, sources_, form);
    ClockCondition condition{.strict = strict, .limit = form.constant.at(place)};
    for (const LinearForm::Term& term : form.terms) {
      Expr& side = is_number(term.factor, -1) ? condition.left : condition.right;
      if (side || !(is_number(term.factor, 1) || is_number(term.factor, -1))) {
        throw sources_.error(place,
                             "a clock constraint must compare one clock, or the difference of "
                             "two, with a whole number");
      }
      side = term.clock;
    }
    return condition;
  }

  Alternatives comparison(const Expr& expr, Op op) const {
    const bool strict = op == Op::kLess || op == Op::kGreater || op == Op::kNotEqual;
    const auto less = [&] { return below(expr.operand(0), expr.operand(1), strict, expr.place()); };
    const auto more = [&] { return below(expr.operand(1), expr.operand(0), strict, expr.place()); };
    if (op == Op::kEqual) return {{truth(true), {less(), more()}}};
    if (op == Op::kNotEqual) return {{truth(true), {less()}}, {truth(true), {more()}}};
    return {{truth(true), {op == Op::kLess || op == Op::kLessEqual ? less() : more()}}};
  }

  Alternatives conjunction(const Expr& expr, bool negated) const {
    struct Partial {
      std::vector<Expr> tests;
      std::vector<ClockCondition> conditions;
    };
    std::vector<Partial> partials(1);
    for (const Expr& operand : expr.operands()) {
      const Alternatives choices = of(operand, negated);
      const std::size_t count = partials.size();
      check_count(count * choices.size(), expr);
      partials.resize(count * choices.size());
      for (std::size_t i = partials.size(); i-- > 0;) {
        if (i >= count) partials[i] = partials[i % count];
        const Conjunction& choice = choices[i / count];
        partials[i].tests.push_back(choice.test);
        std::ranges::copy(choice.clock_conditions, std::back_inserter(partials[i].conditions));
      }
    }
    Alternatives result;
    for (Partial& partial : partials) {
      result.push_back({all_of(std::move(partial.tests)), std::move(partial.conditions)});
    }
    return result;
  }

  Alternatives disjunction(const Expr& expr, bool negated) const {
    std::vector<Expr> discrete;
    Alternatives result;
    for (const Expr& operand : expr.operands()) {
      if (operand.has_clock()) {
        std::ranges::move(of(operand, negated), std::back_inserter(result));
        check_count(result.size(), expr);
      } else {
        discrete.push_back(literal(operand, negated));
      }
    }
    if (discrete.empty()) return result;
    // Where the discrete part holds, the clock constraints are waived.
    const Expr waived = any_of(std::move(discrete));
    const Expr binding = literal(waived, true);
    for (Conjunction& choice : result) {
      choice.test = is_number(choice.test, 1) ? choice.test : any_of({waived, choice.test});
      for (ClockCondition& condition : choice.clock_conditions) {
        condition.when = condition.when ? all_of({binding, condition.when}) : binding;
      }
    }
    return result;
  }

  void check_count(std::size_t count, const Expr& expr) const {
    if (count <= kMaxAlternatives) return;
    throw sources_.error(expr.place(), fmt::format("this condition has more than {} alternative "
                                                   "sets of clock constraints",
                                                   kMaxAlternatives));
  }

  const Sources& sources_;
};

}  // namespace

LinearForm linear_form(const Expr& expr, const Sources& sources) {
  LinearForm form{{}, number(0)};
  add_linear(expr, number(1), {}, sources, form);
  return form;
}

std::vector<Conjunction> disjunctive_form(const Expr& condition, const Sources& sources) {
  return Normalizer(sources).of(condition ? condition : truth(true), false);
}

}  // namespace optempo

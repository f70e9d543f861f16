#include "guides/edge_facts.hpp"

#include <algorithm>

#include "pta/symbolic/ranges.hpp"

namespace optempo {

EdgeFacts::EdgeFacts(const Network& network)
    : network_(network), settings_(network.clocks.size() + 1, ClockSetting::kNever) {
  for (const Function& function : network.functions) note_effects(function.body);
  note_effects(network.after_update, false);
  for (const Process& process : network.processes) {
    for (const Edge& edge : process.edges) note_effects(edge.update, false);
  }
}

void EdgeFacts::note_effects(const Statement& statement) {
  note_effects(statement.expr, true);
  note_effects(statement.step, true);
  for (const Statement& inner : statement.body) note_effects(inner);
}

void EdgeFacts::note_effects(const Expr& expr, bool in_function) {
  if (!expr) return;
  for (const Expr& operand : expr.operands()) note_effects(operand, in_function);
  functions_pay_ |= in_function && expr.op() == Op::kPay;
  if (expr.op() != Op::kAssign || expr.operand(0).type().kind != Type::Kind::kClock) return;

  const bool to_zero = expr.operand(1).is_constant() && expr.operand(1).value() == 0;
  const auto note = [&](Clock clock) {
    settings_[clock] =
        std::max(settings_[clock], to_zero ? ClockSetting::kToZero : ClockSetting::kAnyhow);
  };
  // The smallest array or struct that is sure to hold the clock. A reference may name any clock.
  const Expr* whole = &expr.operand(0);
  while (!network_.fixed_cell(*whole) && (whole->op() == Op::kIndex || whole->op() == Op::kField)) {
    whole = &whole->operand(0);
  }
  if (const std::optional<CellId> first = network_.fixed_cell(*whole)) {
    for (const Cell& cell : std::span(&network_.cells[*first], whole->type().cells)) {
      if (cell.kind == Cell::Kind::kClock) note(clock_of(static_cast<ClockId>(cell.number)));
    }
  } else {
    for (const ClockId id : network_.clocks.ids()) note(clock_of(id));
  }
}

/// Clock::kZero if the expression does not always name the same clock.
Clock EdgeFacts::fixed_clock(const Expr& expr) const {
  const std::optional<CellId> cell = network_.fixed_cell(expr);
  if (!cell || expr.type().kind != Type::Kind::kClock) return Clock::kZero;
  return clock_of(static_cast<ClockId>(network_.cells[*cell].number));
}

bool EdgeFacts::surely_sets(const Expr& update, Clock clock) const {
  if (!update || !update.has_clock()) return false;
  if (update.op() == Op::kAssign) return fixed_clock(update.operand(0)) == clock;
  const auto sets_it = [&](const Expr& step) { return surely_sets(step, clock); };
  return update.op() == Op::kSequence && std::ranges::any_of(update.operands(), sets_it);
}

bool EdgeFacts::may_pay(const Expr& expr) const {
  return expr.op() == Op::kPay || (expr.op() == Op::kCall && functions_pay_) ||
         std::ranges::any_of(expr.operands(), [&](const Expr& part) { return may_pay(part); });
}

// Only an edge's whole price has to be 0 or more, so a payment that cannot be read might take back
// all of the others.
bool EdgeFacts::add_payments(const Expr& update, PriceFloor& floor) const {
  if (update.op() == Op::kSequence) {
    return std::ranges::all_of(update.operands(),
                               [&](const Expr& step) { return add_payments(step, floor); });
  }
  if (update.op() != Op::kPay) return !may_pay(update);
  if (may_pay(update.operand(0))) return false;

  const auto add = [&](std::int64_t& sum, const Expr& amount, std::int64_t largest) {
    const std::int64_t least = value_range(amount, network_).low;
    sum = std::min(sum + std::clamp(least, -largest, largest), largest);
    return least >= -largest && sum >= -largest;
  };
  const LinearForm form = linear_form(update.operand(0), network_.sources);
  for (const LinearForm::Term& term : form.terms) {
    const Clock clock = fixed_clock(term.clock);
    if (clock != Clock::kZero && setting(clock) == ClockSetting::kNever &&
        (floor.clock == Clock::kZero || floor.clock == clock)) {
      floor.clock = clock;
      if (!add(floor.rate, term.factor, kLargestRate)) return false;
    } else if (value_range(term.factor, network_).low < 0) {
      return false;
    }
  }
  return add(floor.constant, form.constant, kLargestPrice);
}

PriceFloor EdgeFacts::price_floor(const Expr& update) const {
  PriceFloor floor;
  return update && add_payments(update, floor) ? floor : PriceFloor{};
}

}  // namespace optempo

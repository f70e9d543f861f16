#include <fmt/format.h>

#include "pta/lang/shapes.hpp"
#include "pta/lang/translator.hpp"
#include "pta/model/clock_forms.hpp"

namespace optempo::lang {
namespace {

bool is_store(const Node& node) {
  return node.kind == Node::Kind::kAssign || node.kind == Node::Kind::kPostIncrement;
}

/// A choice between two things to do, which has no value.
Expr either_effect(Expr condition, Expr then, Expr otherwise, Place place) {
  if (condition.is_constant()) return condition.value() != 0 ? then : otherwise;
  return {Op::kConditional,
          void_type(),
          {std::move(condition), std::move(then), std::move(otherwise)},
          0,
          place};
}

void append_step(std::vector<Expr>& steps, Expr step) {
  if (step.op() == Op::kSequence) {
    steps.insert(steps.end(), step.operands().begin(), step.operands().end());
  } else {
    steps.push_back(std::move(step));
  }
}

}  // namespace

Expr Translator::effect(const Node& node, const Context& context) {
  if (node.kind == Node::Kind::kSequence) return steps(node, context, false);
  if (is_store(node) && is_cost(node.part(0), *context.scope)) return payment(node, context);
  if (node.kind != Node::Kind::kConditional) return value(node, context);
  Expr condition = numeric(node.part(0), context);
  Expr then = effect(node.part(1), context.given(condition, true));
  Expr otherwise = effect(node.part(2), context.given(condition, false));
  return either_effect(std::move(condition), std::move(then), std::move(otherwise), node.place);
}

Expr Translator::steps(const Node& node, const Context& context, bool gives_value) {
  if (!context.pure_in.empty()) {
    // Here a comma would drop what stands before it, where the author may well have meant `&&`.
    throw error(node.place,
                fmt::format("{} cannot have a comma inside parentheses", context.pure_in));
  }
  std::vector<Expr> steps;
  for (const NodePtr& part : node.parts) {
    const bool last = &part == &node.parts.back();
    append_step(steps, last && gives_value ? value(*part, context) : effect(*part, context));
  }
  return sequence(std::move(steps), node.place);
}

void Translator::require_assignable(const Node& node, const Context& context) {
  const Symbol* symbol = nullptr;
  switch (node.kind) {
    case Node::Kind::kAssign:
      return;
    case Node::Kind::kConditional:
      require_assignable(node.part(1), context);
      return require_assignable(node.part(2), context);
    case Node::Kind::kMember:
      if (const std::optional<ProcessId> process = process_of(node, context)) {
        symbol = processes_->members(*process).declared.find(node.name);
        break;
      }
      [[fallthrough]];
    case Node::Kind::kIndex:
      return require_assignable(node.part(0), context);
    case Node::Kind::kName:
      symbol = context.scope->find(node.name);
      break;
    default:
      break;
  }
  if (symbol == nullptr) throw error(node.place, "only a variable or a clock can be assigned to");
  const bool is_object = symbol->kind == Symbol::Kind::kObject;
  const bool is_fixed = is_object ? network_.objects[symbol->object].storage == Storage::kConstant
                                  : effects_.of(symbol->alias).is_constant();
  if (symbol->read_only || is_fixed) {
    throw error(node.place, fmt::format("'{}' is constant, so it cannot be changed", node.name));
  }
  const bool is_cost_clock =
      cost_clock_ &&
      (is_object ? symbol->object == *cost_clock_
                 : network_.fixed_cell(symbol->alias) == network_.objects[*cost_clock_].first_cell);
  if (is_cost_clock) throw error(node.place, "the clock 'cost' is the cost, so it cannot be reset");
}

Expr Translator::target(const Node& node, const Context& context) {
  const Node& left = node.part(0);
  if (!context.pure_in.empty()) {
    const bool slip = node.kind == Node::Kind::kAssign && node.op == Op::kAssign;
    throw error(node.place, fmt::format("{} must have no side effects{}", context.pure_in,
                                        slip ? "; to compare, write '=='" : ""));
  }
  if (is_cost(left, *context.scope)) throw error(node.place, "paying a cost has no value to use");
  Expr expr = value(left, context);
  require_assignable(left, context);
  return expr;
}

Expr Translator::assignment(const Node& node, const Context& context) {
  Expr cell = target(node, context);
  const Type& type = cell.type();
  const bool plain = node.op == Op::kAssign;
  if (type.kind == Type::Kind::kClock) {
    if (!plain) throw error(node.place, "a clock can only be set, as in x = 0");
    return reset(node, cell, node.part(1), context);
  }
  if (!is_data(type)) {
    if (holds_kind(type, Type::Kind::kChannel)) {
      throw error(node.place, "a channel cannot be assigned to");
    }
    throw unsupported(node.place, "clock-to-clock assignments");
  }
  if (plain) return assign(cell, converted(type, node.part(1), context), node.op, node.place);
  require_number(cell, node.place, context);
  if (node.kind == Node::Kind::kPostIncrement) {
    return {Op::kPostIncrement, number_type(), {cell}, node.value, node.place};
  }
  return assign(cell, numeric(node.part(1), context), node.op, node.place);
}

Expr Translator::reset(const Node& node, const Expr& clock, const Node& source,
                       const Context& context) {
  // `x = c ? 0 : x` is the usual way to write a reset that depends on a condition.
  if (source.kind == Node::Kind::kConditional && effects_.of(clock).is_pure()) {
    const bool keeps_then = same_tree(source.part(1), node.part(0));
    if (keeps_then || same_tree(source.part(2), node.part(0))) {
      Expr condition = numeric(source.part(0), context);
      Expr change = reset(node, clock, source.part(keeps_then ? 2 : 1), context);
      return either_effect(keeps_then ? unary(Op::kNot, condition, source.place) : condition,
                           std::move(change), number(0), node.place);
    }
  }
  Context lenient = context;
  lenient.untimed_in = {};
  Expr time = numeric(source, lenient);
  if (!time.has_clock()) return assign(clock, std::move(time), Op::kAssign, node.place);

  // `x = y = 0` copies a constant and not a running clock.
  const Expr& last = time.op() == Op::kSequence ? time.operands().back() : time;
  if (last.op() != Op::kAssign || !last.operand(1).is_constant()) {
    throw unsupported(source.place, "clock-to-clock assignments");
  }
  std::vector<Expr> steps;
  append_step(steps, time);
  steps.push_back(assign(clock, last.operand(1), Op::kAssign, node.place));
  return sequence(std::move(steps), node.place);
}

Expr Translator::payment(const Node& node, const Context& context) {
  if (!context.pure_in.empty()) {
    throw error(node.place, fmt::format("{} must have no side effects", context.pure_in));
  }
  if (node.op != Op::kAdd || node.value < 0) {
    throw error(node.place, "the cost can only grow, by cost += e");
  }
  Context inner = context;
  if (!context.in_function) inner.untimed_in = {};
  Expr amount = node.kind == Node::Kind::kAssign ? numeric(node.part(1), inner) : number(1);
  if (amount.has_clock()) {
    // The engine takes such a price apart, and so may evaluate its parts more than once.
    if (!effects_.of(amount).is_pure()) {
      throw error(node.place, "a price that reads clocks must have no side effects");
    }
    linear_form(amount, network_.sources);
  }
  check_price(amount, "price", context);
  return pay(std::move(amount), node.place);
}

void Translator::check_price(const Expr& amount, std::string_view what, const Context& context) {
  saw_price_ = true;
  if (context.dead || !amount.is_constant() || amount.value() >= 0) return;
  throw error(amount.place(),
              fmt::format("negative {} {}: the cost must never fall", what, amount.value()));
}

}  // namespace optempo::lang

#include "pta/lang/translator.hpp"

#include <fmt/format.h>

#include "pta/lang/cursor.hpp"
#include "pta/lang/limits.hpp"
#include "pta/lang/shapes.hpp"
#include "pta/plan/evaluator.hpp"

namespace optempo::lang {

Expr Translator::value(const Node& node, const Context& context) {
  spend(1, node.place);
  switch (node.kind) {
    case Node::Kind::kNumber:
      return {Op::kConstant, number_type(), {}, node.value, node.place};
    case Node::Kind::kTruth:
      return {Op::kConstant, bool_type(), {}, node.value, node.place};
    case Node::Kind::kName:
      return named(lookup(node, *context.scope), node);
    case Node::Kind::kUnary:
      return unary(node.op, numeric(node.part(0), context), node.place);
    case Node::Kind::kBinary:
      return operation(node, context);
    case Node::Kind::kConnective:
      return connective(node, context);
    case Node::Kind::kConditional:
      return choice(node, context);
    case Node::Kind::kAssign:
    case Node::Kind::kPostIncrement:
      return assignment(node, context);
    case Node::Kind::kIndex:
      return indexed(node, context);
    case Node::Kind::kMember:
      return member(node, context);
    case Node::Kind::kCall:
      return call(node, context);
    case Node::Kind::kQuantifier:
      return quantified(node, context);
    case Node::Kind::kSequence:
      return steps(node, context, true);
    case Node::Kind::kRate:
      if (is_cost(node.part(0), *context.scope)) {
        throw error(node.place,
                    "a cost rate must be one of the terms that '&&' joins in an invariant, as in "
                    "x <= 5 && cost' == (busy ? 3 : 1)");
      }
      if (value(node.part(0), context).type().kind != Type::Kind::kClock) {
        throw error(node.place, "this is an ordinary variable, so it has no rate");
      }
      throw unsupported(node.place, "stopwatches (clock rates other than 1)");
    default:
      throw error(node.place, "expected a single value here");
  }
}

Expr Translator::numeric(const Node& node, const Context& context) {
  Expr expr = value(node, context);
  require_number(expr, node.place, context);
  return expr;
}

void Translator::require_number(const Expr& expr, Place place, const Context& context) const {
  if (expr.type().is_number()) return;
  if (expr.type().kind != Type::Kind::kClock) throw mismatch(place, *number_type(), expr.type());
  if (context.untimed_in.empty()) return;
  throw error(place, fmt::format("reading or comparing a clock in {} is not supported",
                                 context.untimed_in));
}

Expr Translator::converted(const Type& target, const Node& source, const Context& context) {
  if (!target.is_number()) {
    Expr expr = value(source, context);
    if (!same_shape(target, expr.type())) throw mismatch(source.place, target, expr.type());
    return expr;
  }
  Expr expr = numeric(source, context);
  if (target.kind != Type::Kind::kBool || expr.type().kind == Type::Kind::kBool) return expr;
  return binary(Op::kNotEqual, std::move(expr), number(0), source.place);
}

std::int64_t Translator::constant(const Node& node, const Scope& scope) {
  const Expr expr = numeric(node, {&scope, "a constant", "a constant"});
  if (expr.is_constant()) return expr.value();
  if (!effects_.of(expr).is_constant()) {
    throw error(node.place, "this must be a constant, but it depends on a variable");
  }
  return evaluate(expr).front();
}

std::vector<std::int64_t> Translator::evaluate(const Expr& expr) const {
  if (expr.is_constant()) return {expr.value()};
  return Evaluator(network_).values(expr);
}

void Translator::spend(std::size_t nodes, Place place) {
  if (nodes > kMaxExpandedNodes - spent_) {
    throw error(place, fmt::format("once templates, selects and quantifiers are expanded, this is "
                                   "larger than the limit of {} operators and operands",
                                   kMaxExpandedNodes));
  }
  spent_ += nodes;
}

InputError Translator::unsupported(Place place, std::string_view feature) const {
  return lang::unsupported(network_.sources, place, feature);
}

InputError Translator::mismatch(Place place, const Type& wanted, const Type& found) const {
  const std::string expected = describe(wanted);
  const std::string actual = describe(found);
  return error(place, fmt::format("type error: expected {}, but this is {}", expected,
                                  actual == expected ? "one with other parts" : actual));
}

}  // namespace optempo::lang

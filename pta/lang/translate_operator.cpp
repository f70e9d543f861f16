#include <fmt/format.h>

#include <span>

#include "pta/lang/limits.hpp"
#include "pta/lang/shapes.hpp"
#include "pta/lang/translator.hpp"

namespace optempo::lang {
namespace {

/// Balanced, so that a long sum stays shallow.
Expr sum_of(std::span<const Expr> terms, Place place) {
  if (terms.empty()) return number(0);
  if (terms.size() == 1) return terms.front();
  const std::size_t half = (terms.size() + 1) / 2;
  return binary(Op::kAdd, sum_of(terms.first(half), place), sum_of(terms.subspan(half), place),
                place);
}

const Type& innermost(const Type& type) { return type.element ? innermost(*type.element) : type; }

}  // namespace

Expr Translator::operation(const Node& node, const Context& context) {
  Expr left = value(node.part(0), context);
  Expr right = value(node.part(1), context);
  const bool equality = node.op == Op::kEqual || node.op == Op::kNotEqual;
  if (equality && left.type().is_compound() && is_data(left.type())) {
    if (!same_shape(left.type(), right.type())) {
      throw mismatch(node.part(1).place, left.type(), right.type());
    }
  } else {
    require_number(left, node.part(0).place, context);
    require_number(right, node.part(1).place, context);
  }
  return binary(node.op, std::move(left), std::move(right), node.place);
}

Expr Translator::connective(const Node& node, const Context& context) {
  std::vector<Expr> operands;
  operands.reserve(node.parts.size());
  for (NodePtr part : node.parts) operands.push_back(numeric(*part, context));
  return node.op == Op::kAnd ? all_of(std::move(operands), node.place)
                             : any_of(std::move(operands), node.place);
}

Expr Translator::choice(const Node& node, const Context& context) {
  Expr condition = numeric(node.part(0), context);
  Expr then = value(node.part(1), context);
  Expr otherwise = value(node.part(2), context);
  if (!same_shape(then.type(), otherwise.type())) {
    if (then.type().is_compound() || then.type().kind == Type::Kind::kChannel) {
      throw mismatch(node.part(2).place, then.type(), otherwise.type());
    }
    require_number(then, node.part(1).place, context);
    require_number(otherwise, node.part(2).place, context);
  }
  const Type& first = innermost(then.type());
  const Type& second = innermost(otherwise.type());
  if (first.urgent != second.urgent || first.broadcast != second.broadcast) {
    throw error(node.place, "type error: the two channels differ in being urgent or broadcast");
  }
  return conditional(std::move(condition), std::move(then), std::move(otherwise), node.place);
}

Expr Translator::quantified(const Node& node, const Context& context) {
  const Range values = range(node.part(0), *context.scope);
  const std::size_t count = value_count(values);
  Scope scope(context.scope);
  Context inner = context.in(scope);
  inner.copies = capped_product(context.copies, count);
  if (inner.copies > kMaxQuantifierCopies) {
    throw error(node.place,
                fmt::format("this quantifier unrolls to more than the limit of {} copies",
                            kMaxQuantifierCopies));
  }
  if (inner.pure_in.empty()) inner.pure_in = "a quantifier";

  std::vector<Expr> terms;
  for (std::size_t i = 0; i < count; ++i) {
    scope.bind(node.name, values.low + static_cast<std::int64_t>(i));
    terms.push_back(numeric(node.part(1), inner));
  }
  if (node.op == Op::kAdd) return sum_of(terms, node.place);
  return node.op == Op::kAnd ? all_of(std::move(terms), node.place)
                             : any_of(std::move(terms), node.place);
}

}  // namespace optempo::lang

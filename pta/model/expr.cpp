#include "pta/model/expr.hpp"

#include <algorithm>

#include "pta/model/arithmetic.hpp"

namespace optempo {
namespace {

bool gives_truth(Op op) { return op == Op::kNot || (op >= Op::kLess && op <= Op::kGreater); }

/// Builds kAnd or kOr; `decisive` is the operand value that settles it.
Expr connective(Op op, bool decisive, std::vector<Expr> operands, Place place) {
  std::vector<Expr> kept;
  for (Expr& operand : operands) {
    if (operand.op() == op) {
      kept.insert(kept.end(), operand.operands().begin(), operand.operands().end());
    } else if (!operand.is_constant()) {
      kept.push_back(std::move(operand));
    } else if ((operand.value() != 0) == decisive) {
      // Earlier operands stay, since they may have effects.
      kept.push_back(truth(decisive));
      break;
    }
  }
  if (kept.empty()) return truth(!decisive);
  if (kept.size() == 1 && kept[0].type().kind == Type::Kind::kBool) return kept[0];
  return {op, bool_type(), std::move(kept), 0, place};
}

}  // namespace

Expr::Expr(Op op, TypePtr type, std::vector<Expr> operands, std::int64_t value, Place place) {
  const bool clocked =
      type->kind == Type::Kind::kClock || std::ranges::any_of(operands, &Expr::has_clock);
  node_ = std::make_shared<const Node>(
      Node{op, clocked, place, value, std::move(type), std::move(operands)});
}

Expr Expr::at(Place place) const { return {op(), type_ptr(), operands(), value(), place}; }

Expr number(std::int64_t value) { return {Op::kConstant, number_type(), {}, value}; }

Expr truth(bool value) { return {Op::kConstant, bool_type(), {}, value ? 1 : 0}; }

Expr unary(Op op, Expr operand, Place place) {
  TypePtr type = gives_truth(op) ? bool_type() : number_type();
  if (const auto folded = operand.is_constant() ? apply(op, operand.value()) : std::nullopt) {
    return {Op::kConstant, std::move(type), {}, *folded, place};
  }
  return {op, std::move(type), {std::move(operand)}, 0, place};
}

Expr binary(Op op, Expr left, Expr right, Place place) {
  TypePtr type = gives_truth(op) ? bool_type() : number_type();
  const bool known = left.is_constant() && right.is_constant();
  // An undefined result stays unfolded: it is an error only if it is ever evaluated.
  if (const auto folded = known ? apply(op, left.value(), right.value()) : std::nullopt) {
    return {Op::kConstant, std::move(type), {}, *folded, place};
  }
  return {op, std::move(type), {std::move(left), std::move(right)}, 0, place};
}

Expr all_of(std::vector<Expr> operands, Place place) {
  return connective(Op::kAnd, false, std::move(operands), place);
}

Expr any_of(std::vector<Expr> operands, Place place) {
  return connective(Op::kOr, true, std::move(operands), place);
}

Expr conditional(Expr condition, Expr then, Expr otherwise, Place place) {
  if (condition.is_constant()) return condition.value() != 0 ? then : otherwise;
  const Type::Kind kind = then.type().kind;
  const bool alike = kind == otherwise.type().kind && kind != Type::Kind::kInt;
  TypePtr type = alike ? then.type_ptr() : number_type();
  return {Op::kConditional,
          std::move(type),
          {std::move(condition), std::move(then), std::move(otherwise)},
          0,
          place};
}

Expr element(Expr array, Expr index, Place place) {
  TypePtr type = array.type().element;
  return {Op::kIndex, std::move(type), {std::move(array), std::move(index)}, 0, place};
}

Expr field(Expr record, std::size_t position, Place place) {
  TypePtr type = record.type().fields[position].type;
  return {
      Op::kField, std::move(type), {std::move(record)}, static_cast<std::int64_t>(position), place};
}

Expr at_location(ProcessId process, LocationId location, Place place) {
  return {Op::kAtLocation,
          bool_type(),
          {number(static_cast<std::int64_t>(location))},
          static_cast<std::int64_t>(process),
          place};
}

Expr assign(Expr target, Expr value, Op combine, Place place) {
  TypePtr type = target.type_ptr();
  return {Op::kAssign,
          std::move(type),
          {std::move(target), std::move(value)},
          static_cast<std::int64_t>(combine),
          place};
}

Expr sequence(std::vector<Expr> steps, Place place) {
  if (steps.size() == 1) return steps[0];
  TypePtr type = steps.empty() ? void_type() : steps.back().type_ptr();
  return {Op::kSequence, std::move(type), std::move(steps), 0, place};
}

Expr pay(Expr amount, Place place) {
  return {Op::kPay, void_type(), {std::move(amount)}, 0, place};
}

}  // namespace optempo

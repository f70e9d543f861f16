#include "pta/model/expr.hpp"

#include <algorithm>

namespace optempo {
namespace {

using Value = std::optional<std::int64_t>;

Value product(std::int64_t left, std::int64_t right) {
  std::int64_t result = 0;
  return __builtin_mul_overflow(left, right, &result) ? Value{} : result;
}

Value power(std::int64_t base, std::int64_t exponent) {
  if (exponent < 0) return {};
  // Only 0, 1 and -1 survive 64 factors, and for them only the parity counts.
  if (exponent > 64) exponent = 64 + exponent % 2;
  Value result = 1;
  while (result && exponent-- > 0) result = product(*result, base);
  return result;
}

Value quotient(Op op, std::int64_t left, std::int64_t right) {
  if (right == 0 || (left == INT64_MIN && right == -1)) return {};
  return op == Op::kDivide ? left / right : left % right;
}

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

std::optional<std::int64_t> apply(Op op, std::int64_t left, std::int64_t right) {
  std::int64_t result = 0;
  switch (op) {
    case Op::kNegate:
      return product(left, -1);
    case Op::kNot:
      return left == 0;
    case Op::kAdd:
      return __builtin_add_overflow(left, right, &result) ? Value{} : result;
    case Op::kSubtract:
      return __builtin_sub_overflow(left, right, &result) ? Value{} : result;
    case Op::kMultiply:
      return product(left, right);
    case Op::kDivide:
    case Op::kModulo:
      return quotient(op, left, right);
    case Op::kPower:
      return power(left, right);
    case Op::kShiftLeft:
      return right < 0 || right > 62 ? Value{} : product(left, std::int64_t{1} << right);
    case Op::kShiftRight:
      return right < 0 ? Value{} : left >> std::min<std::int64_t>(right, 63);
    case Op::kBitAnd:
      return left & right;
    case Op::kBitOr:
      return left | right;
    case Op::kBitXor:
      return left ^ right;
    case Op::kMin:
      return std::min(left, right);
    case Op::kMax:
      return std::max(left, right);
    case Op::kLess:
      return left < right;
    case Op::kLessEqual:
      return left <= right;
    case Op::kEqual:
      return left == right;
    case Op::kNotEqual:
      return left != right;
    case Op::kGreaterEqual:
      return left >= right;
    case Op::kGreater:
      return left > right;
    default:
      return {};
  }
}

Expr number(std::int64_t value) { return {Op::kConstant, number_type(), {}, value}; }

Expr truth(bool value) { return {Op::kConstant, bool_type(), {}, value ? 1 : 0}; }

Expr unary(Op op, Expr operand, Place place) {
  TypePtr type = gives_truth(op) ? bool_type() : number_type();
  if (const Value folded = operand.is_constant() ? apply(op, operand.value()) : Value{}) {
    return {Op::kConstant, std::move(type), {}, *folded, place};
  }
  return {op, std::move(type), {std::move(operand)}, 0, place};
}

Expr binary(Op op, Expr left, Expr right, Place place) {
  TypePtr type = gives_truth(op) ? bool_type() : number_type();
  const bool known = left.is_constant() && right.is_constant();
  // An undefined result stays unfolded: it is an error only if it is ever evaluated.
  if (const Value folded = known ? apply(op, left.value(), right.value()) : Value{}) {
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

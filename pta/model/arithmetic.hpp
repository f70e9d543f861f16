#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "pta/model/expr.hpp"

namespace optempo {
namespace arithmetic {

using Value = std::optional<std::int64_t>;

inline Value product(std::int64_t left, std::int64_t right) {
  std::int64_t result = 0;
  return __builtin_mul_overflow(left, right, &result) ? Value{} : result;
}

inline Value power(std::int64_t base, std::int64_t exponent) {
  if (exponent < 0) return {};
  // Only 0, 1 and -1 survive 64 factors, and for them only the parity counts.
  if (exponent > 64) exponent = 64 + exponent % 2;
  Value result = 1;
  while (result && exponent-- > 0) result = product(*result, base);
  return result;
}

inline Value quotient(Op op, std::int64_t left, std::int64_t right) {
  if (right == 0 || (left == INT64_MIN && right == -1)) return {};
  return op == Op::kDivide ? left / right : left % right;
}

}  // namespace arithmetic

/// A unary or binary operator on numbers. Nothing if it overflows or is undefined.
[[gnu::always_inline]] inline std::optional<std::int64_t> apply(Op op, std::int64_t left,
                                                                std::int64_t right = 0) {
  using arithmetic::Value;
  std::int64_t result = 0;
  switch (op) {
    case Op::kNegate:
      return arithmetic::product(left, -1);
    case Op::kNot:
      return left == 0;
    case Op::kAdd:
      return __builtin_add_overflow(left, right, &result) ? Value{} : result;
    case Op::kSubtract:
      return __builtin_sub_overflow(left, right, &result) ? Value{} : result;
    case Op::kMultiply:
      return arithmetic::product(left, right);
    case Op::kDivide:
    case Op::kModulo:
      return arithmetic::quotient(op, left, right);
    case Op::kPower:
      return arithmetic::power(left, right);
    case Op::kShiftLeft:
      return right < 0 || right > 62 ? Value{}
                                     : arithmetic::product(left, std::int64_t{1} << right);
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

}  // namespace optempo

#include "pta/symbolic/ranges.hpp"

#include <algorithm>

#include "pta/model/arithmetic.hpp"

namespace optempo {
namespace {

Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

/// For an operator that is monotone in each operand, the extremes lie at the corners.
Range corner_range(Op op, Range left, Range right) {
  Range result{INT64_MAX, INT64_MIN};
  for (const std::int64_t a : {left.low, left.high}) {
    for (const std::int64_t b : {right.low, right.high}) {
      const std::optional<std::int64_t> value = apply(op, a, b);
      if (!value) return kInt64Range;
      result = hull(result, {*value, *value});
    }
  }
  return result;
}

/// The object that a chain of indices and fields starts from, if it is that simple.
const Object* root_object(const Expr& expr, const Network& network) {
  if (expr.op() == Op::kObject) return &network.objects[static_cast<ObjectId>(expr.value())];
  const bool is_part = expr.op() == Op::kIndex || expr.op() == Op::kField;
  return is_part ? root_object(expr.operand(0), network) : nullptr;
}

Range stored_range(const Expr& expr, const Network& network) {
  const Object* root = root_object(expr, network);
  if (root == nullptr || root->storage != Storage::kConstant) return expr.type().range;
  Range result{INT64_MAX, INT64_MIN};
  for (const CellId cell : possible_cells(expr, network)) {
    result = hull(result, {network.cells[cell].initial, network.cells[cell].initial});
  }
  return result.low <= result.high ? result : Range{};
}

}  // namespace

Range value_range(const Expr& expr, const Network& network) {
  const auto of = [&](std::size_t position) {
    return value_range(expr.operand(position), network);
  };
  switch (expr.op()) {
    case Op::kConstant:
      return {expr.value(), expr.value()};
    case Op::kObject:
    case Op::kIndex:
    case Op::kField:
      return stored_range(expr, network);
    case Op::kNegate:
      return corner_range(Op::kNegate, of(0), {});
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply:
    case Op::kMin:
    case Op::kMax:
      return corner_range(expr.op(), of(0), of(1));
    case Op::kDivide:
    case Op::kModulo: {
      const Range dividend = of(0);
      const Range divisor = of(1);
      if (divisor.low <= 0) return hull(dividend, corner_range(Op::kNegate, dividend, {}));
      if (expr.op() == Op::kDivide) return corner_range(Op::kDivide, dividend, divisor);
      return {dividend.low < 0 ? 1 - divisor.high : 0, divisor.high - 1};
    }
    case Op::kConditional:
      return hull(of(1), of(2));
    default:
      return expr.type().range;
  }
}

std::vector<CellId> possible_cells(const Expr& expr, const Network& network) {
  if (const std::optional<CellId> cell = network.fixed_cell(expr)) return {*cell};
  std::vector<CellId> cells;
  if (expr.op() == Op::kConditional) {
    cells = possible_cells(expr.operand(1), network);
    std::ranges::copy(possible_cells(expr.operand(2), network), std::back_inserter(cells));
    return cells;
  }
  if (expr.op() != Op::kField && expr.op() != Op::kIndex) {
    throw network.sources.error(expr.place(), "expected a clock or a channel by name");
  }
  const Type& whole = expr.operand(0).type();
  for (const CellId base : possible_cells(expr.operand(0), network)) {
    if (expr.op() == Op::kField) {
      cells.push_back(id_at<CellId>(index_of(base) + whole.fields[expr.value()].offset));
      continue;
    }
    const Range indices = value_range(expr.operand(1), network);
    for (auto index = std::max(indices.low, whole.range.low);
         index <= std::min(indices.high, whole.range.high); ++index) {
      cells.push_back(
          id_at<CellId>(index_of(base) + (index - whole.range.low) * expr.type().cells));
    }
  }
  return cells;
}

}  // namespace optempo

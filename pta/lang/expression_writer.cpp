#include "pta/lang/expression_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace optempo::lang {
namespace {

constexpr int kListLevel = 0;
constexpr int kStoreLevel = 1;
constexpr int kChoiceLevel = 2;
constexpr int kPrefixLevel = 15;
constexpr int kAtomLevel = 16;

struct Notation {
  Op op;
  std::string_view symbol;
  int level;
};

constexpr auto kNotations = std::to_array<Notation>({
    {Op::kSequence, ",", kListLevel},
    {Op::kAssign, "", kStoreLevel},
    {Op::kPay, "", kStoreLevel},
    {Op::kConditional, "?", kChoiceLevel},
    {Op::kOr, "||", 3},
    {Op::kAnd, "&&", 4},
    {Op::kBitOr, "|", 5},
    {Op::kBitXor, "^", 6},
    {Op::kBitAnd, "&", 7},
    {Op::kEqual, "==", 8},
    {Op::kNotEqual, "!=", 8},
    {Op::kLess, "<", 9},
    {Op::kLessEqual, "<=", 9},
    {Op::kGreaterEqual, ">=", 9},
    {Op::kGreater, ">", 9},
    {Op::kMin, "<?", 10},
    {Op::kMax, ">?", 10},
    {Op::kShiftLeft, "<<", 11},
    {Op::kShiftRight, ">>", 11},
    {Op::kAdd, "+", 12},
    {Op::kSubtract, "-", 12},
    {Op::kMultiply, "*", 13},
    {Op::kDivide, "/", 13},
    {Op::kModulo, "%", 13},
    {Op::kPower, "**", 14},
    {Op::kNegate, "-", kPrefixLevel},
    {Op::kNot, "!", kPrefixLevel},
});

Notation notation_of(Op op) {
  const auto* found = std::ranges::find(kNotations, op, &Notation::op);
  return found == kNotations.end() ? Notation{op, "", kAtomLevel} : *found;
}

int level_of(const Expr& expr) {
  if (expr.is_constant()) return expr.value() < 0 ? kPrefixLevel : kAtomLevel;
  return notation_of(expr.op()).level;
}

/// Whether the language has an operator such as `+=` for it.
bool has_compound_form(Op op) { return op != Op::kPower && op != Op::kMin && op != Op::kMax; }

}  // namespace

std::string write_number(std::int64_t value) {
  return value == INT64_MIN ? fmt::format("({} - 1)", value + 1) : fmt::to_string(value);
}

std::string ExpressionWriter::text(const Expr& expr) {
  std::string out;
  append(expr, kStoreLevel, out);
  return out;
}

std::string ExpressionWriter::operand_of(Op op, const Expr& expr) {
  std::string out;
  append(expr, notation_of(op).level + (expr.op() == op && op == Op::kAnd ? 0 : 1), out);
  return out;
}

std::string ExpressionWriter::update(const Expr& expr) {
  if (!expr) return "";
  if (expr.op() == Op::kPay && style_.drops_prices) {
    return effects_.of(expr.operand(0)).is_pure() ? "" : text(expr.operand(0));
  }
  if (expr.op() != Op::kSequence) return text(expr);
  std::string out;
  for (const Expr& step : expr.operands()) {
    const std::string written = update(step);
    if (!out.empty() && !written.empty()) out += ", ";
    out += written;
  }
  return out;
}

void ExpressionWriter::append(const Expr& expr, int level, std::string& out) {
  const bool loose = level_of(expr) < level;
  if (loose) out += '(';
  append_bare(expr, out);
  if (loose) out += ')';
}

void ExpressionWriter::append_bare(const Expr& expr, std::string& out) {
  const Notation notation = notation_of(expr.op());
  switch (expr.op()) {
    case Op::kConstant:
    case Op::kObject:
    case Op::kAtLocation:
      return append_name(expr, out);
    case Op::kCall:
      append_name(expr, out);
      out += '(';
      append_list(expr, ", ", kStoreLevel, out);
      out += ')';
      return;
    case Op::kIndex:
      append(expr.operand(0), kAtomLevel, out);
      out += '[' + text(expr.operand(1)) + ']';
      return;
    case Op::kField:
      append(expr.operand(0), kAtomLevel, out);
      out += '.' + expr.operand(0).type().fields[expr.value()].name;
      return;
    case Op::kNegate:
    case Op::kNot:
      out += notation.symbol;
      return append(expr.operand(0), kAtomLevel, out);
    case Op::kPostIncrement:
      append(expr.operand(0), kAtomLevel, out);
      out += expr.value() > 0 ? "++" : "--";
      return;
    case Op::kAnd:
    case Op::kOr:
      append_list(expr, fmt::format(" {} ", notation.symbol), notation.level + 1, out);
      // With its neutral operand, a lone one still gives 0 or 1.
      if (expr.operands().size() == 1) out += fmt::format(" {} ", notation.symbol);
      if (expr.operands().size() < 2) out += expr.op() == Op::kAnd ? "true" : "false";
      return;
    case Op::kConditional:
      out += operand_of(Op::kConditional, expr.operand(0)) + " ? " +
             operand_of(Op::kConditional, expr.operand(1)) + " : ";
      return append(expr.operand(2), kChoiceLevel, out);
    case Op::kAssign:
      return append_assignment(expr, out);
    case Op::kPay:
    case Op::kSequence: {
      const bool pays = expr.op() == Op::kPay && !style_.drops_prices;
      const std::string steps = pays ? "cost += " + text(expr.operand(0)) : update(expr);
      out += steps.empty() ? "0" : steps;
      return;
    }
    default:
      append(expr.operand(0), notation.level, out);
      out += fmt::format(" {} ", notation.symbol);
      return append(expr.operand(1), notation.level + 1, out);
  }
}

void ExpressionWriter::append_assignment(const Expr& expr, std::string& out) {
  const auto combine = static_cast<Op>(expr.value());
  append(expr.operand(0), kAtomLevel, out);
  if (has_compound_form(combine)) {
    out += fmt::format(" {}= {}", notation_of(combine).symbol, text(expr.operand(1)));
  } else {
    out += " = " + text(binary(combine, expr.operand(0), expr.operand(1)));
  }
}

void ExpressionWriter::append_list(const Expr& expr, std::string_view separator, int level,
                                   std::string& out) {
  for (const Expr& operand : expr.operands()) {
    if (&operand != &expr.operands().front()) out += separator;
    append(operand, level, out);
  }
}

void ExpressionWriter::append_name(const Expr& expr, std::string& out) const {
  const Spelling* spelling = style_.spelling;
  const auto qualify = [&](std::optional<ProcessId> owner) {
    if (!owner || !style_.qualified) return;
    out += spelling != nullptr ? spelling->processes[*owner] : network_.processes[*owner].name;
    out += '.';
  };
  if (expr.is_constant()) {
    const bool is_truth = expr.type().kind == Type::Kind::kBool;
    out += is_truth ? fmt::to_string(expr.value() != 0) : write_number(expr.value());
  } else if (expr.op() == Op::kObject) {
    const auto id = static_cast<ObjectId>(expr.value());
    qualify(network_.objects[id].owner);
    out += spelling != nullptr ? spelling->objects[id] : network_.objects[id].name;
  } else if (expr.op() == Op::kCall) {
    const auto id = static_cast<FunctionId>(expr.value());
    qualify(network_.functions[id].owner);
    out += spelling != nullptr ? spelling->functions[id] : network_.functions[id].name;
  } else {
    const auto process = static_cast<ProcessId>(expr.value());
    const auto location = static_cast<LocationId>(expr.operand(0).value());
    qualify(process);
    out += spelling != nullptr ? spelling->locations[process][location]
                               : network_.processes[process].locations[location].name;
  }
}

}  // namespace optempo::lang

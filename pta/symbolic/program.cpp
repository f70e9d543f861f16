#include "pta/symbolic/program.hpp"

namespace optempo {

using Kind = Instruction::Kind;

Program::Program(const Network& network, const Layout& layout)
    : network_(network), layout_(layout) {
  for (const Function& function : network.functions) {
    bodies_.add(statement(function.body, function));
  }
}

Code Program::add(Instruction instruction, const std::vector<Code>& list) {
  instruction.list_begin = static_cast<std::uint32_t>(lists_.size());
  lists_.insert(lists_.end(), list.begin(), list.end());
  instruction.list_end = static_cast<std::uint32_t>(lists_.size());
  return instructions_.add(instruction);
}

Code Program::constant(std::int64_t value, Place place) {
  return add({.value = value, .place = place});
}

Code Program::match(const BitField& field, Range range, std::int64_t value) {
  if (!range.contains(value)) return constant(0);
  return add({.kind = Kind::kMatch,
              .value = static_cast<std::int64_t>(field.bits(value)),
              .field = {.word = field.word, .mask = field.mask << field.shift}});
}

Code Program::load(const Expr& expr) {
  if (const std::optional<CellId> id = network_.fixed_cell(expr)) {
    const Cell& cell = network_.cells[*id];
    if (cell.kind == Cell::Kind::kConstant) return constant(cell.initial, expr.place());
    if (cell.kind == Cell::Kind::kVariable) {
      return add({.kind = Kind::kField, .field = layout_.of(*id), .place = expr.place()});
    }
  }
  return add({.kind = Kind::kLoad, .a = address(expr), .place = expr.place()});
}

Code Program::comparison(const Expr& expr) {
  const Expr& left = expr.operand(0);
  const Expr& right = expr.operand(1);
  Code same = Code::kNone;
  if (left.type().is_compound()) {
    same = add({.kind = Kind::kSame,
                .a = address(left),
                .b = address(right),
                .value = static_cast<std::int64_t>(left.type().cells)});
  } else if (const std::optional<CellId> cell = network_.fixed_cell(left);
             cell && right.is_constant() && network_.cells[*cell].kind == Cell::Kind::kVariable) {
    same = match(layout_.of(*cell), network_.cells[*cell].range, right.value());
  } else {
    return add({.kind = Kind::kOperator, .op = expr.op(), .a = value(left), .b = value(right)});
  }
  return expr.op() == Op::kEqual ? same : add({.kind = Kind::kOperator, .op = Op::kNot, .a = same});
}

// Neighbouring tests of one word become one, so that "every plane has landed" takes eight tests.
Code Program::conjunction(const Expr& expr) {
  std::vector<Code> parts;
  for (const Expr& operand : expr.operands()) {
    const Code code = value(operand);
    const Instruction& next = instructions_[code];
    if (!parts.empty() && next.kind == Kind::kMatch) {
      Instruction& last = instructions_[parts.back()];
      if (last.kind == Kind::kMatch && last.field.word == next.field.word &&
          (last.field.mask & next.field.mask) == 0) {
        last.field.mask |= next.field.mask;
        last.value |= next.value;
        continue;
      }
    }
    parts.push_back(code);
  }
  if (parts.size() == 1 && instructions_[parts[0]].kind == Kind::kMatch) return parts[0];
  return add({.kind = Kind::kAll}, parts);
}

Code Program::call(const Expr& expr) {
  const auto id = static_cast<FunctionId>(expr.value());
  const Function& function = network_.functions[id];
  std::vector<Code> arguments;
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const Object& parameter = network_.objects[function.parameters[i]];
    const bool by_address =
        parameter.storage == Storage::kReference || parameter.type->is_compound();
    arguments.push_back(by_address ? address(expr.operand(i)) : value(expr.operand(i)));
  }
  return add({.kind = Kind::kCall, .a = bodies_[id], .value = expr.value(), .place = expr.place()},
             arguments);
}

Code Program::payment(const Expr& expr) {
  const AffineCode amount = affine(expr.operand(0));
  std::vector<Code> terms;
  for (const AffineCode::Term& term : amount.terms) {
    terms.insert(terms.end(), {term.factor, term.clock});
  }
  return add({.kind = Kind::kPay, .a = amount.constant, .place = expr.place()}, terms);
}

Code Program::value(const Expr& expr) {
  if (!expr) return Code::kNone;
  std::vector<Code> parts;
  switch (expr.op()) {
    case Op::kConstant:
      return constant(expr.value(), expr.place());
    case Op::kObject:
    case Op::kIndex:
    case Op::kField:
    case Op::kAssign:
      return load(expr);
    case Op::kAtLocation:
      return match(layout_.of(static_cast<ProcessId>(expr.value())), kInt64Range,
                   expr.operand(0).value());
    case Op::kEqual:
    case Op::kNotEqual:
      return comparison(expr);
    case Op::kAnd:
      return conjunction(expr);
    case Op::kOr:
      for (const Expr& operand : expr.operands()) parts.push_back(value(operand));
      return add({.kind = Kind::kAny}, parts);
    case Op::kSequence:
      for (const Expr& step : expr.operands()) {
        parts.push_back(&step == &expr.operands().back() ? value(step) : effect(step));
      }
      return add({.kind = Kind::kSequence}, parts);
    case Op::kConditional:
      return add({.kind = Kind::kChoose,
                  .a = value(expr.operand(0)),
                  .b = value(expr.operand(1)),
                  .c = value(expr.operand(2)),
                  .place = expr.place()});
    case Op::kPostIncrement:
      return add({.kind = Kind::kPostIncrement,
                  .a = address(expr.operand(0)),
                  .value = expr.value(),
                  .place = expr.place()});
    case Op::kCall:
      return call(expr);
    case Op::kPay:
      return payment(expr);
    default:
      return add({.kind = Kind::kOperator,
                  .op = expr.op(),
                  .a = value(expr.operand(0)),
                  .b = expr.operands().size() > 1 ? value(expr.operand(1)) : Code::kNone,
                  .place = expr.place()});
  }
}

Code Program::effect(const Expr& expr) {
  if (!expr) return Code::kNone;
  if (expr.op() == Op::kAssign) return address(expr);
  if (expr.op() != Op::kSequence) return value(expr);
  std::vector<Code> steps;
  for (const Expr& step : expr.operands()) steps.push_back(effect(step));
  return add({.kind = Kind::kSequence}, steps);
}

Code Program::address(const Expr& expr) {
  if (!expr) return Code::kNone;
  if (const std::optional<CellId> cell = network_.fixed_cell(expr)) {
    return constant(static_cast<std::int64_t>(*cell));
  }
  switch (expr.op()) {
    case Op::kObject: {
      const Object& reference = network_.objects[static_cast<ObjectId>(expr.value())];
      return add(
          {.kind = Kind::kLoad, .a = constant(static_cast<std::int64_t>(reference.first_cell))});
    }
    case Op::kIndex:
      return add({.kind = Kind::kIndex,
                  .a = address(expr.operand(0)),
                  .b = value(expr.operand(1)),
                  .value = static_cast<std::int64_t>(expr.type().cells),
                  .range = expr.operand(0).type().range,
                  .place = expr.place()});
    case Op::kField: {
      const std::size_t offset = expr.operand(0).type().fields[expr.value()].offset;
      return add({.kind = Kind::kOperator,
                  .op = Op::kAdd,
                  .a = address(expr.operand(0)),
                  .b = constant(static_cast<std::int64_t>(offset))});
    }
    case Op::kConditional:
      return add({.kind = Kind::kChoose,
                  .a = value(expr.operand(0)),
                  .b = address(expr.operand(1)),
                  .c = address(expr.operand(2))});
    case Op::kAssign: {
      const bool whole = expr.type().is_compound();
      return add({.kind = whole ? Kind::kCopy : Kind::kStore,
                  .op = static_cast<Op>(expr.value()),
                  .a = address(expr.operand(0)),
                  .b = whole ? address(expr.operand(1)) : value(expr.operand(1)),
                  .value = static_cast<std::int64_t>(expr.type().cells),
                  .place = expr.place()});
    }
    case Op::kCall:
      // A function that returns an array or a struct gives the address of its result.
      return call(expr);
    default:
      throw network_.sources.error(expr.place(), "this does not name a variable");
  }
}

Code Program::statement(const Statement& statement, const Function& function) {
  std::vector<Code> body;
  for (const Statement& inner : statement.body) body.push_back(this->statement(inner, function));
  const Expr& expr = statement.expr;
  const auto first_cell = [&] { return static_cast<std::int64_t>(*network_.fixed_cell(expr)); };
  switch (statement.kind) {
    case Statement::Kind::kExpression:
      return expr ? effect(expr) : constant(0);
    case Statement::Kind::kBlock:
      return add({.kind = Kind::kSequence}, body);
    case Statement::Kind::kIf:
      return add({.kind = Kind::kChoose,
                  .a = value(expr),
                  .b = body[0],
                  .c = body.size() > 1 ? body[1] : constant(0)});
    case Statement::Kind::kWhile:
    case Statement::Kind::kDoWhile:
      return add({.kind = Kind::kLoop,
                  .a = expr ? value(expr) : constant(1),
                  .b = body[0],
                  .c = effect(statement.step),
                  .value = statement.kind == Statement::Kind::kDoWhile ? 1 : 0,
                  .place = statement.place});
    case Statement::Kind::kForEach:
      return add({.kind = Kind::kForEach,
                  .b = body[0],
                  .value = first_cell(),
                  .range = expr.type().range,
                  .place = statement.place});
    case Statement::Kind::kDeclare:
      return add({.kind = Kind::kDeclare,
                  .range = {first_cell(),
                            first_cell() + static_cast<std::int64_t>(expr.type().cells) - 1}});
    case Statement::Kind::kReturn: {
      const bool is_number = expr && function.result->is_number();
      const Code result =
          function.result_object
              ? address(assign(network_.name_of(*function.result_object), expr).at(statement.place))
              : value(expr);
      return add({.kind = Kind::kReturn,
                  .a = result,
                  .range = is_number ? function.result->range : kInt64Range,
                  .place = statement.place});
    }
    case Statement::Kind::kBreak:
      return add({.kind = Kind::kBreak});
    default:
      return add({.kind = Kind::kContinue});
  }
}

std::optional<Clock> Program::fixed_clock(const Expr& clock) const {
  if (!clock) return Clock::kZero;
  const std::optional<CellId> cell = network_.fixed_cell(clock);
  if (!cell) return {};
  return clock_at(static_cast<std::int64_t>(*cell));
}

Condition Program::condition(const Conjunction& conjunction) {
  Condition result;
  const Expr& test = conjunction.test;
  if (!test.is_constant() || test.value() == 0) result.test = value(test);
  for (const ClockCondition& part : conjunction.clock_conditions) {
    const std::optional<Clock> left = fixed_clock(part.left);
    const std::optional<Clock> right = fixed_clock(part.right);
    const bool known = part.limit.is_constant() &&
                       Range{-kMaxClockValue, kMaxClockValue}.contains(part.limit.value());
    if (!part.when && left && right && known) {
      result.fixed.push_back({*left, *right, Bound::make(part.limit.value(), part.strict)});
    } else {
      result.varying.push_back({value(part.when), address(part.left), address(part.right),
                                value(part.limit), part.strict});
    }
  }
  return result;
}

AffineCode Program::affine(const Expr& expr) {
  const LinearForm form = linear_form(expr, network_.sources);
  AffineCode result{{}, value(form.constant)};
  for (const LinearForm::Term& term : form.terms) {
    result.terms.push_back({value(term.factor), address(term.clock)});
  }
  return result;
}

}  // namespace optempo

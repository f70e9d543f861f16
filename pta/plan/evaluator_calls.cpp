// The part of Evaluator that runs functions and their statements.
#include <fmt/format.h>

#include "pta/plan/evaluator.hpp"

namespace optempo {

std::int64_t Evaluator::call(const Expr& expr) {
  count_step(expr.place());
  const Function& function = network_->functions[id_at<FunctionId>(expr.value())];
  // An argument may call this same function, so none is bound until all are known.
  std::vector<std::vector<std::int64_t>> arguments;
  for (const ObjectId parameter : function.parameters) {
    const Expr& argument = expr.operand(arguments.size());
    if (network_->objects[parameter].storage == Storage::kReference) {
      arguments.push_back({static_cast<std::int64_t>(cell_of(argument))});
    } else {
      arguments.push_back(values_of(argument));
    }
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    store_all(network_->objects[function.parameters[i]].first_cell, arguments[i], expr.place());
  }

  Frame frame{function};
  const bool has_result = function.result && function.result->kind != Type::Kind::kVoid;
  if (execute(function.body, frame) != Flow::kReturn && has_result) {
    throw network_->sources.error(
        function.place, fmt::format("'{}' ended without returning a value", function.name));
  }
  return frame.result;
}

Evaluator::Flow Evaluator::execute(const Statement& statement, Frame& frame) {
  using Kind = Statement::Kind;
  switch (statement.kind) {
    case Kind::kExpression:
      if (statement.expr) perform(statement.expr);
      break;
    case Kind::kBlock:
      for (const Statement& inner : statement.body) {
        if (const Flow flow = execute(inner, frame); flow != Flow::kNext) return flow;
      }
      break;
    case Kind::kIf:
      if (number_of(statement.expr) != 0) return execute(statement.body[0], frame);
      if (statement.body.size() > 1) return execute(statement.body[1], frame);
      break;
    case Kind::kWhile:
    case Kind::kDoWhile:
      return loop(statement, frame);
    case Kind::kForEach:
      return for_each(statement, frame);
    case Kind::kDeclare: {
      const std::size_t first = index_of(cell_of(statement.expr));
      for (std::size_t i = first; i < first + statement.expr.type().cells; ++i) {
        set_variable(id_at<CellId>(i), network_->cells[id_at<CellId>(i)].initial);
      }
      break;
    }
    case Kind::kReturn:
      if (statement.expr) give_result(statement, frame);
      return Flow::kReturn;
    case Kind::kBreak:
      return Flow::kBreak;
    case Kind::kContinue:
      return Flow::kContinue;
  }
  return Flow::kNext;
}

Evaluator::Flow Evaluator::loop(const Statement& statement, Frame& frame) {
  const auto goes_on = [&] { return !statement.expr || number_of(statement.expr) != 0; };
  for (bool again = statement.kind == Statement::Kind::kDoWhile || goes_on(); again;
       again = goes_on()) {
    count_step(statement.place);
    const Flow flow = execute(statement.body[0], frame);
    if (flow == Flow::kReturn) return flow;
    if (flow == Flow::kBreak) break;
    if (statement.step) perform(statement.step);
  }
  return Flow::kNext;
}

Evaluator::Flow Evaluator::for_each(const Statement& statement, Frame& frame) {
  const CellId cell = cell_of(statement.expr);
  const Range range = statement.expr.type().range;
  for (std::int64_t each = range.low; each <= range.high; ++each) {
    count_step(statement.place);
    set_variable(cell, each);
    const Flow flow = execute(statement.body[0], frame);
    if (flow == Flow::kReturn) return flow;
    if (flow == Flow::kBreak || each == range.high) break;
  }
  return Flow::kNext;
}

void Evaluator::give_result(const Statement& statement, Frame& frame) {
  const Function& function = frame.function;
  if (function.result_object) {
    store_all(network_->objects[*function.result_object].first_cell, values_of(statement.expr),
              statement.place);
  } else if (!function.result || !function.result->is_number()) {
    perform(statement.expr);
  } else {
    frame.result = number_of(statement.expr);
    const Range range = function.result->range;
    if (range.contains(frame.result)) return;
    throw network_->sources.error(
        statement.place, fmt::format("{} is out of range for the result of '{}', which is {} to {}",
                                     frame.result, function.name, range.low, range.high));
  }
}

void Evaluator::count_step(Place place) {
  if (++steps_ <= kMaxLoopSteps) return;
  throw network_->sources.error(
      place, fmt::format("this loop has not ended after {} steps", kMaxLoopSteps));
}

}  // namespace optempo

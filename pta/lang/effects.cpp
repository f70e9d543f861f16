#include "pta/lang/effects.hpp"

#include <algorithm>

namespace optempo::lang {

Effects EffectAnalysis::of(const Expr& expr) {
  Effects effects;
  effects.height = visit(expr, effects);
  return effects;
}

const Effects& EffectAnalysis::of(FunctionId function) {
  // A function calls only those before it, so in this order every callee is known.
  while (functions_.size() <= index_of(function)) {
    Effects effects;
    effects.height = visit(network_.functions[id_at<FunctionId>(functions_.size())].body, effects);
    functions_.add(std::move(effects));
  }
  return functions_[function];
}

int EffectAnalysis::visit(const Expr& expr, Effects& effects) {
  if (!expr) return 0;
  int height = 0;
  for (const Expr& operand : expr.operands()) height = std::max(height, visit(operand, effects));
  switch (expr.op()) {
    case Op::kObject: {
      const Storage storage = network_.objects[static_cast<ObjectId>(expr.value())].storage;
      effects.reads_state |= storage == Storage::kState || storage == Storage::kMeta;
      effects.uses_locals |= storage == Storage::kLocal || storage == Storage::kReference;
      break;
    }
    case Op::kAtLocation:
      effects.reads_state = true;
      break;
    case Op::kAssign:
    case Op::kPostIncrement:
      note_write(expr.operand(0), effects);
      break;
    case Op::kPay:
      effects.writes_state = true;
      break;
    case Op::kCall:
      height = std::max(height, visit_call(expr, effects));
      break;
    default:
      break;
  }
  return height + 1;
}

int EffectAnalysis::visit(const Statement& statement, Effects& effects) {
  int height = std::max(visit(statement.expr, effects), visit(statement.step, effects));
  for (const Statement& inner : statement.body) height = std::max(height, visit(inner, effects));
  return height + 1;
}

int EffectAnalysis::visit_call(const Expr& call, Effects& effects) {
  const auto id = static_cast<FunctionId>(call.value());
  const Effects& callee = of(id);
  effects.reads_state |= callee.reads_state;
  effects.writes_state |= callee.writes_state;
  const std::vector<ObjectId>& parameters = network_.functions[id].parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (callee.written_references.contains(parameters[i])) note_write(call.operand(i), effects);
  }
  return callee.height;
}

void EffectAnalysis::note_write(const Expr& target, Effects& effects) const {
  if (target.op() == Op::kObject) {
    const auto id = static_cast<ObjectId>(target.value());
    const Storage storage = network_.objects[id].storage;
    if (storage == Storage::kReference) {
      effects.written_references.insert(id);
    } else if (storage != Storage::kLocal) {
      effects.writes_state = true;
    }
  } else if (target.op() == Op::kConditional) {
    note_write(target.operand(1), effects);
    note_write(target.operand(2), effects);
  } else if (target.op() == Op::kSequence) {
    note_write(target.operands().back(), effects);
  } else if (target.op() != Op::kCall && !target.operands().empty()) {
    note_write(target.operand(0), effects);
  }
}

}  // namespace optempo::lang

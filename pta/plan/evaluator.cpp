#include "pta/plan/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pta/model/arithmetic.hpp"

namespace optempo {
namespace {

CellId cell_after(CellId first, std::size_t offset) {
  return id_at<CellId>(index_of(first) + offset);
}

Fraction initial_zero_time(const Network& network, ClockId clock) {
  return Fraction{-network.cells[network.clocks[clock]].initial};
}

std::string_view arithmetic_fault(Op op, std::int64_t right) {
  if ((op == Op::kDivide || op == Op::kModulo) && right == 0) return "division by zero";
  if ((op == Op::kShiftLeft || op == Op::kShiftRight) && right < 0) return "negative shift count";
  if (op == Op::kPower && right < 0) return "negative exponent";
  return "overflow: the result does not fit in 64 bits";
}

}  // namespace

std::int64_t Evaluator::value(const Expr& expr) {
  steps_ = 0;
  return number_of(expr);
}

std::vector<std::int64_t> Evaluator::values(const Expr& expr) {
  steps_ = 0;
  return values_of(expr);
}

Fraction Evaluator::amount(const Expr& expr) {
  steps_ = 0;
  return amount_of(expr);
}

ChannelId Evaluator::channel(const Expr& expr) {
  steps_ = 0;
  return id_at<ChannelId>(network_->cells[cell_of(expr)].number);
}

Fraction Evaluator::update(const Expr& expr) {
  steps_ = 0;
  paid_ = Fraction{};
  if (expr) perform(expr);
  return paid_;
}

Fraction Evaluator::take(ProcessId process, EdgeId edge) {
  const Process& mover = network_->processes[process];
  const Edge& taken = mover.edges[edge];
  set_location(process, taken.target);
  const Fraction price = update(taken.update);
  if (price >= Fraction{}) return price;
  throw network_->sources.error(
      taken.update.place().source != 0 ? taken.update.place() : taken.place,
      fmt::format("negative price {} on the edge of {} from {} to {}", price.text(), mover.name,
                  mover.locations[taken.source].name, mover.locations[taken.target].name));
}

Fraction Evaluator::finish_step() {
  const Fraction price = update(network_->after_update);
  if (price >= Fraction{}) return price;
  throw network_->sources.error(network_->after_update.place(),
                                fmt::format("negative price {} in after_update", price.text()));
}

std::int64_t Evaluator::rate(ProcessId process) {
  const Process& owner = network_->processes[process];
  const Location& here = owner.locations[location(process)];
  const std::int64_t result = here.rate ? value(here.rate) : 0;
  if (result >= 0) return result;
  throw network_->sources.error(
      here.rate.place(), fmt::format("negative rate {} in {}.{}", result, owner.name, here.name));
}

LocationId Evaluator::location(ProcessId process) const {
  return index_of(process) < locations_.size() ? locations_[process]
                                               : network_->processes[process].initial;
}

std::int64_t Evaluator::variable(CellId cell) const {
  return index_of(cell) < variables_.size() ? variables_[cell] : network_->cells[cell].initial;
}

Fraction Evaluator::clock(ClockId clock) const {
  const bool written = index_of(clock) < zero_times_.size();
  return now_ - (written ? zero_times_[clock] : initial_zero_time(*network_, clock));
}

void Evaluator::set_location(ProcessId process, LocationId location) {
  while (locations_.size() <= index_of(process)) {
    locations_.add(network_->processes[id_at<ProcessId>(locations_.size())].initial);
  }
  locations_[process] = location;
}

void Evaluator::set_variable(CellId cell, std::int64_t value) {
  while (variables_.size() <= index_of(cell)) {
    variables_.add(network_->cells[id_at<CellId>(variables_.size())].initial);
  }
  variables_[cell] = value;
}

void Evaluator::set_clock(ClockId clock, Fraction value) {
  while (zero_times_.size() <= index_of(clock)) {
    zero_times_.add(initial_zero_time(*network_, id_at<ClockId>(zero_times_.size())));
  }
  zero_times_[clock] = now_ - value;
}

bool Evaluator::same_state(const Evaluator& other) const {
  for (const ProcessId id : network_->processes.ids()) {
    if (location(id) != other.location(id)) return false;
  }
  for (const ClockId id : network_->clocks.ids()) {
    if (clock(id) != other.clock(id)) return false;
  }
  const auto& written = variables_.size() > other.variables_.size() ? variables_ : other.variables_;
  for (const CellId id : written.ids()) {
    if (variable(id) != other.variable(id) && network_->cells[id].kind != Cell::Kind::kLocal) {
      return false;
    }
  }
  return true;
}

std::int64_t Evaluator::number_of(const Expr& expr) {
  const auto is_true = [this](const Expr& operand) { return number_of(operand) != 0; };
  switch (expr.op()) {
    case Op::kConstant:
      return expr.value();
    case Op::kObject:
    case Op::kIndex:
    case Op::kField:
    case Op::kAssign:
      if (expr.type().kind == Type::Kind::kClock) {
        throw network_->sources.error(expr.place(), "a clock cannot be used as a whole number");
      }
      return variable(cell_of(expr));
    case Op::kAtLocation:
      return location(id_at<ProcessId>(expr.value())) == id_at<LocationId>(expr.operand(0).value());
    case Op::kAnd:
      return std::ranges::all_of(expr.operands(), is_true);
    case Op::kOr:
      return std::ranges::any_of(expr.operands(), is_true);
    case Op::kConditional:
      return number_of(branch_of(expr));
    case Op::kPostIncrement: {
      const CellId cell = cell_of(expr.operand(0));
      const std::int64_t old = variable(cell);
      store(cell, arithmetic(Op::kAdd, old, expr.value(), expr.place()), expr.place());
      return old;
    }
    case Op::kCall:
      return call(expr);
    case Op::kSequence:
      return number_of(last_of(expr));
    case Op::kPay:
      perform(expr);
      return 0;
    default:
      return operation(expr);
  }
}

std::int64_t Evaluator::operation(const Expr& expr) {
  const Op op = expr.op();
  const Expr& first = expr.operand(0);
  if (expr.operands().size() == 1) return arithmetic(op, number_of(first), 0, expr.place());
  const Expr& second = expr.operand(1);
  if (first.type().is_compound()) {
    const std::vector<std::int64_t> left = values_of(first);
    return (left == values_of(second)) == (op == Op::kEqual);
  }
  if (expr.has_clock() && op >= Op::kLess && op <= Op::kGreater) {
    const Fraction left = amount_of(first);
    const std::strong_ordering order = left <=> amount_of(second);
    return arithmetic(op, std::is_gt(order), std::is_lt(order), expr.place());
  }
  const std::int64_t left = number_of(first);
  return arithmetic(op, left, number_of(second), expr.place());
}

std::int64_t Evaluator::arithmetic(Op op, std::int64_t left, std::int64_t right,
                                   Place place) const {
  if (const std::optional<std::int64_t> result = apply(op, left, right)) return *result;
  throw network_->sources.error(place, arithmetic_fault(op, right));
}

Fraction Evaluator::amount_of(const Expr& expr) {
  if (!expr.has_clock()) return Fraction{number_of(expr)};
  const Op op = expr.op();
  if (op == Op::kConditional) return amount_of(branch_of(expr));
  if (expr.type().kind == Type::Kind::kClock) {
    return clock(id_at<ClockId>(network_->cells[cell_of(expr)].number));
  }
  if (op == Op::kNegate) return Fraction{} - amount_of(expr.operand(0));
  if (op != Op::kAdd && op != Op::kSubtract && op != Op::kMultiply) {
    return Fraction{number_of(expr)};
  }
  const Fraction left = amount_of(expr.operand(0));
  const Fraction right = amount_of(expr.operand(1));
  if (op == Op::kMultiply) return left * right;
  return op == Op::kAdd ? left + right : left - right;
}

std::vector<std::int64_t> Evaluator::values_of(const Expr& expr) {
  if (!expr.type().is_compound()) return {number_of(expr)};
  const CellId first = cell_of(expr);
  std::vector<std::int64_t> result(expr.type().cells);
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = variable(cell_after(first, i));
  return result;
}

CellId Evaluator::cell_of(const Expr& expr) {
  switch (expr.op()) {
    case Op::kObject: {
      const Object& object = network_->objects[id_at<ObjectId>(expr.value())];
      if (object.storage != Storage::kReference) return object.first_cell;
      return id_at<CellId>(variable(object.first_cell));
    }
    case Op::kIndex:
      return element_of(expr);
    case Op::kField:
      return cell_after(cell_of(expr.operand(0)),
                        expr.operand(0).type().fields[expr.value()].offset);
    case Op::kConditional:
      return cell_of(branch_of(expr));
    case Op::kAssign:
      return assignment(expr);
    case Op::kSequence:
      return cell_of(last_of(expr));
    case Op::kCall:
      if (const auto result = network_->functions[id_at<FunctionId>(expr.value())].result_object) {
        call(expr);
        return network_->objects[*result].first_cell;
      }
      [[fallthrough]];
    default:
      throw network_->sources.error(expr.place(), "this does not name a variable");
  }
}

CellId Evaluator::element_of(const Expr& expr) {
  const Type& array = expr.operand(0).type();
  const CellId first = cell_of(expr.operand(0));
  const std::int64_t index = number_of(expr.operand(1));
  if (array.range.contains(index)) {
    return cell_after(first, (index - array.range.low) * array.element->cells);
  }
  throw network_->sources.error(
      expr.place(), fmt::format("index {} is out of range for '{}', whose indices are {} to {}",
                                index, network_->objects[network_->cells[first].object].name,
                                array.range.low, array.range.high));
}

CellId Evaluator::assignment(const Expr& expr) {
  const CellId target = cell_of(expr.operand(0));
  const Expr& source = expr.operand(1);
  const Cell& cell = network_->cells[target];
  if (source.type().is_compound()) {
    store_all(target, values_of(source), expr.place());
  } else if (cell.kind == Cell::Kind::kClock) {
    const Fraction time = amount_of(source);
    if (time < Fraction{}) {
      throw network_->sources.error(expr.place(),
                                    fmt::format("clock '{}' is set to the negative value {}",
                                                network_->cell_name(target), time.text()));
    }
    set_clock(id_at<ClockId>(cell.number), time);
  } else {
    std::int64_t result = number_of(source);
    if (const auto combine = static_cast<Op>(expr.value()); combine != Op::kAssign) {
      result = arithmetic(combine, variable(target), result, expr.place());
    }
    store(target, result, expr.place());
  }
  return target;
}

void Evaluator::perform(const Expr& expr) {
  if (expr.op() == Op::kSequence) {
    for (const Expr& step : expr.operands()) perform(step);
  } else if (expr.op() == Op::kConditional) {
    perform(branch_of(expr));
  } else if (expr.op() == Op::kPay) {
    // Taken first, since a function within the amount may pay too.
    const Fraction price = amount_of(expr.operand(0));
    paid_ = paid_ + price;
  } else if (expr.type().is_number() || expr.type().kind == Type::Kind::kVoid) {
    number_of(expr);
  } else {
    cell_of(expr);
  }
}

const Expr& Evaluator::last_of(const Expr& sequence) {
  const std::vector<Expr>& steps = sequence.operands();
  if (steps.empty()) throw network_->sources.error(sequence.place(), "this has no value");
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) perform(steps[i]);
  return steps.back();
}

const Expr& Evaluator::branch_of(const Expr& conditional) {
  return conditional.operand(number_of(conditional.operand(0)) != 0 ? 1 : 2);
}

void Evaluator::store(CellId cell, std::int64_t value, Place place) {
  const Range range = network_->cells[cell].range;
  if (!range.contains(value)) {
    throw network_->sources.error(
        place, fmt::format("{} is out of range for '{}', which holds {} to {}", value,
                           network_->cell_name(cell), range.low, range.high));
  }
  set_variable(cell, value);
}

void Evaluator::store_all(CellId first, const std::vector<std::int64_t>& values, Place place) {
  for (std::size_t i = 0; i < values.size(); ++i) store(cell_after(first, i), values[i], place);
}

}  // namespace optempo

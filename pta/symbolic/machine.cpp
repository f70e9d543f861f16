#include "pta/symbolic/machine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pta/model/arithmetic.hpp"

namespace optempo {

using Kind = Instruction::Kind;

Machine::Machine(const Program& program) : program_(program), network_(program.network()) {
  memory_.reserve(network_.cells.size());
  for (const Cell& cell : network_.cells) memory_.push_back(cell.initial);
}

void Machine::fail(Place place, std::string_view message) const {
  throw network_.sources.error(place, message);
}

void Machine::update(Code code, Word* state, Effects& effects) {
  if (code == Code::kNone) return;
  begin(state, &effects);
  prices_before_ = effects.prices.size();
  run(code);
}

Cost Machine::evaluate(const AffineCode& code, const Word* state, std::vector<ClockRate>& rates) {
  for (const AffineCode::Term& term : code.terms) {
    const Cost factor{evaluate(term.factor, state)};
    if (factor != Cost{}) rates.push_back({program_.clock_at(run(term.clock)), factor});
  }
  return Cost{evaluate(code.constant, state)};
}

Constraint Machine::constraint(const Condition::Varying& part, const Word* state) {
  const std::int64_t limit = evaluate(part.limit, state);
  if (limit > kMaxClockValue || limit < -kMaxClockValue) {
    fail(program_[part.limit].place,
         fmt::format("a clock is compared with a number beyond {}, the limit; use a coarser "
                     "time unit",
                     kMaxClockValue));
  }
  const auto clock = [&](Code code) {
    return code == Code::kNone ? Clock::kZero : program_.clock_at(run(code));
  };
  const Clock left = clock(part.left);
  const Clock right = clock(part.right);
  if (left == right) return {Clock::kZero, Clock::kZero, Bound::make(limit, part.strict)};
  return {left, right, Bound::make(limit, part.strict)};
}

std::int64_t Machine::load(std::int64_t address) const {
  const auto cell = static_cast<CellId>(address);
  if (network_.cells[cell].kind != Cell::Kind::kVariable) return memory_[address];
  return program_.layout().of(cell).get(state_);
}

void Machine::reset_clock(Clock clock, std::int64_t value, Place place) {
  if (value < 0 || value > kMaxClockValue) {
    fail(place, fmt::format("a clock is set to {}, outside 0 to {}", value, kMaxClockValue));
  }
  for (Effects::Reset& reset : effects_->resets) {
    if (reset.clock != clock) continue;
    reset.value = value;
    return;
  }
  effects_->resets.push_back({clock, value});
}

void Machine::store(std::int64_t address, std::int64_t value, Place place) {
  const auto id = static_cast<CellId>(address);
  const Cell& cell = network_.cells[id];
  if (cell.kind == Cell::Kind::kClock) return reset_clock(program_.clock_at(address), value, place);
  if (!cell.range.contains(value)) {
    fail(place, fmt::format("{} is out of range for '{}', which holds {} to {}", value,
                            network_.cell_name(id), cell.range.low, cell.range.high));
  }
  if (cell.kind != Cell::Kind::kVariable) {
    memory_[address] = value;
    return;
  }
  program_.layout().of(id).set(state_, value);
  if (id == network_.remaining) effects_->set_remaining = true;
}

std::int64_t Machine::index(const Instruction& instruction) {
  const std::int64_t base = run(instruction.a);
  const std::int64_t position = run(instruction.b);
  const Range& range = instruction.range;
  if (!range.contains(position)) {
    const Object& array = network_.objects[network_.cells[static_cast<CellId>(base)].object];
    fail(instruction.place, fmt::format("index {} is out of range for '{}', which has {} to {}",
                                        position, array.name, range.low, range.high));
  }
  return base + (position - range.low) * instruction.value;
}

[[gnu::always_inline]] inline std::int64_t Machine::operate(Op op, std::int64_t left,
                                                            std::int64_t right, Place place) const {
  const std::optional<std::int64_t> result = apply(op, left, right);
  if (!result) fail_operator(op, right, place);
  return *result;
}

void Machine::fail_operator(Op op, std::int64_t right, Place place) const {
  if (op == Op::kDivide || op == Op::kModulo) {
    if (right == 0) fail(place, "division by zero");
  } else if (right < 0 && (op == Op::kShiftLeft || op == Op::kShiftRight || op == Op::kPower)) {
    fail(place, fmt::format("a shift count or an exponent is negative: {}", right));
  }
  fail(place, "overflow: the result does not fit in 64 bits");
}

std::int64_t Machine::call(const Instruction& instruction) {
  const Function& function = network_.functions[static_cast<FunctionId>(instruction.value)];
  const std::span<const Code> given = program_.list(instruction);
  count_step(instruction.place);
  // An argument may call the same function, so none is bound until all are known.
  const std::size_t first = arguments_.size();
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Object& parameter = network_.objects[function.parameters[i]];
    const std::int64_t argument = run(given[i]);
    if (parameter.storage == Storage::kReference || !parameter.type->is_compound()) {
      arguments_.push_back(argument);
      continue;
    }
    for (std::size_t k = 0; k < parameter.type->cells; ++k) {
      arguments_.push_back(load(argument + static_cast<std::int64_t>(k)));
    }
  }
  std::size_t next = first;
  for (const ObjectId id : function.parameters) {
    const Object& parameter = network_.objects[id];
    const std::size_t cells = parameter.storage == Storage::kReference ? 1 : parameter.type->cells;
    for (std::size_t k = 0; k < cells; ++k) {
      store(static_cast<std::int64_t>(index_of(parameter.first_cell) + k), arguments_[next++],
            instruction.place);
    }
  }
  arguments_.resize(first);
  run(instruction.a);
  if (jump_ != Jump::kReturn && function.result->kind != Type::Kind::kVoid) {
    fail(function.place, fmt::format("'{}' ends without returning a value", function.name));
  }
  jump_ = Jump::kNone;
  return result_;
}

void Machine::pay(const Instruction& instruction) {
  Cost constant{run(instruction.a)};
  const std::span<const Code> terms = program_.list(instruction);
  for (std::size_t i = 0; i < terms.size(); i += 2) {
    const Cost factor{run(terms[i])};
    if (factor == Cost{}) continue;
    const Clock clock = program_.clock_at(run(terms[i + 1]));
    const auto reset = std::ranges::find(effects_->resets, clock, &Effects::Reset::clock);
    if (reset == effects_->resets.end()) {
      effects_->rates.push_back({clock, factor});
    } else {
      constant += factor * reset->value;
    }
  }
  if (effects_->prices.size() == prices_before_) {
    effects_->prices.push_back({Cost{}, 0, instruction.place});
  }
  effects_->prices.back().constant += constant;
  effects_->prices.back().rates_end = effects_->rates.size();
}

void Machine::count_step(Place place) {
  if (--steps_left_ >= 0) return;
  fail(place, fmt::format("still running after {} steps; is this an endless loop?", kMaxLoopSteps));
}

bool Machine::go_round(const Instruction& loop) {
  count_step(loop.place);
  run(loop.b);
  const bool again = jump_ == Jump::kNone || jump_ == Jump::kContinue;
  if (jump_ != Jump::kReturn) jump_ = Jump::kNone;
  return again;
}

std::int64_t Machine::run_inner(const Instruction& instruction) {
  switch (instruction.kind) {
    case Kind::kMatch:
      return (state_[instruction.field.word] & instruction.field.mask) ==
             static_cast<Word>(instruction.value);
    case Kind::kLoad:
      return load(run(instruction.a));
    case Kind::kIndex:
      return index(instruction);
    case Kind::kOperator: {
      const std::int64_t left = run(instruction.a);
      const std::int64_t right = instruction.b == Code::kNone ? 0 : run(instruction.b);
      return operate(instruction.op, left, right, instruction.place);
    }
    case Kind::kAll:
      for (const Code part : program_.list(instruction)) {
        if (run(part) == 0) return 0;
      }
      return 1;
    case Kind::kAny:
      for (const Code part : program_.list(instruction)) {
        if (run(part) != 0) return 1;
      }
      return 0;
    case Kind::kChoose:
      return run(run(instruction.a) != 0 ? instruction.b : instruction.c);
    case Kind::kStore: {
      const std::int64_t address = run(instruction.a);
      std::int64_t value = run(instruction.b);
      if (instruction.op != Op::kAssign) {
        value = operate(instruction.op, load(address), value, instruction.place);
      }
      store(address, value, instruction.place);
      return address;
    }
    case Kind::kSequence: {
      std::int64_t last = 0;
      for (const Code step : program_.list(instruction)) {
        last = run(step);
        if (jump_ != Jump::kNone) break;
      }
      return last;
    }
    case Kind::kCall:
      return call(instruction);
    case Kind::kPay:
      pay(instruction);
      return 0;
    default:
      return run_statement(instruction);
  }
}

std::int64_t Machine::run_statement(const Instruction& instruction) {
  const Range& range = instruction.range;
  switch (instruction.kind) {
    case Kind::kPostIncrement: {
      const std::int64_t address = run(instruction.a);
      const std::int64_t old = load(address);
      store(address, operate(Op::kAdd, old, instruction.value, instruction.place),
            instruction.place);
      return old;
    }
    case Kind::kCopy:
    case Kind::kSame: {
      const std::int64_t left = run(instruction.a);
      const std::int64_t right = run(instruction.b);
      for (std::int64_t k = 0; k < instruction.value; ++k) {
        if (instruction.kind == Kind::kCopy) {
          store(left + k, load(right + k), instruction.place);
        } else if (load(left + k) != load(right + k)) {
          return 0;
        }
      }
      return instruction.kind == Kind::kCopy ? left : 1;
    }
    case Kind::kLoop:
      for (bool untested = instruction.value == 1;
           (untested || run(instruction.a) != 0) && go_round(instruction); untested = false) {
        if (instruction.c != Code::kNone) run(instruction.c);
      }
      return 0;
    case Kind::kForEach:
      for (std::int64_t value = range.low; value <= range.high; ++value) {
        memory_[instruction.value] = value;
        if (!go_round(instruction)) break;
      }
      return 0;
    case Kind::kDeclare:
      for (std::int64_t cell = range.low; cell <= range.high; ++cell) {
        memory_[cell] = network_.cells[static_cast<CellId>(cell)].initial;
      }
      return 0;
    case Kind::kReturn:
      result_ = instruction.a == Code::kNone ? 0 : run(instruction.a);
      if (!range.contains(result_)) {
        fail(instruction.place, fmt::format("the result {} is out of range: it must be {} to {}",
                                            result_, range.low, range.high));
      }
      jump_ = Jump::kReturn;
      return 0;
    default:
      jump_ = instruction.kind == Kind::kBreak ? Jump::kBreak : Jump::kContinue;
      return 0;
  }
}

}  // namespace optempo

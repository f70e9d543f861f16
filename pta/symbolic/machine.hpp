#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "pta/symbolic/program.hpp"

namespace optempo {

/// `rate * clock`.
struct ClockRate {
  Clock clock;
  Cost rate;
};

/// What a step's updates do besides changing variables.
struct Effects {
  struct Reset {
    Clock clock;
    std::int64_t value;
  };
  /// One edge's price: `constant` and the `rates` up to `rates_end`, on the clocks before the step.
  struct Price {
    Cost constant;
    std::size_t rates_end;
    Place place;
  };

  /// At most one for each clock.
  std::vector<Reset> resets;
  std::vector<Price> prices;
  std::vector<ClockRate> rates;
  bool set_remaining = false;

  void clear() {
    resets.clear();
    prices.clear();
    rates.clear();
    set_remaining = false;
  }
};

/// Runs a Program on packed states, and throws InputError where the model breaks a rule of the
/// language. It holds the functions' locals, so each thread needs its own.
class Machine {
 public:
  explicit Machine(const Program& program);

  /// For code without side effects.
  std::int64_t evaluate(Code code, const Word* state) {
    begin(const_cast<Word*>(state), nullptr);
    return run(code);
  }
  /// Code::kNone holds.
  bool holds(Code code, const Word* state) {
    return code == Code::kNone || evaluate(code, state) != 0;
  }
  /// Runs one edge's update, and adds to `effects`.
  void update(Code code, Word* state, Effects& effects);
  /// Returns the constant part, and adds the rest to `rates`.
  Cost evaluate(const AffineCode& code, const Word* state, std::vector<ClockRate>& rates);

  /// Calls `accept` with each of the condition's clock constraints, until it returns false.
  template <class Accept>
  bool all_constraints(const Condition& condition, const Word* state, Accept&& accept) {
    for (const Condition::Varying& part : condition.varying) {
      if (holds(part.when, state) && !accept(constraint(part, state))) return false;
    }
    for (const Constraint& part : condition.fixed) {
      if (!accept(part)) return false;
    }
    return true;
  }

 private:
  enum class Jump : std::uint8_t { kNone, kBreak, kContinue, kReturn };

  void begin(Word* state, Effects* effects) {
    state_ = state;
    effects_ = effects;
    steps_left_ = kMaxLoopSteps;
  }
  /// The leaves are inlined, since half of all nodes are leaves.
  std::int64_t run(Code code) {
    const Instruction& instruction = program_[code];
    if (instruction.kind == Instruction::Kind::kConstant) return instruction.value;
    if (instruction.kind == Instruction::Kind::kField) return instruction.field.get(state_);
    return run_inner(instruction);
  }
  std::int64_t run_inner(const Instruction& instruction);
  std::int64_t run_statement(const Instruction& instruction);

  Constraint constraint(const Condition::Varying& part, const Word* state);
  std::int64_t load(std::int64_t address) const;
  void store(std::int64_t address, std::int64_t value, Place place);
  void reset_clock(Clock clock, std::int64_t value, Place place);
  std::int64_t index(const Instruction& instruction);
  std::int64_t operate(Op op, std::int64_t left, std::int64_t right, Place place) const;
  std::int64_t call(const Instruction& instruction);
  void pay(const Instruction& instruction);
  /// Runs a loop's body once, and says whether to go on.
  bool go_round(const Instruction& loop);
  void count_step(Place place);
  [[noreturn]] void fail_operator(Op op, std::int64_t right, Place place) const;
  [[noreturn]] void fail(Place place, std::string_view message) const;

  const Program& program_;
  const Network& network_;
  /// The constants and the functions' locals, by cell.
  std::vector<std::int64_t> memory_;
  std::vector<std::int64_t> arguments_;
  Word* state_ = nullptr;
  Effects* effects_ = nullptr;
  std::size_t prices_before_ = 0;
  std::int64_t steps_left_ = 0;
  Jump jump_ = Jump::kNone;
  std::int64_t result_ = 0;
};

}  // namespace optempo

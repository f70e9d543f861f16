#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pta/model/clock_forms.hpp"
#include "pta/model/network.hpp"
#include "pta/symbolic/layout.hpp"
#include "pta/zone/priced_zone.hpp"

namespace optempo {

/// An expression or statement in a Program.
enum class Code : std::uint32_t { kNone = UINT32_MAX };

/// A node of a compiled tree. Addresses are cell numbers.
struct Instruction {
  enum class Kind : std::uint8_t {
    kConstant,       ///< `value`
    kField,          ///< `field`
    kMatch,          ///< whether the bits of `field.mask` in `field.word` equal `value`
    kLoad,           ///< the cell at address a
    kIndex,          ///< address a, plus `value` cells for each step of index b within `range`
    kOperator,       ///< `op` on a and b
    kAll,            ///< `list`, until one is false
    kAny,            ///< `list`, until one is true
    kChoose,         ///< b if a, else c
    kStore,          ///< b, combined by `op`, to address a; gives the address
    kPostIncrement,  ///< adds `value` at address a; gives the old value
    kCopy,           ///< `value` cells from address b to address a; gives address a
    kSame,           ///< whether the `value` cells at addresses a and b are equal
    kCall,           ///< `list` as the arguments of function `value`, whose body is a
    kSequence,       ///< `list`, until one jumps
    kPay,            ///< a, and the factors and clock addresses that alternate in `list`
    kLoop,           ///< while a: b, then c. If `value` is 1, the first round is not tested
    kForEach,        ///< b, for each value in `range` of the cell `value`
    kDeclare,        ///< initialises the cells in `range`
    kReturn,         ///< a, which must be within `range`
    kBreak,
    kContinue,
  };

  Kind kind = Kind::kConstant;
  Op op = Op::kAssign;
  Code a = Code::kNone;
  Code b = Code::kNone;
  Code c = Code::kNone;
  std::int64_t value = 0;
  BitField field;
  Range range;
  std::uint32_t list_begin = 0;
  std::uint32_t list_end = 0;
  Place place;
};

/// A conjunction, with the constraints that never change worked out.
struct Condition {
  /// `left` and `right` give addresses. All but `limit` may be Code::kNone.
  struct Varying {
    Code when;
    Code left;
    Code right;
    Code limit;
    bool strict;
  };
  Code test = Code::kNone;
  std::vector<Constraint> fixed;
  std::vector<Varying> varying;
};

/// A compiled expression that is linear in the clocks.
struct AffineCode {
  struct Term {
    Code factor;
    Code clock;
  };
  std::vector<Term> terms;
  Code constant = Code::kNone;
};

/// A network's expressions, compiled for its packed states. A Machine runs them.
class Program {
 public:
  Program(const Network& network, const Layout& layout);

  /// An absent expression gives Code::kNone, here and in `effect`.
  Code value(const Expr& expr);
  /// For an expression whose value is not used.
  Code effect(const Expr& expr);
  Code address(const Expr& expr);
  Condition condition(const Conjunction& conjunction);
  AffineCode affine(const Expr& expr);

  const Network& network() const { return network_; }
  const Layout& layout() const { return layout_; }
  const Instruction& operator[](Code code) const { return instructions_[code]; }
  std::span<const Code> list(const Instruction& instruction) const {
    return {lists_.data() + instruction.list_begin, lists_.data() + instruction.list_end};
  }
  Clock clock_at(std::int64_t address) const {
    return clock_of(static_cast<ClockId>(network_.cells[static_cast<CellId>(address)].number));
  }

 private:
  Code add(Instruction instruction, const std::vector<Code>& list = {});
  Code constant(std::int64_t value, Place place = {});
  Code match(const BitField& field, Range range, std::int64_t value);
  Code load(const Expr& expr);
  Code comparison(const Expr& expr);
  Code conjunction(const Expr& expr);
  Code call(const Expr& expr);
  Code payment(const Expr& expr);
  Code statement(const Statement& statement, const Function& function);
  std::optional<Clock> fixed_clock(const Expr& clock) const;

  const Network& network_;
  const Layout& layout_;
  IdVector<Code, Instruction> instructions_;
  std::vector<Code> lists_;
  IdVector<FunctionId, Code> bodies_;
};

}  // namespace optempo

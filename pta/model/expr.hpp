#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "pta/model/error.hpp"
#include "pta/model/ids.hpp"
#include "pta/model/type.hpp"

namespace optempo {

/// What an expression does. Arithmetic is on 64 bits, and overflow is an error. Any value other
/// than 0 is true. Templates, `select` and quantifiers are expanded before a network is built.
enum class Op : std::uint8_t {
  kConstant,    ///< `value`
  kObject,      ///< the object numbered `value`; for a reference, the thing that it is bound to
  kIndex,       ///< operand 0 at the index given by operand 1
  kField,       ///< field number `value` of operand 0
  kAtLocation,  ///< whether process `value` is in the location given by the constant operand 0
  kNegate,
  kNot,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,  ///< rounds towards zero
  kModulo,
  kPower,
  kShiftLeft,
  kShiftRight,
  kBitAnd,
  kBitOr,
  kBitXor,
  kMin,
  kMax,
  kLess,
  kLessEqual,
  kEqual,  ///< also of two arrays or structs, like kNotEqual
  kNotEqual,
  kGreaterEqual,
  kGreater,
  kAnd,          ///< any number of operands, left to right, until one is false
  kOr,           ///< any number of operands, left to right, until one is true
  kConditional,  ///< names a cell if both branches do
  /// Evaluates the target (operand 0), then operand 1, then stores. `value` is the Op of a compound
  /// assignment, or kAssign for a plain one, which may also set a clock or copy an array or struct.
  /// Names its target.
  kAssign,
  kPostIncrement,  ///< adds `value` to operand 0 and gives the old value
  kCall,           ///< function number `value`; all arguments are evaluated before any is bound
  kSequence,       ///< its operands in order; gives the last one's value
  kPay,            ///< `cost += operand 0`, which is linear in the clocks as they are at that point
};

/// An immutable expression tree, cheap to copy. A default-made one is absent.
class Expr {
 public:
  Expr() = default;
  /// Makes the node exactly as given. The functions below also fold constants.
  Expr(Op op, TypePtr type, std::vector<Expr> operands, std::int64_t value = 0, Place place = {});

  explicit operator bool() const { return node_ != nullptr; }
  Op op() const { return node_->op; }
  const Type& type() const { return *node_->type; }
  const TypePtr& type_ptr() const { return node_->type; }
  std::int64_t value() const { return node_->value; }
  Place place() const { return node_->place; }
  const std::vector<Expr>& operands() const { return node_->operands; }
  const Expr& operand(std::size_t position) const { return node_->operands[position]; }

  /// Whether it or any operand is a clock. The bodies of called functions do not count.
  bool has_clock() const { return node_->has_clock; }
  bool is_constant() const { return op() == Op::kConstant; }
  /// The same expression, reported at another place.
  Expr at(Place place) const;

 private:
  struct Node {
    Op op;
    bool has_clock;
    Place place;
    std::int64_t value;
    TypePtr type;
    std::vector<Expr> operands;
  };
  std::shared_ptr<const Node> node_;
};

Expr number(std::int64_t value);
Expr truth(bool value);
Expr unary(Op op, Expr operand, Place place = {});
Expr binary(Op op, Expr left, Expr right, Place place = {});
Expr all_of(std::vector<Expr> operands, Place place = {});
Expr any_of(std::vector<Expr> operands, Place place = {});
Expr conditional(Expr condition, Expr then, Expr otherwise, Place place = {});
Expr element(Expr array, Expr index, Place place = {});
Expr field(Expr record, std::size_t position, Place place = {});
Expr at_location(ProcessId process, LocationId location, Place place = {});
Expr assign(Expr target, Expr value, Op combine = Op::kAssign, Place place = {});
Expr sequence(std::vector<Expr> steps, Place place = {});
Expr pay(Expr amount, Place place = {});

/// The body of a function.
struct Statement {
  enum class Kind : std::uint8_t {
    kExpression,  ///< `expr`
    kBlock,       ///< `body` in order
    kIf,          ///< if `expr` then body[0], else body[1] if there is one
    kWhile,       ///< while `expr`: body[0], then `step` if there is one
    kDoWhile,     ///< body[0], repeated while `expr`
    kForEach,     ///< body[0] with the local `expr` set to each value of its type
    kDeclare,     ///< gives the local `expr` its cells' initial values again
    kReturn,      ///< with the value `expr` if there is one
    kBreak,
    kContinue,
  };

  Kind kind = Kind::kBlock;
  Expr expr;
  Expr step;
  std::vector<Statement> body;
  Place place;
};

}  // namespace optempo

#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "pta/lang/effects.hpp"
#include "pta/lang/query_names.hpp"
#include "pta/lang/scope.hpp"
#include "pta/lang/syntax.hpp"

namespace optempo::lang {

/// Where an expression stands, which decides what it may see and do.
struct Context {
  const Scope* scope = nullptr;
  /// If not empty, side effects are errors, and this names the place: "a guard".
  std::string_view pure_in;
  /// The same for reading a clock.
  std::string_view untimed_in;
  bool in_function = false;
  /// Constant conditions rule this code out, so that a negative price in it does no harm.
  bool dead = false;
  /// How often the quantifiers around it repeat it.
  std::size_t copies = 1;

  Context in(const Scope& inner) const {
    Context context = *this;
    context.scope = &inner;
    return context;
  }
  Context untimed(std::string_view where) const {
    Context context = *this;
    if (untimed_in.empty()) context.untimed_in = where;
    return context;
  }
  /// For code that runs only if `condition` has the value `wanted`.
  Context given(const Expr& condition, bool wanted) const {
    Context context = *this;
    context.dead = dead || (condition.is_constant() && (condition.value() != 0) != wanted);
    return context;
  }
};

/// Checks expressions and types and turns them into the network's, folding constants and unrolling
/// quantifiers on the way.
class Translator {
 public:
  /// With `processes`, expressions may look inside processes, as queries do.
  explicit Translator(const Network& network, QueryNames* processes = nullptr)
      : network_(network), processes_(processes), effects_(network) {}

  /// Of any type.
  Expr value(const Node& node, const Context& context);
  /// A number, or a clock where the context lets clocks be read.
  Expr numeric(const Node& node, const Context& context);
  /// An expression that runs for its effects alone. Only here may the cost be paid.
  Expr effect(const Node& node, const Context& context);
  /// `source` as something to store in a thing of type `target`, which is data.
  Expr converted(const Type& target, const Node& source, const Context& context);
  /// Throws unless the node, already translated without error, names something changeable.
  void require_assignable(const Node& node, const Context& context);

  std::int64_t constant(const Node& node, const Scope& scope);
  /// The cells' values in the initial state.
  std::vector<std::int64_t> evaluate(const Expr& expr) const;

  DeclaredType type(const Node& node, const Scope& scope);
  /// The values of a type that `select`, a quantifier or `for` runs through. May be empty.
  Range range(const Node& node, const Scope& scope);

  /// Whether the node names CORA's cost, declared or not.
  static bool is_cost(const Node& node, const Scope& scope);
  /// Notes a rate or a price, which must not be a negative constant. `what` says which.
  void check_price(const Expr& amount, std::string_view what, const Context& context);
  bool saw_price() const { return saw_price_; }
  /// `clock cost;` as elapsed time, which must not be reset.
  void protect_clock(ObjectId clock) { cost_clock_ = clock; }

  /// Counts work against the limit on a model's expanded size.
  void spend(std::size_t nodes, Place place);
  void reset_budget() { spent_ = 0; }

  EffectAnalysis& effects() { return effects_; }
  InputError error(Place place, std::string_view message) const {
    return network_.sources.error(place, message);
  }
  InputError unsupported(Place place, std::string_view feature) const;
  InputError mismatch(Place place, const Type& wanted, const Type& found) const;

 private:
  // Names and what they lead to: translate_name.cpp
  const Symbol& lookup(const Node& name, const Scope& scope) const;
  Expr named(const Symbol& symbol, const Node& node) const;
  Expr folded(Expr expr) const;
  Expr indexed(const Node& node, const Context& context);
  Expr member(const Node& node, const Context& context);
  std::optional<ProcessId> process_of(const Node& member, const Context& context);
  InputError no_member(ProcessId process, const Node& node);
  Expr call(const Node& node, const Context& context);
  Expr absolute(const Node& node, const Context& context);
  Expr argument(FunctionId function, std::size_t position, const Node& node,
                const Context& context);

  // Operators: translate_operator.cpp
  Expr operation(const Node& node, const Context& context);
  Expr connective(const Node& node, const Context& context);
  Expr choice(const Node& node, const Context& context);
  Expr quantified(const Node& node, const Context& context);
  void require_number(const Expr& expr, Place place, const Context& context) const;

  // Updates: translate_update.cpp
  Expr steps(const Node& node, const Context& context, bool gives_value);
  Expr target(const Node& node, const Context& context);
  Expr assignment(const Node& node, const Context& context);
  Expr reset(const Node& node, const Expr& clock, const Node& source, const Context& context);
  Expr payment(const Node& node, const Context& context);

  // Types: translate_type.cpp
  DeclaredType type(const Node& node, const Scope& scope, std::int64_t qualifiers);
  TypePtr basic_type(const Node& node, const Scope& scope, std::int64_t qualifiers);
  TypePtr record_type(const Node& node, const Scope& scope, std::int64_t qualifiers);
  Range indices(const Node& size, const Scope& scope);
  void check_size(std::size_t cells, const Type& part, Place place) const;

  const Network& network_;
  QueryNames* processes_;
  EffectAnalysis effects_;
  std::optional<ObjectId> cost_clock_;
  bool saw_price_ = false;
  std::size_t spent_ = 0;
};

}  // namespace optempo::lang

#pragma once

#include <set>

#include "pta/model/network.hpp"

namespace optempo::lang {

/// What evaluating an expression, or calling a function, may touch.
struct Effects {
  bool reads_state = false;
  /// Paying counts too.
  bool writes_state = false;
  /// Locals and parameters of the function that the expression is in.
  bool uses_locals = false;
  std::set<ObjectId> written_references;
  /// Of the tree, with the bodies of called functions hung into it.
  int height = 0;

  bool is_pure() const { return !writes_state && written_references.empty(); }
  bool is_constant() const { return is_pure() && !reads_state && !uses_locals; }
};

/// Works on read and built networks alike, and looks at each function once.
class EffectAnalysis {
 public:
  explicit EffectAnalysis(const Network& network) : network_(network) {}

  Effects of(const Expr& expr);
  /// The result is valid until the next call.
  const Effects& of(FunctionId function);

 private:
  /// Both return the height.
  int visit(const Expr& expr, Effects& effects);
  int visit(const Statement& statement, Effects& effects);
  int visit_call(const Expr& call, Effects& effects);
  void note_write(const Expr& target, Effects& effects) const;

  const Network& network_;
  IdVector<FunctionId, Effects> functions_;
};

}  // namespace optempo::lang

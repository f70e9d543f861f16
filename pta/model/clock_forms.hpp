#pragma once

#include <vector>

#include "pta/model/expr.hpp"

namespace optempo {

/// `constant` plus the sum of the terms. Only the terms' `clock` mention clocks.
struct LinearForm {
  struct Term {
    Expr factor;
    Expr clock;
  };
  std::vector<Term> terms;
  Expr constant;
};

/// Throws InputError if `expr` is not linear in its clocks.
LinearForm linear_form(const Expr& expr, const Sources& sources);

/// If `when` holds, then `left - right` is below `limit`, or at most `limit` if not strict.
/// An absent clock counts as 0, and an absent `when` as true.
struct ClockCondition {
  Expr when;
  Expr left;
  Expr right;
  bool strict = false;
  Expr limit;
};

/// `test`, which is free of clocks, and all of the clock conditions.
struct Conjunction {
  Expr test;
  std::vector<ClockCondition> clock_conditions;
};

/// The alternatives of which one must hold for `condition` to hold; an absent one is true. A
/// choice that the discrete state settles, as in `busy || x < 5`, stays one alternative.
/// Throws InputError for a comparison that is no clock constraint, or for too many alternatives.
std::vector<Conjunction> disjunctive_form(const Expr& condition, const Sources& sources);

}  // namespace optempo

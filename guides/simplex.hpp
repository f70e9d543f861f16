#pragma once

#include <memory>
#include <span>
#include <vector>

#include "guides/multipliers.hpp"
#include "pta/zone/infimum.hpp"

struct glp_prob;

namespace optempo {

/// What one row has to reach in one state: `constant` plus the terms.
struct Demand {
  Cost constant;
  std::vector<Term> terms;
  /// False if it falls with a clock that the zone lacks. The row then asks nothing.
  bool is_known = true;
};

/// Guesses multipliers with GLPK, in floating point. Each thread needs its own.
class Simplex {
 public:
  explicit Simplex(std::shared_ptr<const LinearProgram> program);

  /// Minimises the zone's cost and the program's together. The clocks are variables too, so the
  /// multipliers are those of the zone's best point, even if that is no corner of it.
  /// Returns true if they are meant as a ray.
  bool guess(ZoneView zone, std::span<const Demand> demands, std::vector<double>& multipliers);

 private:
  glp_prob* problem();
  void set_row(glp_prob* lp, int row, std::span<const Term> terms);
  void set_prices(glp_prob* lp, bool shortfall_only) const;
  void add_zone(glp_prob* lp, ZoneView zone, std::span<const Demand> demands);
  void remove_zone(glp_prob* lp);

  std::shared_ptr<const LinearProgram> program_;
  /// Tells each thread whether this object is still alive.
  std::shared_ptr<const bool> token_;
  int rows_;
  /// The column after the program's own, which makes up for whatever any row lacks.
  int shortfall_;
  /// For GLPK, which counts from 1.
  std::vector<int> indices_;
  std::vector<double> values_;
  std::vector<Slot> slots_;
};

}  // namespace optempo

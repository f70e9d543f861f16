#include "guides/simplex.hpp"

#include <glpk.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace optempo {
namespace {

/// GLPK's memory belongs to the thread that took it, but a worker's guides may be destroyed by
/// another. So each thread owns its problems, and frees them with its environment when it ends.
class ThreadProblems {
 public:
  ThreadProblems() { glp_term_out(GLP_OFF); }
  ThreadProblems(const ThreadProblems&) = delete;
  ThreadProblems& operator=(const ThreadProblems&) = delete;
  ~ThreadProblems() { glp_free_env(); }

  /// The problem is empty the first time.
  glp_prob* of(const std::shared_ptr<const bool>& owner) {
    for (const Entry& entry : entries_) {
      if (entry.owner.lock() == owner) return entry.problem;
    }
    std::erase_if(entries_, [](const Entry& entry) {
      const bool is_orphan = entry.owner.expired();
      if (is_orphan) glp_delete_prob(entry.problem);
      return is_orphan;
    });
    entries_.push_back({owner, glp_create_prob()});
    return entries_.back().problem;
  }

 private:
  struct Entry {
    std::weak_ptr<const bool> owner;
    glp_prob* problem;
  };
  std::vector<Entry> entries_;
};

double approximate(Cost cost) { return static_cast<double>(cost.amount()); }

/// Starts from the last basis, which stays dual feasible when only demands change.
int run_simplex(glp_prob* lp) {
  glp_smcp settings;
  glp_init_smcp(&settings);
  settings.msg_lev = GLP_MSG_OFF;
  settings.meth = GLP_DUALP;
  settings.it_lim = 100 + 20 * (glp_get_num_rows(lp) + glp_get_num_cols(lp));
  if (glp_simplex(lp, &settings) == 0) return glp_get_status(lp);
  glp_std_basis(lp);
  return glp_simplex(lp, &settings) == 0 ? glp_get_status(lp) : GLP_UNDEF;
}

}  // namespace

Simplex::Simplex(std::shared_ptr<const LinearProgram> program)
    : program_(std::move(program)),
      token_(std::make_shared<const bool>()),
      rows_(static_cast<int>(program_->rows.size())),
      shortfall_(static_cast<int>(program_->prices.size()) + 1) {}

glp_prob* Simplex::problem() {
  thread_local ThreadProblems problems;
  glp_prob* lp = problems.of(token_);
  if (glp_get_num_rows(lp) > 0) return lp;
  glp_add_rows(lp, rows_);
  glp_add_cols(lp, shortfall_);
  for (int column = 1; column < shortfall_; ++column) glp_set_col_bnds(lp, column, GLP_LO, 0, 0);
  for (int row = 1; row <= rows_; ++row) set_row(lp, row, {});
  set_prices(lp, false);
  return lp;
}

void Simplex::set_row(glp_prob* lp, int row, std::span<const Term> terms) {
  values_.assign(1, 0);
  for (const std::int64_t factor : program_->rows[row - 1]) {
    values_.push_back(static_cast<double>(factor));
  }
  values_.push_back(1);
  for (const Term& term : terms) {
    values_.resize(std::max<std::size_t>(values_.size(), shortfall_ + 1 + term.slot));
    values_[shortfall_ + term.slot] -= approximate(term.rate);
  }
  indices_.resize(values_.size());
  std::iota(indices_.begin(), indices_.end(), 0);
  glp_set_mat_row(lp, row, static_cast<int>(values_.size()) - 1, indices_.data(), values_.data());
}

void Simplex::set_prices(glp_prob* lp, bool shortfall_only) const {
  for (int column = 1; column <= glp_get_num_cols(lp); ++column) {
    const bool counts = !shortfall_only && column < shortfall_;
    glp_set_obj_coef(lp, column, counts ? static_cast<double>(program_->prices[column - 1]) : 0);
  }
  glp_set_obj_coef(lp, shortfall_, 1);
  glp_set_col_bnds(lp, shortfall_, shortfall_only ? GLP_LO : GLP_FX, 0, 0);
}

// The matrix is closed, so the bounds among the clocks that matter are all there is to say of them.
void Simplex::add_zone(glp_prob* lp, ZoneView zone, std::span<const Demand> demands) {
  glp_add_cols(lp, static_cast<int>(zone.size()) - 1);
  slots_.clear();
  for (Slot slot = 1; slot < zone.size(); ++slot) {
    const auto mentions = [&](const Demand& demand) {
      return std::ranges::count(demand.terms, slot, &Term::slot) > 0;
    };
    if (zone.rate(slot) != Cost{} || std::ranges::any_of(demands, mentions)) slots_.push_back(slot);
  }
  const auto column = [&](Slot slot) { return shortfall_ + static_cast<int>(slot); };
  for (const Slot slot : slots_) {
    const auto least = static_cast<double>(zone.least(slot));
    const auto most = static_cast<double>(zone.at(slot, 0).value());
    const int type = zone.at(slot, 0).is_none() ? GLP_LO : least < most ? GLP_DB : GLP_FX;
    glp_set_col_bnds(lp, column(slot), type, least, most);
    glp_set_obj_coef(lp, column(slot), approximate(zone.rate(slot)));
    for (const Slot other : slots_) {
      const Bound gap = zone.at(slot, other);
      const bool is_implied = gap.value() >= zone.at(slot, 0).value() - zone.least(other);
      if (other == slot || gap.is_none() || is_implied) continue;
      const int row = glp_add_rows(lp, 1);
      glp_set_mat_row(lp, row, 2, std::array{0, column(slot), column(other)}.data(),
                      std::array{0.0, 1.0, -1.0}.data());
      glp_set_row_bnds(lp, row, GLP_UP, 0, static_cast<double>(gap.value()));
    }
  }
  for (int row = 1; row <= rows_; ++row) {
    if (!demands[row - 1].terms.empty()) set_row(lp, row, demands[row - 1].terms);
  }
}

void Simplex::remove_zone(glp_prob* lp) {
  const auto numbers_after = [&](int kept, int all) {
    indices_.resize(all - kept + 1);
    std::iota(indices_.begin(), indices_.end(), kept);
    return all - kept;
  };
  if (const int count = numbers_after(rows_, glp_get_num_rows(lp)); count > 0) {
    glp_del_rows(lp, count, indices_.data());
  }
  const int count = numbers_after(shortfall_, glp_get_num_cols(lp));
  glp_del_cols(lp, count, indices_.data());
  glp_std_basis(lp);
}

bool Simplex::guess(ZoneView zone, std::span<const Demand> demands,
                    std::vector<double>& multipliers) {
  glp_prob* lp = problem();
  bool has_clocks = false;
  for (int row = 1; row <= rows_; ++row) {
    const Demand& demand = demands[row - 1];
    glp_set_row_bnds(lp, row, demand.is_known ? GLP_LO : GLP_FR, approximate(demand.constant), 0);
    has_clocks |= !demand.terms.empty();
  }
  if (has_clocks) add_zone(lp, zone, demands);

  // The multipliers that prove the least shortfall to be positive are a ray.
  const bool is_ray = run_simplex(lp) == GLP_NOFEAS;
  if (is_ray) {
    set_prices(lp, true);
    run_simplex(lp);
  }
  multipliers.clear();
  for (int row = 1; row <= rows_; ++row) multipliers.push_back(glp_get_row_dual(lp, row));

  if (is_ray) set_prices(lp, false);
  if (has_clocks) remove_zone(lp);
  return is_ray;
}

}  // namespace optempo

#include "guides/lp_bound.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>

#include "guides/expression_bound.hpp"
#include "guides/simplex.hpp"

namespace optempo {
namespace {

class ProgramBound : public CostBound {
 public:
  ProgramBound(std::shared_ptr<const LinearProgram> program, std::vector<AffineCode> at_least,
               PricedSteps& steps)
      : program_(std::move(program)),
        at_least_(std::move(at_least)),
        steps_(steps),
        simplex_(program_),
        demands_(at_least_.size()),
        cache_(kCacheSize) {}

  Estimate estimate(const Candidate& state) override {
    const std::size_t key = read_demands(state);
    // Multipliers hold for any demands, so two states with one key can lose strength but not truth.
    Cached& cached = cache_[key % kCacheSize];
    if (cached.key != key) {
      const Cost quick = last_ != nullptr ? floor_by(*last_, state) : Cost{};
      if (quick >= state.ceiling) return {quick};
      const bool is_ray = simplex_.guess(state.zone, demands_, guess_);
      make_exact(*program_, guess_, is_ray, cached.multipliers);
      cached.key = key;
    }
    last_ = &cached.multipliers;
    return {floor_by(cached.multipliers, state)};
  }

 private:
  struct Cached {
    std::optional<std::size_t> key;
    Multipliers multipliers;
  };
  static constexpr std::size_t kCacheSize = 4093;

  /// Returns a hash of all that the best multipliers depend on.
  std::size_t read_demands(const Candidate& state) {
    std::size_t key = 0;
    has_clocks_ = false;
    for (std::size_t row = 0; row < demands_.size(); ++row) {
      Demand& demand = demands_[row];
      rates_.clear();
      demand.terms.clear();
      demand.constant = steps_.machine().evaluate(at_least_[row], state.words, rates_);
      demand.is_known = add_terms(rates_, 1, state.zone, demand.terms);
      has_clocks_ |= !demand.terms.empty();
      boost::hash_combine(key, demand.is_known ? demand.constant.amount() : INT64_MIN);
      for (const Term& term : demand.terms) {
        boost::hash_combine(key, std::pair{term.slot, term.rate.amount()});
      }
    }
    for (Slot i = 0; has_clocks_ && i < state.zone.size(); ++i) {
      boost::hash_combine(key, state.zone.rate(i).amount());
      for (Slot j = 0; j < state.zone.size(); ++j) {
        boost::hash_combine(key, state.zone.at(i, j).raw());
      }
    }
    return key;
  }

  /// The infimum of `cost_weight` times the paid cost, plus the demands times the numerators.
  /// Nothing if there is none, or if it might not fit.
  std::optional<WideInteger> least_sum(const Multipliers& weights, std::int64_t cost_weight,
                                       const Candidate& state) {
    constexpr WideInteger kRoom = WideInteger{1} << 100;
    WideInteger constant = 0;
    sums_.assign(has_clocks_ ? state.zone.size() : 0, 0);
    const auto add = [](WideInteger& sum, WideInteger weight, Cost amount) {
      sum += weight * amount.amount();
      return -kRoom < sum && sum < kRoom;
    };
    for (std::size_t row = 0; row < demands_.size(); ++row) {
      const std::int64_t weight = weights.numerators[row];
      if (weight == 0) continue;
      if (!demands_[row].is_known || !add(constant, weight, demands_[row].constant)) return {};
      for (const Term& term : demands_[row].terms) {
        if (!add(sums_[term.slot], weight, term.rate)) return {};
      }
    }
    if (!has_clocks_) return constant + WideInteger{cost_weight} * state.paid.amount();

    WideInteger steepness = 0;
    std::int64_t extent = 1;
    terms_.clear();
    for (Slot slot = 0; slot < state.zone.size(); ++slot) {
      for (Slot other = 0; other < state.zone.size(); ++other) {
        const Bound bound = state.zone.at(slot, other);
        if (!bound.is_none()) extent = std::max(extent, std::abs(bound.value()));
      }
      const WideInteger rate =
          sums_[slot] + WideInteger{cost_weight} * state.zone.rate(slot).amount();
      steepness += rate < 0 ? -rate : rate;
      terms_.push_back({slot, Cost{static_cast<std::int64_t>(rate)}});
    }
    if (steepness > INT64_MAX / 4 / extent) return {};
    const std::optional<Cost> least = steps_.infimum().of(state.zone, terms_);
    if (!least) return {};
    return constant + least->amount() + WideInteger{cost_weight} * state.zone.offset().amount();
  }

  Cost floor_by(const Multipliers& weights, const Candidate& state) {
    const auto sum = least_sum(weights, weights.is_ray ? 0 : weights.denominator, state);
    if (!sum || *sum <= 0) return state.paid;
    if (weights.is_ray) return Cost::infinite();
    // The cheapest timing of any sequence of steps costs a whole amount, so rounding up is sound.
    const WideInteger floor = (*sum + weights.denominator - 1) / weights.denominator;
    return Cost{static_cast<std::int64_t>(std::min<WideInteger>(floor, INT64_MAX / 2))};
  }

  std::shared_ptr<const LinearProgram> program_;
  std::vector<AffineCode> at_least_;
  PricedSteps& steps_;
  Simplex simplex_;
  std::vector<Demand> demands_;
  bool has_clocks_ = false;
  std::vector<Cached> cache_;
  const Multipliers* last_ = nullptr;
  std::vector<ClockRate> rates_;
  std::vector<double> guess_;
  std::vector<WideInteger> sums_;
  std::vector<Term> terms_;
};

void check_entries(const std::vector<std::int64_t>& entries, std::int64_t least,
                   std::string_view key, const GuideContext& context) {
  for (const std::int64_t entry : entries) {
    if (entry >= least && entry <= LinearProgram::kLargestEntry) continue;
    context.fail(fmt::format("{} in \"{}\" is outside {} to {}", entry, key, least,
                             LinearProgram::kLargestEntry));
  }
}

}  // namespace

GuideMaker lp_bound(const guide_file::LpBound& guide, GuideContext& context) {
  if (guide.minimize.empty() || guide.subject_to.empty()) {
    context.fail("the program needs at least one variable and one row");
  }
  check_entries(guide.minimize, 0, "minimize", context);
  auto program = std::make_shared<LinearProgram>(LinearProgram{.prices = guide.minimize});
  std::vector<AffineCode> at_least;
  for (const guide_file::LpBound::Row& row : guide.subject_to) {
    if (row.factors.size() != guide.minimize.size()) {
      context.fail(fmt::format("row {} has {} factors, but \"minimize\" has {}",
                               at_least.size() + 1, row.factors.size(), guide.minimize.size()));
    }
    check_entries(row.factors, -LinearProgram::kLargestEntry, "factors", context);
    program->rows.push_back(row.factors);
    at_least.push_back(context.affine(row.at_least));
  }
  return [program, at_least](const Workshop& workshop, GuideKit& kit) {
    kit.costly_bounds.push_back(std::make_unique<ProgramBound>(program, at_least, workshop.steps));
  };
}

}  // namespace optempo

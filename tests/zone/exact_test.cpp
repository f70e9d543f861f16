#include <glpk.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "pta/model/error.hpp"
#include "pta/zone/infimum.hpp"
#include "tests/support/agreement.hpp"
#include "tests/zone/plain_zone.hpp"

namespace optempo {
namespace {

using Result = DifferenceProgram::Result;

/// A matrix with guard cells behind it, tightened in step with its plain twin.
class TwinMatrices {
 public:
  explicit TwinMatrices(Slot size)
      : size_(size), plain_(size), cells_(size * size + kDbmSlack, kGuard) {
    for (Slot i = 0; i < size * size; ++i) {
      cells_[i] = i < size || i % (size + 1) == 0 ? Bound::zero() : Bound::none();
    }
  }

  /// Returns false once the matrix has overflowed.
  bool constrain(Slot i, Slot j, Bound bound) {
    PlainMatrix next = plain_;
    next.add(i, j, PlainBound::of(bound));
    const bool is_left = next.close();
    try {
      EXPECT_EQ(constrain_dbm(cells_.data(), size_, i, j, bound), is_left);
    } catch (const InputError&) {
      EXPECT_TRUE(is_left && !fits(next)) << "an overflow was reported, but every cell fits";
      return false;
    }
    if (is_left) plain_ = next;
    for (Slot cell = 0; cell < size_ * size_; ++cell) {
      if (PlainBound::of(cells_[cell]) == plain_.at(cell / size_, cell % size_)) continue;
      ADD_FAILURE() << "cell " << cell / size_ << ", " << cell % size_ << " of " << size_;
      return false;
    }
    EXPECT_EQ(std::count(cells_.end() - kDbmSlack, cells_.end(), kGuard), kDbmSlack);
    return true;
  }

 private:
  static inline const Bound kGuard = Bound::at_most(kMaxClockValue - 77);

  bool fits(PlainMatrix& matrix) const {
    for (Slot cell = 0; cell < size_ * size_; ++cell) {
      const std::int64_t value = matrix.at(cell / size_, cell % size_).value;
      if (value != PlainBound::kNone && std::abs(value) > kMaxClockValue) return false;
    }
    return true;
  }

  Slot size_;
  PlainMatrix plain_;
  std::vector<Bound> cells_;
};

void tighten_at_random(std::uint64_t seed, Slot size, std::int64_t largest) {
  SCOPED_TRACE(seed);
  Dice dice(seed);
  TwinMatrices twins(size);
  std::vector<std::int64_t> anchor(size);
  for (Slot i = 1; i < size; ++i) anchor[i] = dice.percent(20) ? largest : dice.between(0, largest);
  // With every clock bounded no cell can overflow, though sums on the way may.
  const bool bounded = dice.percent(50) && size < 12;
  for (Slot i = 1; bounded && i < size; ++i) twins.constrain(i, 0, Bound::at_most(largest));
  for (Slot round = 0; round < 3 * size; ++round) {
    const auto i = static_cast<Slot>(dice.below(size));
    const auto j = static_cast<Slot>((i + 1 + dice.below(size - 1)) % size);
    const std::int64_t slack = dice.percent(50) ? dice.between(-1, 2) : dice.between(0, largest);
    const std::int64_t limit = std::clamp(anchor[i] - anchor[j] + slack, -largest, largest);
    if (!twins.constrain(i, j, Bound::make(limit, dice.percent(30)))) return;
  }
}

TEST(Dbm, TightensLikeFloydWarshallAtEverySize) {
  for (const std::uint64_t seed : test_seeds(78)) {
    tighten_at_random(seed, static_cast<Slot>(2 + seed * 7 % 39), 20);
    if (HasFailure()) return;
  }
}

TEST(Dbm, OverflowsExactlyWhenACellDoesNotFit) {
  for (const std::uint64_t seed : test_seeds(3000)) {
    const auto size = static_cast<Slot>(seed % 100 == 99 ? 12 + seed % 29 : 2 + seed % 9);
    tighten_at_random(seed, size, kMaxClockValue);
    if (HasFailure()) return;
  }
}

TEST(Dbm, ALongDetourIsNoOverflow) {
  TwinMatrices twins(3);
  EXPECT_TRUE(twins.constrain(1, 0, Bound::at_most(kMaxClockValue)));
  EXPECT_TRUE(twins.constrain(2, 0, Bound::at_most(kMaxClockValue)));
  EXPECT_TRUE(twins.constrain(1, 2, Bound::at_most(1)));
}

/// A difference program for GLPK's simplex method in exact fractions.
struct ExactProgram {
  struct Row {
    Slot i;
    Slot j;
    std::int64_t at_most;
  };
  std::vector<Row> rows;
  std::vector<std::int64_t> rates;

  Result solve(std::int64_t& minimum) const {
    glp_term_out(GLP_OFF);
    glp_prob* lp = glp_create_prob();
    glp_add_cols(lp, static_cast<int>(rates.size()));
    for (int column = 2; column <= std::ssize(rates); ++column) {
      glp_set_col_bnds(lp, column, GLP_FR, 0, 0);
      glp_set_obj_coef(lp, column, static_cast<double>(rates[column - 1]));
    }
    glp_add_rows(lp, 1);
    for (const Row& row : rows) {
      const int number = glp_add_rows(lp, 1);
      const std::array columns{0, static_cast<int>(row.i + 1), static_cast<int>(row.j + 1)};
      glp_set_mat_row(lp, number, 2, columns.data(), std::array{0.0, 1.0, -1.0}.data());
      glp_set_row_bnds(lp, number, GLP_UP, 0, static_cast<double>(row.at_most));
    }
    EXPECT_EQ(glp_exact(lp, nullptr), 0);
    const int status = glp_get_status(lp);
    minimum = std::llround(glp_get_obj_val(lp));
    glp_delete_prob(lp);
    if (status == GLP_OPT) return Result::kSolved;
    return status == GLP_UNBND ? Result::kUnbounded : Result::kInfeasible;
  }
};

ExactProgram random_program(Dice& dice, bool bounded_below) {
  const auto size = static_cast<Slot>(dice.between(2, 10));
  ExactProgram exact{.rates = std::vector<std::int64_t>(size)};
  const std::int64_t scale = dice.pick<std::int64_t>({1, 1, 100'000});
  for (Slot i = 1; i < size; ++i) {
    exact.rates[i] = dice.between(-4 * scale, 5 * scale);
    if (bounded_below) exact.rows.push_back({0, i, -dice.between(0, 4 * scale)});
  }
  for (std::int64_t count = dice.between(0, 4 * size); count > 0; --count) {
    const auto i = static_cast<Slot>(dice.below(size));
    const auto j = static_cast<Slot>((i + 1 + dice.below(size - 1)) % size);
    exact.rows.push_back({i, j, dice.between(-3 * scale, 15 * scale)});
  }
  return exact;
}

void expect_earliest_optimum(ExactProgram exact, const std::vector<std::int64_t>& solution,
                             std::int64_t minimum) {
  std::int64_t cost = 0;
  std::int64_t sum = 0;
  for (const ExactProgram::Row& row : exact.rows) {
    EXPECT_LE(solution[row.i] - solution[row.j], row.at_most);
  }
  // Corners are whole, so a heavy weight on the cost leaves the sum to break ties only.
  constexpr std::int64_t kWeight = 64;
  for (std::size_t i = 1; i < solution.size(); ++i) {
    cost += exact.rates[i] * solution[i];
    sum += solution[i];
    exact.rates[i] = exact.rates[i] * kWeight + 1;
  }
  EXPECT_EQ(cost, minimum);
  std::int64_t weighted = 0;
  ASSERT_EQ(exact.solve(weighted), Result::kSolved);
  EXPECT_EQ(cost * kWeight + sum, weighted);
}

TEST(DifferenceProgram, AgreesWithExactSimplex) {
  DifferenceProgram program;
  for (const std::uint64_t seed : test_seeds(3000)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const bool bounded_below = seed % 3 != 0;
    const ExactProgram exact = random_program(dice, bounded_below);
    program.reset(exact.rates.size());
    for (const ExactProgram::Row& row : exact.rows) program.constrain(row.i, row.j, row.at_most);
    for (Slot i = 1; i < exact.rates.size(); ++i) program.charge(i, Cost{exact.rates[i]});

    std::int64_t minimum = 0;
    const Result result = exact.solve(minimum);
    ASSERT_EQ(program.solve(), result);
    if (result != Result::kSolved) continue;
    ASSERT_EQ(program.minimum().amount(), minimum);
    if (bounded_below) expect_earliest_optimum(exact, program.earliest_solution(), minimum);
  }
}

std::optional<Cost> exact_infimum(ZoneView zone, const std::vector<Term>& terms, bool with_cost) {
  ExactProgram exact;
  for (Slot i = 0; i < zone.size(); ++i) {
    exact.rates.push_back(with_cost ? zone.rate(i).amount() : 0);
    for (Slot j = 0; j < zone.size(); ++j) {
      if (i != j && !zone.at(i, j).is_none()) exact.rows.push_back({i, j, zone.at(i, j).value()});
    }
  }
  for (const Term& term : terms) exact.rates[term.slot] += term.rate.amount();
  std::int64_t minimum = 0;
  if (exact.solve(minimum) != Result::kSolved) return {};
  return Cost{minimum} + (with_cost ? zone.offset() : Cost{});
}

TEST(Infimum, AgreesWithExactSimplex) {
  Infimum infimum;
  PricedZone zone;
  for (const std::uint64_t seed : test_seeds(1000)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const auto size = static_cast<Slot>(dice.between(1, 10));
    make_random_zone(zone, dice, random_anchor(dice, size), false);
    if (dice.percent(50)) zone.drop_upper_bounds();
    std::vector<Term> terms(dice.below(size + 2));
    for (Term& term : terms)
      term = {static_cast<Slot>(dice.below(size)), Cost{dice.between(-6, 6)}};
    ASSERT_EQ(infimum.of_cost_plus(zone, terms), exact_infimum(zone, terms, true));
    ASSERT_EQ(infimum.of(zone, terms), exact_infimum(zone, terms, false));
  }
}

}  // namespace
}  // namespace optempo

#include "guides/multipliers.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace optempo {
namespace {

constexpr std::int64_t kFinestDenominator = std::int64_t{1} << 24;
constexpr double kLargestMultiplier = 1e11;
constexpr int kRepairRounds = 8;

/// That of the first convergent of the continued fraction which is as good as equal to `value`.
std::int64_t denominator_of(double value) {
  const double tolerance = 1e-10 * std::max(1.0, value);
  double before = 0;
  double denominator = 1;
  for (double rest = value; denominator <= kFinestDenominator;) {
    if (std::abs(value - std::round(value * denominator) / denominator) <= tolerance) {
      return static_cast<std::int64_t>(denominator);
    }
    rest = 1 / (rest - std::floor(rest));
    before = std::exchange(denominator, std::floor(rest) * denominator + before);
  }
  return kFinestDenominator;
}

/// By how much the weighted rows exceed what the column allows, times the denominator.
WideInteger column_excess(const LinearProgram& program, std::size_t column,
                          const Multipliers& exact) {
  WideInteger excess = exact.is_ray ? 0 : -WideInteger{program.prices[column]} * exact.denominator;
  for (std::size_t row = 0; row < program.rows.size(); ++row) {
    excess += WideInteger{program.rows[row][column]} * exact.numerators[row];
  }
  return excess;
}

/// Lowers multipliers until each column in turn holds, which may break columns with negative
/// entries again. Returns true only if every column held already.
bool check_and_lower(const LinearProgram& program, Multipliers& exact) {
  bool held = true;
  for (std::size_t column = 0; column < program.prices.size(); ++column) {
    WideInteger excess = column_excess(program, column, exact);
    held &= excess <= 0;
    for (std::size_t row = 0; row < program.rows.size() && excess > 0; ++row) {
      const std::int64_t factor = program.rows[row][column];
      if (factor <= 0) continue;
      const WideInteger cut =
          std::min<WideInteger>(exact.numerators[row], (excess + factor - 1) / factor);
      exact.numerators[row] -= static_cast<std::int64_t>(cut);
      excess -= cut * factor;
    }
  }
  return held;
}

}  // namespace

void make_exact(const LinearProgram& program, std::span<const double> guess, bool is_ray,
                Multipliers& exact) {
  const auto tame = [](double value) {
    return value > 0 ? std::min(value, kLargestMultiplier) : 0.0;
  };
  exact.is_ray = is_ray;
  exact.denominator = 1;
  for (const double value : guess) {
    exact.denominator =
        std::min(std::lcm(exact.denominator, denominator_of(tame(value))), kFinestDenominator);
  }
  exact.numerators.clear();
  for (const double value : guess) {
    exact.numerators.push_back(std::llround(tame(value) * static_cast<double>(exact.denominator)));
  }
  for (int round = 0; round < kRepairRounds; ++round) {
    if (check_and_lower(program, exact)) return;
  }
  std::ranges::fill(exact.numerators, 0);
}

}  // namespace optempo

#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace optempo {

/// Minimise `prices * y` over y >= 0, where each `rows[i] * y` has to meet a demand.
struct LinearProgram {
  /// With entries up to this size, no sum over multipliers overflows.
  static constexpr std::int64_t kLargestEntry = 1'000'000'000;

  std::vector<std::int64_t> prices;
  std::vector<std::vector<std::int64_t>> rows;
};

__extension__ using WideInteger = __int128;

/// One weight of 0 or more for each row, as fractions. In every column, the weighted sum of the
/// rows is at most the price; so by weak duality every solution costs at least the weighted sum of
/// the demands, whatever they are. For a ray the sum is at most 0 instead, and there is no solution
/// where the weighted demands are positive (Farkas's lemma).
struct Multipliers {
  std::vector<std::int64_t> numerators;
  std::int64_t denominator = 1;
  bool is_ray = false;
};

/// Turns a floating-point guess into multipliers that hold exactly. At worst they are all 0.
/// The prices must be 0 or more.
void make_exact(const LinearProgram& program, std::span<const double> guess, bool is_ray,
                Multipliers& exact);

}  // namespace optempo

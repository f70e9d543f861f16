#include "plants/landing/generate.hpp"

#include <algorithm>
#include <numeric>

#include "plants/random.hpp"

namespace optempo::landing {
namespace {

using WakeTable = std::vector<std::vector<std::int64_t>>;

/// Heaviest class first. The fixed tables only resemble the official ones.
WakeTable wake_table(const Recipe& recipe, PortableRandom& random) {
  if (recipe.wake == Wake::kIcao) return {{96, 157, 196}, {60, 69, 131}, {60, 69, 82}};
  if (recipe.wake == Wake::kRecat) {
    return {{80, 100, 120, 140, 160, 180}, {60, 80, 100, 100, 120, 160}, {60, 60, 80, 80, 100, 140},
            {60, 60, 60, 60, 60, 120},     {60, 60, 60, 60, 60, 100},    {60, 60, 60, 60, 60, 80}};
  }
  // No entry is more than twice another, so the triangle inequality holds.
  WakeTable table(recipe.classes, std::vector<std::int64_t>(recipe.classes));
  for (std::vector<std::int64_t>& row : table) {
    for (std::int64_t& entry : row) entry = random.between(65, 130);
  }
  return table;
}

/// A separation that the shortest detour over a third plane does not cover.
std::int64_t beyond_two_steps(const WakeTable& table, std::size_t leader, std::size_t follower) {
  std::int64_t shortest = INT64_MAX;
  for (std::size_t middle = 0; middle < table.size(); ++middle) {
    shortest = std::min(shortest, table[leader][middle] + table[middle][follower]);
  }
  return shortest + shortest / 4;
}

std::vector<std::int64_t> pair_separations(const Recipe& recipe, PortableRandom& random) {
  WakeTable table = wake_table(recipe, random);
  if (recipe.triangle == Triangle::kBreakByClass) {
    table[0].back() = beyond_two_steps(table, 0, table.size() - 1);
  }
  std::vector<std::size_t> wake(recipe.planes);
  for (std::size_t& drawn : wake) drawn = random.below(table.size());
  std::vector<std::int64_t> separations;
  for (const std::size_t leader : wake) {
    for (const std::size_t follower : wake) {
      const bool odd = recipe.triangle == Triangle::kBreakByPair && random.below(10) == 0;
      separations.push_back(odd ? beyond_two_steps(table, leader, follower)
                                : table[leader][follower]);
    }
  }
  return separations;
}

Decimal draw_rate(int decimals, PortableRandom& random) {
  if (decimals == 0) return Decimal{random.between(1, 10)};
  std::int64_t one = 1;
  for (int place = 0; place < decimals; ++place) one *= 10;
  return *Decimal::from({random.between(one, 2 * one), one});
}

}  // namespace

Instance generate(std::uint64_t seed, const Recipe& recipe) {
  PortableRandom random(seed);
  const std::vector<std::int64_t> separations = pair_separations(recipe, random);
  const std::int64_t mean_separation =
      std::accumulate(separations.begin(), separations.end(), std::int64_t{0}) /
      std::ssize(separations);
  Instance instance{.groups = recipe.planes};
  for (const std::int64_t separation : separations) instance.separations.emplace_back(separation);

  const std::int64_t max_early = std::min(recipe.max_early, recipe.window);
  std::int64_t target = max_early;
  for (std::size_t index = 0; index < recipe.planes; ++index) {
    // Each second brings a plane with the same chance: Poisson arrivals without floating point.
    while (random.between(1, 100 * mean_separation + recipe.density_percent) >
           recipe.density_percent) {
      ++target;
    }
    const std::int64_t earliest = target - random.between(max_early / 10, max_early);
    instance.planes.push_back(
        {"", Decimal{earliest}, Decimal{target}, Decimal{earliest + recipe.window},
         draw_rate(recipe.rate_decimals, random), draw_rate(recipe.rate_decimals, random), index});
  }
  if (recipe.shuffle) random.shuffle(instance.planes);
  return instance;
}

}  // namespace optempo::landing

#include <gtest/gtest.h>

#include <array>

#include "pta/lang/write.hpp"
#include "search/optimize/solve.hpp"
#include "tests/support/agreement.hpp"

namespace optempo {
namespace {

constexpr std::array kEveryOrder{Order::kAnytime,    Order::kBestFirst,        Order::kBreadthFirst,
                                 Order::kDepthFirst, Order::kRandomDepthFirst, Order::kGuided};

/// The orders that ignore the cost redo their work whenever they find a cheaper way into a state.
constexpr std::uint64_t kMostStatesForEveryOrder = 300;

testing::AssertionResult every_order_agrees(const RandomProblem& random, const Reference& reference,
                                            std::uint64_t seed) {
  for (std::size_t i = 0; i < kEveryOrder.size(); ++i) {
    // Starting threads costs more than these searches, so the orders take turns with them.
    const SolveOptions options{.order = kEveryOrder.at(i),
                               .time_limit = std::chrono::seconds(60),
                               .threads = (seed + i) % 3 == 0 ? 3U : 1U,
                               .seed = seed};
    testing::AssertionResult result = testing::AssertionFailure();
    try {
      const Outcome outcome = solve(random.problem, options);
      result = agrees(random, reference, outcome);
      if (result && options.order == Order::kBestFirst &&
          outcome.stats.explored > kMostStatesForEveryOrder) {
        break;
      }
    } catch (const std::exception& fault) {
      result << "it threw: " << fault.what() << "\n  " << random.recipe;
    }
    if (!result) return result << "\n  order " << i << ", " << options.threads << " threads";
  }
  return testing::AssertionSuccess();
}

/// `adjust` changes each seed's shape.
template <class Adjust>
void compare_with_oracle(std::uint64_t count, Adjust adjust) {
  const std::vector<std::uint64_t> seeds = test_seeds(count);
  std::size_t skipped = 0;
  for (const std::uint64_t seed : seeds) {
    NetworkShape shape = random_shape(seed);
    adjust(shape.features);
    RandomProblem random = random_problem(seed, shape);
    for (const Objective objective : {Objective::kCost, Objective::kTime}) {
      random.problem.objective = objective;
      const std::optional<Reference> reference = find_reference(random);
      skipped += reference ? 0 : 1;
      if (!reference) continue;
      ASSERT_TRUE(every_order_agrees(random, *reference, seed))
          << write_xta(random.problem) << write_query(random.problem);
    }
  }
  EXPECT_LE(skipped, 2 + seeds.size() / 20) << "the oracle gave up too often";
}

TEST(AgainstOracle, AcyclicNetworks) {
  compare_with_oracle(1000, [](std::set<Feature>& features) {
    features.erase(Feature::kCycles);
    features.erase(Feature::kZeroCostCycles);
  });
}

TEST(AgainstOracle, CyclicNetworks) {
  compare_with_oracle(2000, [](std::set<Feature>& features) {
    features.insert(Feature::kCycles);
    features.erase(Feature::kUnboundedClockPrices);
  });
}

TEST(AgainstOracle, PricesOnUnboundedClocks) {
  compare_with_oracle(
      500, [](std::set<Feature>& features) { features.insert(Feature::kUnboundedClockPrices); });
}

TEST(AgainstOracle, StrictGuards) {
  compare_with_oracle(600, [](std::set<Feature>& features) {
    features.insert(Feature::kStrictGuards);
    features.erase(Feature::kUnboundedClockPrices);
  });
}

}  // namespace
}  // namespace optempo

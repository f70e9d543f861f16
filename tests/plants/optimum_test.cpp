#include <gtest/gtest.h>

#include "guides/guided_solve.hpp"
#include "plants/bridge/plant.hpp"
#include "plants/broadcast/plant.hpp"
#include "plants/jobshop/generate.hpp"
#include "plants/jobshop/plant.hpp"
#include "plants/landing/plant.hpp"
#include "pta/lang/read.hpp"
#include "pta/lang/write.hpp"
#include "tests/plants/brute_force.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/dice.hpp"

namespace optempo {
namespace {

void expect_outcome(const Plant& plant, Objective objective, const Outcome& outcome,
                    brute_force::Optimum optimum) {
  ASSERT_EQ(outcome.status, optimum ? Status::kOptimal : Status::kInfeasible);
  if (!optimum) return;
  EXPECT_EQ(outcome.cost->amount(), *optimum);
  const ScheduleTotals totals = plant.check(plant.schedule(*outcome.run));
  EXPECT_EQ((objective == Objective::kCost ? totals.cost : totals.duration).text(),
            std::to_string(*optimum));
}

/// Without guides, with them, and with them after both were written out and read back.
void expect_optimum(const Plant& plant, Objective objective, brute_force::Optimum optimum) {
  Problem problem = plant.problem();
  problem.objective = objective;
  const GuideFile guides = plant.guides(objective);
  {
    SCOPED_TRACE("unguided");
    expect_outcome(plant, objective, solve(problem), optimum);
  }
  {
    SCOPED_TRACE("guided");
    expect_outcome(plant, objective, solve_guided(problem, guides), optimum);
  }
  SCOPED_TRACE("exported");
  Problem exported{parse_model(write_xta(problem), "plant.xta").network};
  exported.goal = ExpressionReader(exported.network)
                      .condition(write_expression(problem.goal, problem.network), "goal");
  const GuideFile read_back = parse_guide_file(write_guide_file(guides), "plant.guides.json");
  expect_outcome(plant, objective, solve_guided(exported, read_back), optimum);
}

Objective drawn_objective(Dice& dice) {
  return dice.percent(25) ? Objective::kTime : Objective::kCost;
}

/// Tight, with rates of 0, targets outside windows, and no regard for the triangle inequality.
landing::Instance tiny_landing(Dice& dice) {
  landing::Instance instance{.runways = 1 + dice.below(3), .groups = 1 + dice.below(4)};
  for (std::size_t i = 0; i < instance.groups * instance.groups; ++i) {
    instance.separations.emplace_back(dice.between(1, 7));
  }
  for (std::int64_t left = dice.between(1, 5); left > 0; --left) {
    const std::int64_t earliest = dice.between(2, 10);
    instance.planes.push_back({"", Decimal{earliest}, Decimal{earliest + dice.between(-2, 5)},
                               Decimal{earliest + dice.between(0, 12)}, Decimal{dice.between(0, 4)},
                               Decimal{dice.between(0, 4)}, dice.below(instance.groups)});
  }
  return instance;
}

TEST(Plants, LandingAgreesWithBruteForce) {
  for (const std::uint64_t seed : test_seeds(400)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const landing::Instance instance = tiny_landing(dice);
    const Objective objective = drawn_objective(dice);
    expect_optimum(*landing::make_plant(instance), objective,
                   brute_force::optimum(instance, objective));
  }
}

TEST(Plants, JobShopAgreesWithBruteForce) {
  for (const std::uint64_t seed : test_seeds(200)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    jobshop::Instance instance = jobshop::generate(
        seed, {1 + dice.below(3), 1 + dice.below(3), 9, dice.percent(20), dice.percent(50)});
    if (dice.percent(20)) instance.jobs[0].operations.back().duration = {};
    expect_optimum(*jobshop::make_plant(instance), drawn_objective(dice),
                   brute_force::optimum(instance));
  }
}

TEST(Plants, BridgeAgreesWithBruteForce) {
  for (const std::uint64_t seed : test_seeds(200)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    bridge::Instance instance{.objective = drawn_objective(dice)};
    for (std::int64_t left = dice.between(1, 6); left > 0; --left) {
      instance.people.push_back({std::to_string(left), Decimal{dice.between(0, 12)},
                                 Decimal{dice.between(0, dice.percent(30) ? 40 : 3)}});
    }
    if (dice.percent(40)) instance.deadline = Decimal{dice.between(5, 40)};
    expect_optimum(*bridge::make_plant(instance), instance.objective,
                   brute_force::optimum(instance));
  }
}

broadcast::Instance tiny_broadcast(Dice& dice) {
  broadcast::Instance instance{.base_rate = Decimal{dice.pick<std::int64_t>({0, 1, 3, 20})},
                               .objective = drawn_objective(dice)};
  for (std::int64_t left = dice.between(1, 3); left > 0; --left) {
    instance.channels.push_back({std::to_string(left), Decimal{dice.between(0, 6)}});
  }
  std::vector<std::optional<Decimal>> rates(instance.channels.size(), Decimal{1});
  for (std::int64_t left = dice.between(1, 5); left > 0; --left) {
    for (std::optional<Decimal>& rate : rates) {
      if (dice.percent(50)) rate = Decimal{dice.between(0, 9)};
      if (dice.percent(10)) rate.reset();
    }
    instance.routers.push_back({std::to_string(left), rates});
  }
  instance.source = dice.below(instance.routers.size());
  if (dice.percent(40)) instance.deadline = Decimal{dice.between(2, 14)};
  return instance;
}

TEST(Plants, BroadcastAgreesWithBruteForce) {
  for (const std::uint64_t seed : test_seeds(200)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const broadcast::Instance instance = tiny_broadcast(dice);
    expect_optimum(*broadcast::make_plant(instance), instance.objective,
                   brute_force::optimum(instance));
  }
}

}  // namespace
}  // namespace optempo

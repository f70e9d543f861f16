#include <gtest/gtest.h>

#include "guides/compile.hpp"
#include "plants/jobshop/generate.hpp"
#include "plants/jobshop/plant.hpp"
#include "plants/landing/generate.hpp"
#include "plants/landing/plant.hpp"
#include "search/optimize/branch_and_bound.hpp"
#include "search/optimize/neighbourhood_search.hpp"

namespace optempo {
namespace {

/// Starts from the first plan that a random dive finds.
void expect_to_improve(Problem problem, const GuideFile& guides, unsigned threads) {
  CompiledNetwork compiled(problem);
  const Guidance guidance = compile_guides(problem.network, compiled, guides);
  const Setting setting(compiled, guidance, Pricing::kInfimum);
  const SolveOptions options;
  Watch watch(options, [] {});
  Crew crew(setting, threads, watch);
  Record record(compiled, guidance, 0);
  Incumbent first;
  BranchAndBound(crew, Order::kRandomDepthFirst, 0, first).run(first, UINT64_MAX);
  record.offer(*first.path);

  EXPECT_TRUE(NeighbourhoodSearch(crew, 0, record).improve(10'000));
  const Outcome outcome = record.outcome();
  EXPECT_LT(outcome.cost, first.ceiling);
  EXPECT_EQ(outcome.status, Status::kFeasible);
  EXPECT_EQ(outcome.bound, Cost{});
}

std::unique_ptr<Plant> small_shop() {
  return jobshop::make_plant(jobshop::generate(1, {.jobs = 7, .machines = 6}));
}

TEST(NeighbourhoodSearch, ImprovesAShopOnSeveralThreadsAndProvesNothing) {
  expect_to_improve(small_shop()->problem(), small_shop()->guides(Objective::kCost), 3);
}

TEST(NeighbourhoodSearch, NeedsNoTaskTable) { expect_to_improve(small_shop()->problem(), {}, 1); }

TEST(NeighbourhoodSearch, CopesWithRunwaysThatAreRenamed) {
  landing::Instance instance = landing::generate(1, {.planes = 30, .density_percent = 150});
  instance.runways = 2;
  const std::unique_ptr<Plant> plant = landing::make_plant(instance);
  expect_to_improve(plant->problem(), plant->guides(Objective::kCost), 1);
}

}  // namespace
}  // namespace optempo

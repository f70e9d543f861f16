#include "search/optimize/sub_networks.hpp"

#include <gtest/gtest.h>

#include "guides/compile.hpp"
#include "guides/guided_solve.hpp"
#include "plants/landing/generate.hpp"
#include "plants/landing/plant.hpp"
#include "tests/support/agreement.hpp"

namespace optempo {
namespace {

// Without the guides that make congestion easy, narrow beams cannot solve these sub-networks.
TEST(SubNetworks, GuessingAheadGivesAPlanAndATrueBound) {
  int with_gap = 0;
  for (const std::uint64_t seed : test_seeds(10)) {
    SCOPED_TRACE(seed);
    const std::unique_ptr<Plant> plant =
        landing::make_plant(landing::generate(seed, {.planes = 18, .density_percent = 140}));
    Problem problem = plant->problem();
    GuideFile guides = plant->guides(Objective::kCost);
    const Outcome exact = solve_guided(problem, guides);
    ASSERT_EQ(exact.status, Status::kOptimal);

    std::erase_if(guides.guides, [](const guide_file::Guide& guide) {
      return kind_of(guide) == "time-indexed" || kind_of(guide) == "exchange";
    });
    CompiledNetwork compiled(problem);
    const Guidance guidance = compile_guides(problem.network, compiled, guides);
    Setting setting(compiled, guidance, Pricing::kInfimum);
    const SolveOptions options;
    Watch watch(options, [] {});
    Crew crew(setting, 1, watch);
    Record record(compiled, guidance, 0);
    SubNetworkSearch(setting, crew, record).guess_ahead();

    ASSERT_TRUE(record.best());
    EXPECT_GE(record.best()->cost, exact.bound);
    EXPECT_LE(record.bound(), exact.bound);
    EXPECT_GT(record.bound(), Cost{});
    EXPECT_EQ(setting.suffix_floors[0], Cost{}) << "a guess was left behind as a floor";
    with_gap += record.bound() < record.best()->cost ? 1 : 0;
  }
  EXPECT_GT(with_gap, 0);
}

}  // namespace
}  // namespace optempo

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "guides/compile.hpp"
#include "guides/guided_solve.hpp"
#include "plants/bridge/plant.hpp"
#include "plants/broadcast/plant.hpp"
#include "plants/landing/plant.hpp"
#include "tests/guides/text_problem.hpp"
#include "tests/plants/brute_force.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/dice.hpp"

// Sound guides can be unsound together.
namespace optempo {
namespace {

using brute_force::Optimum;
using guide_file::Guide;

GuideFile random_selection(Dice& dice, GuideFile file) {
  const int chance = dice.pick<int>({30, 60, 90});
  std::vector<Guide> chosen;
  for (Guide& guide : file.guides) {
    if (!dice.percent(chance)) continue;
    chosen.insert(chosen.begin() + dice.between(0, std::ssize(chosen)), std::move(guide));
  }
  // A file with "time-indexed" and no "sub-networks" is refused.
  const auto is = [](const char* kind) {
    return [kind](const Guide& guide) { return kind_of(guide) == kind; };
  };
  if (std::ranges::none_of(chosen, is("sub-networks"))) std::erase_if(chosen, is("time-indexed"));
  file.guides = std::move(chosen);
  return file;
}

std::string kinds_in(const GuideFile& file) {
  std::string kinds;
  for (const Guide& guide : file.guides) kinds += kind_of(guide) + " ";
  return kinds;
}

void expect_proof(const Outcome& outcome, Optimum optimum) {
  ASSERT_EQ(outcome.status, optimum ? Status::kOptimal : Status::kInfeasible);
  EXPECT_EQ(outcome.cost.value_or(Cost{-1}).amount(), optimum.value_or(-1));
}

/// Whatever cut the search short, the outcome claims only what is true.
void expect_honest(const Outcome& outcome, Optimum optimum) {
  const Cost truth = optimum ? Cost{*optimum} : Cost::infinite();
  EXPECT_LE(outcome.bound, truth);
  EXPECT_GE(outcome.cost.value_or(Cost::infinite()), truth);
  if (outcome.status == Status::kOptimal || outcome.status == Status::kInfeasible) {
    expect_proof(outcome, optimum);
  }
}

void try_selections(Dice& dice, Problem problem, const GuideFile& sound, Optimum optimum,
                    const std::string& restriction) {
  const Outcome plain = solve(problem);
  expect_proof(plain, optimum);
  for (int round = 0; round < 5 && !testing::Test::HasFailure(); ++round) {
    GuideFile file = round == 0 ? sound : random_selection(dice, sound);
    SolveOptions options{.order = dice.pick<Order>({Order::kAnytime, Order::kAnytime,
                                                    Order::kBestFirst, Order::kDepthFirst})};
    const BuiltInGuides built_in{.automatic = dice.percent(70)};
    SCOPED_TRACE(fmt::format("{}; order {}, automatic {}", kinds_in(file),
                             static_cast<int>(options.order), built_in.automatic));
    const auto run = [&] {
      CompiledNetwork compiled(problem);
      return solve(compiled, compile_guides(problem.network, compiled, file, built_in), options);
    };
    expect_proof(run(), optimum);
    if (round == 1 && plain.run) {
      const std::optional<AuditFinding> finding = audit(problem, file, *plain.run);
      EXPECT_TRUE(!finding || finding->is_allowed)
          << finding->guide << ", step " << finding->step << ": " << finding->reason;
    }
    options.gap = dice.pick<double>({0, 0.1, 0.5});
    if (options.gap == 0) file.guides.push_back({.rule = guide_file::Restriction{restriction}});
    expect_honest(run(), optimum);
  }
}

landing::Instance awkward_landing(Dice& dice, std::int64_t planes, std::int64_t horizon) {
  landing::Instance instance{.runways = 1 + dice.below(3), .groups = 1 + dice.below(3)};
  const std::int64_t shortest = dice.pick<std::int64_t>({0, 1, 4});
  for (std::size_t i = 0; i < instance.groups * instance.groups; ++i) {
    instance.separations.emplace_back(dice.percent(30) ? shortest : dice.between(shortest, 8));
  }
  const std::int64_t widest = dice.pick<std::int64_t>({4, 15, 40});
  while (std::ssize(instance.planes) < planes) {
    const std::int64_t earliest = dice.between(2, horizon);
    landing::Plane plane{"",
                         Decimal{earliest},
                         Decimal{earliest + dice.between(-1, 5)},
                         Decimal{earliest + dice.between(widest / 4, widest)},
                         Decimal{dice.between(0, 4)},
                         Decimal{dice.between(0, 4)},
                         dice.below(instance.groups)};
    const bool is_twin = !instance.planes.empty() && dice.percent(20);
    instance.planes.push_back(is_twin ? dice.pick(instance.planes) : plane);
  }
  return instance;
}

/// The plant's guides, and each plane's lateness once more as an expression and as a program.
GuideFile landing_guides(const Plant& plant) {
  GuideFile file = plant.guides(Objective::kCost);
  guide_file::ExpressionBound terms;
  guide_file::LpBound program;
  for (const guide_file::Task& task : file.table.tasks) {
    const std::string waits = task.process + "." + task.at;
    terms.terms.push_back({waits, fmt::format("{} * (time - {})", task.late_rate, task.target)});
    std::vector<std::int64_t> factors(file.table.tasks.size());
    factors[program.minimize.size()] = 1;
    program.subject_to.push_back({factors, fmt::format("{} ? time - {} : 0", waits, task.target)});
    program.minimize.push_back(task.late_rate);
  }
  guide_file::Dominance rested;
  for (const guide_file::Unit& unit : file.table.machines[0].units) {
    rested.more_is_no_worse.push_back(unit.clock);
  }
  file.guides.insert(file.guides.end(), {{.rule = terms}, {.rule = program}, {.rule = rested}});
  return file;
}

TEST(GuideCombinations, KeepTheLandingOptimum) {
  for (const std::uint64_t seed : test_seeds(300)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const landing::Instance instance = awkward_landing(dice, dice.between(2, 5), 10);
    const std::unique_ptr<Plant> plant = landing::make_plant(instance);
    const GuideFile guides = landing_guides(*plant);
    const Optimum optimum = brute_force::optimum(instance, Objective::kCost);
    try_selections(dice, plant->problem(), guides, optimum,
                   fmt::format("{}.approaching || {}.landed", guides.table.tasks[0].process,
                               guides.table.tasks[1].process));
    // Without the task table, the automatic bound has to find the lateness.
    Problem problem = plant->problem();
    expect_proof(solve_guided(problem, {}), optimum);
    if (HasFailure()) return;
  }
}

TEST(GuideCombinations, KeepTheOptimumOfLongerLandingSequences) {
  for (const std::uint64_t seed : test_seeds(100)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    landing::Instance instance = awkward_landing(dice, dice.between(6, 8), 30);
    instance.runways = 1 + seed % 4 / 3;
    const std::unique_ptr<Plant> plant = landing::make_plant(instance);
    Problem problem = plant->problem();
    const GuideFile guides = landing_guides(*plant);
    const Outcome reference = solve_guided(problem, {}, {.order = Order::kBestFirst});
    for (int round = 0; round < 3; ++round) {
      const GuideFile file = round == 0 ? guides : random_selection(dice, guides);
      SCOPED_TRACE(kinds_in(file));
      expect_proof(solve_guided(problem, file),
                   reference.cost ? Optimum{reference.cost->amount()} : Optimum{});
    }
    if (HasFailure()) return;
  }
}

TEST(GuideCombinations, KeepTheBridgeOptimum) {
  for (const std::uint64_t seed : test_seeds(150)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    bridge::Instance instance{.objective = seed % 3 == 0 ? Objective::kTime : Objective::kCost};
    for (std::int64_t left = dice.between(2, 5); left > 0; --left) {
      instance.people.push_back(
          {std::to_string(left), Decimal{dice.between(0, 9)}, Decimal{dice.between(0, 5)}});
    }
    if (dice.percent(40)) instance.deadline = Decimal{dice.between(5, 30)};
    const std::unique_ptr<Plant> plant = bridge::make_plant(instance);
    GuideFile guides = plant->guides(instance.objective);
    // The crossing that is under way has to end.
    const std::string rate = instance.objective == Objective::kTime
                                 ? "1"
                                 : instance.people[0].rate.text() + " * Person1.unsafe";
    guides.guides.push_back(
        {.rule = guide_file::LpBound{{1},
                                     {{{1}, "Torch.carried ? " + rate + " * (pace - walk) : 0"}}}});
    try_selections(dice, plant->problem(), guides, brute_force::optimum(instance),
                   "!Person1.returning");
    if (HasFailure()) return;
  }
}

/// Time for the transfers that are left, if the channels shared them in any fractions.
guide_file::LpBound shared_channels(const broadcast::Instance& instance) {
  const std::size_t channels = instance.channels.size();
  guide_file::LpBound program{std::vector<std::int64_t>(channels + 1)};
  program.minimize.back() =
      instance.objective == Objective::kTime ? 1 : instance.base_rate.exact().numerator();
  program.subject_to.push_back({std::vector<std::int64_t>(channels, 1), "uncalled"});
  program.subject_to[0].factors.push_back(0);
  for (std::size_t channel = 0; channel < channels; ++channel) {
    const std::int64_t duration = instance.channels[channel].duration.exact().numerator();
    std::vector<std::int64_t> factors(channels + 1);
    factors[channel] = -duration;
    factors.back() = 1;
    program.subject_to.push_back(
        {factors, fmt::format("Channel{0}.busy ? {1} - Channel{0}.x : 0", channel + 1, duration)});
  }
  return program;
}

TEST(GuideCombinations, KeepTheBroadcastOptimum) {
  for (const std::uint64_t seed : test_seeds(150)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    broadcast::Instance instance{.base_rate = Decimal{dice.between(0, 6)},
                                 .objective = seed % 4 == 0 ? Objective::kTime : Objective::kCost};
    for (std::int64_t left = dice.between(1, 3); left > 0; --left) {
      instance.channels.push_back({std::to_string(left), Decimal{dice.between(0, 5)}});
    }
    for (std::int64_t left = dice.between(2, 4); left > 0; --left) {
      broadcast::Router router{std::to_string(left)};
      router.rates.resize(instance.channels.size());
      for (std::optional<Decimal>& rate : router.rates) {
        if (dice.percent(85)) rate = Decimal{dice.between(0, 5)};
      }
      if (!instance.routers.empty() && dice.percent(30))
        router.rates = instance.routers.back().rates;
      instance.routers.push_back(router);
    }
    if (dice.percent(30)) instance.deadline = Decimal{dice.between(2, 10)};
    const std::unique_ptr<Plant> plant = broadcast::make_plant(instance);
    GuideFile guides = plant->guides(instance.objective);
    guides.guides.push_back({.rule = shared_channels(instance)});
    try_selections(dice, plant->problem(), guides, brute_force::optimum(instance),
                   "!Channel1.busy");
    if (HasFailure()) return;
  }
}

TEST(GuideCombinations, ThreadsKeepTheLandingOptimum) {
  for (const std::uint64_t seed : test_seeds(4)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    landing::Instance instance = awkward_landing(dice, 12, 40);
    instance.runways = 1 + seed % 2;
    for (landing::Plane& plane : instance.planes) plane.latest = Decimal{200};
    const std::unique_ptr<Plant> plant = landing::make_plant(instance);
    Problem problem = plant->problem();
    const GuideFile guides = landing_guides(*plant);
    const Optimum optimum = solve_guided(problem, guides).cost->amount();
    for (const Order order : {Order::kAnytime, Order::kBestFirst}) {
      expect_proof(solve_guided(problem, guides, {.order = order, .threads = 3}), optimum);
    }
  }
}

TEST(GuideCombinations, ThreadsEachSolveTheirOwnPrograms) {
  Problem problem = problem_at(OPTEMPO_SOURCE_DIR "/examples/depot", ".xta");
  GuideFile guides = read_guide_file(OPTEMPO_SOURCE_DIR "/examples/depot.guides.json");
  const Optimum optimum = solve_guided(problem, guides).cost->amount();
  std::erase_if(guides.guides, [](const Guide& guide) { return kind_of(guide) == "bound"; });
  for (const Order order : {Order::kAnytime, Order::kBreadthFirst}) {
    expect_proof(solve_guided(problem, guides, {.order = order, .threads = 3}), optimum);
  }
}

}  // namespace
}  // namespace optempo

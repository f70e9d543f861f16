#include "guides/machine_guides.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "guides/compile.hpp"
#include "guides/guided_solve.hpp"
#include "guides/heads_and_tails.hpp"
#include "plants/jobshop/generate.hpp"
#include "plants/jobshop/plant.hpp"
#include "search/optimize/sweep.hpp"
#include "tests/guides/plain_machine.hpp"
#include "tests/plants/brute_force.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/dice.hpp"

namespace optempo {
namespace {

struct Shop {
  Problem problem;
  /// The one-machine bound, edge finding and no waiting, in that order.
  GuideFile guides;
};

Shop shop_of(const jobshop::Instance& instance) {
  const std::unique_ptr<Plant> plant = jobshop::make_plant(instance);
  return {plant->problem(), plant->guides(Objective::kCost)};
}

/// With ties, durations of 0, and jobs that return to a machine.
jobshop::Instance tiny_shop(Dice& dice, std::int64_t unit = 1) {
  jobshop::Instance instance;
  for (std::int64_t left = dice.between(1, 3); left > 0; --left) {
    instance.machines.emplace_back(Fraction{left});
  }
  instance.jobs.resize(2 + dice.below(3));
  const std::int64_t longest = dice.pick<std::int64_t>({1, 3, 9});
  for (jobshop::Job& job : instance.jobs) {
    for (auto left = dice.between(1, 6 - std::ssize(instance.jobs)); left > 0; --left) {
      job.operations.push_back(
          {dice.below(instance.machines.size()), Decimal{unit * dice.between(0, longest)}});
    }
  }
  return instance;
}

/// Has what the plant lacks: windows, machines of two units, tasks that need none, a price of time,
/// prices on edges, steps that start no task, and machines that are not free at first.
class RichShop {
 public:
  explicit RichShop(Dice& dice) : dice_(dice), rate_(dice.between(1, 3)) {
    guides_.guides = {{.rule = guide_file::OneMachineBound{rate_}},
                      {.rule = guide_file::EdgeFinding{rate_}},
                      {.rule = guide_file::NoWaiting{}}};
    guides_.table = {"time", {{"solo", {{"m0", 4}}}, {"duo", {{"m1", 4}, {"m2", 6}}}}};
    text_ = fmt::format(
        "clock time, m0, m1, m2;\nprocess Rent() {{ state on {{ cost' == {} }}; init on; }}\n",
        rate_ + dice.between(0, 1));
    for (int job = 0; job < 3; ++job) add_job(fmt::format("J{}", job));
  }

  Shop build() && {
    Problem problem{parse_model(text_ + "system Rent, J0, J1, J2;", "shop.xta").network};
    problem.goal = ExpressionReader(problem.network).condition(goal_, "goal");
    return {std::move(problem), std::move(guides_)};
  }

 private:
  void add_job(const std::string& name) {
    std::vector<std::string> edges;
    std::string previous_ended = "true";
    for (int i = 0; i < 2; ++i) {
      const guide_file::Task task{.process = name,
                                  .at = fmt::format("s{}", i),
                                  .machine = dice_.pick<std::string>({"solo", "solo", "duo", ""}),
                                  .duration = dice_.between(0, 4),
                                  .clock = name + ".x",
                                  .earliest = dice_.percent(40) ? dice_.between(1, 9) : 0,
                                  .latest = dice_.percent(30) ? dice_.between(6, 14) : 99};
      const bool has_end_step = i == 0 && dice_.percent(30);
      add_starts(task, has_end_step ? "busy" : fmt::format("s{}", i + 1), previous_ended, edges);
      previous_ended = fmt::format("x >= {}", task.duration);
      if (has_end_step) edges.push_back(fmt::format("busy -> s1 {{ guard {}; }}", previous_ended));
      guides_.table.tasks.push_back(task);
    }
    text_ += fmt::format("process {}() {{ clock x; state s0, busy, s1, s2; init s0; trans {}; }}\n",
                         name, fmt::join(edges, ", "));
    goal_ += fmt::format(" && {0}.s2 && {0}.{1}", name, previous_ended);
  }

  void add_starts(const guide_file::Task& task, const std::string& target, const std::string& guard,
                  std::vector<std::string>& edges) {
    const std::int64_t price = dice_.between(0, 2);
    const auto add = [&](const std::string& is_free, const std::string& take) {
      edges.push_back(fmt::format(
          "{} -> {} {{ guard {} && time >= {} && time <= {}{}; assign x = 0, cost += {}{}; }}",
          task.at, target, guard, task.earliest, *task.latest, is_free, price, take));
    };
    if (task.machine.empty()) add("", "");
    for (const guide_file::Machine& machine : guides_.table.machines) {
      if (machine.name != task.machine) continue;
      for (const guide_file::Unit& unit : machine.units) {
        add(fmt::format(" && {} >= {}", unit.clock, unit.free_at),
            fmt::format(", {} = {}", unit.clock, unit.free_at - task.duration));
      }
    }
  }

  Dice& dice_;
  std::int64_t rate_;
  std::string text_;
  std::string goal_ = "true";
  GuideFile guides_;
};

GuideFile subset_of(GuideFile file, unsigned mask) {
  for (std::size_t i = file.guides.size(); i-- > 0;) {
    if ((mask >> i & 1U) == 0) file.guides.erase(file.guides.begin() + static_cast<int>(i));
  }
  return file;
}

/// No lucky plan from elsewhere can hide a wrong cut here. The first sweep earns the second its
/// shaving, and the second has the ceiling that cuts most.
void expect_sweeps_find(const CompiledNetwork& compiled, const Guidance& guidance, Cost optimum) {
  const Setting setting(compiled, guidance, Pricing::kInfimum);
  const SolveOptions options;
  Watch watch(options, [] {});
  Crew crew(setting, 1, watch);
  Sweep sweep(crew);
  for (const Cost margin : {optimum + Cost{2}, Cost{1}}) {
    sweep.start(optimum + margin);
    sweep.run(UINT64_MAX);
    EXPECT_EQ(sweep.incumbent().ceiling.amount(), optimum.amount());
  }
}

void expect_subsets_keep(Shop& shop, std::optional<Cost> optimum) {
  for (unsigned mask = 0; mask < 16; ++mask) {
    SCOPED_TRACE(mask);
    CompiledNetwork compiled(shop.problem);
    // Without the automatic guides, zones are not rays.
    const Guidance guidance = compile_guides(shop.problem.network, compiled,
                                             subset_of(shop.guides, mask), {.automatic = mask < 8});
    const Outcome outcome = solve(compiled, guidance);
    ASSERT_EQ(outcome.status, optimum ? Status::kOptimal : Status::kInfeasible);
    EXPECT_EQ(outcome.cost, optimum);
    if (optimum) expect_sweeps_find(compiled, guidance, *optimum);
  }
}

TEST(MachineGuides, EverySubsetAgreesWithBruteForce) {
  for (const std::uint64_t seed : test_seeds(100)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const jobshop::Instance instance = tiny_shop(dice);
    Shop shop = shop_of(instance);
    const Cost optimum{*brute_force::optimum(instance)};
    EXPECT_EQ(solve(shop.problem).cost, optimum);
    expect_subsets_keep(shop, optimum);
  }
}

TEST(MachineGuides, EverySubsetKeepsTheOptimumOfRicherModels) {
  for (const std::uint64_t seed : test_seeds(40)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Shop shop = RichShop(dice).build();
    expect_subsets_keep(shop, solve(shop.problem).cost);
  }
}

TEST(MachineGuides, KeepTheOptimumOfShopsTooLargeForBruteForce) {
  for (const std::uint64_t seed : test_seeds(30)) {
    SCOPED_TRACE(seed);
    Shop shop = shop_of(jobshop::generate(
        seed, {.jobs = 5, .machines = 4, .max_duration = 9, .irregular = seed % 2 == 0}));
    const Outcome plain = solve_guided(shop.problem, {}, {.order = Order::kBestFirst});
    CompiledNetwork compiled(shop.problem);
    expect_sweeps_find(compiled, compile_guides(shop.problem.network, compiled, shop.guides),
                       *plain.cost);
  }
}

TEST(MachineGuides, RoundCostsThatExceedThirtyTwoBitsSafely) {
  for (const std::uint64_t seed : test_seeds(30)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const jobshop::Instance instance = tiny_shop(dice, 1009);
    constexpr std::int64_t kRate = 999'983;
    Shop shop = shop_of(instance);
    shop.problem.network.base_rate = kRate;
    shop.guides.guides[0].rule = guide_file::OneMachineBound{kRate};
    expect_subsets_keep(shop, Cost{kRate} * *brute_force::optimum(instance));
  }
}

/// Checks, in every state that is expanded, heads and tails against their plain twin.
class TwinCheck : public MoveFilter {
 public:
  TwinCheck(const std::shared_ptr<const Tasks>& tasks, const Workshop& workshop)
      : ends_(tasks, Cost{1}, true, std::make_shared<Precedences>(tasks->list.size()), workshop) {}

  void filter(const Candidate& state, Moves& /*moves*/) override {
    const bool fits = ends_.update({state, state.paid, state.ceiling});
    const auto plain = fixed_point(state);
    ASSERT_EQ(fits, plain.has_value());
    if (!fits) return;
    ends_.readiness().pending().for_each([&](std::size_t task) {
      EXPECT_EQ(ends_.head(task), (*plain)[task].head);
      EXPECT_EQ(ends_.tail(task), (*plain)[task].tail);
    });
  }

 private:
  std::int64_t moment(const Candidate& state, Clock clock, std::int64_t value) {
    const Slot slot = state.zone.find(clock);
    if (slot == kAbsent) return state.paid.amount();
    const auto least = infimum_.of_cost_plus(state.zone, std::array{Term{slot, Cost{-1}}});
    return std::max(state.paid.amount(), least ? least->amount() + value : 0);
  }

  plain::Tasks read(const Candidate& state, const BitSet& pending) {
    plain::Tasks all;
    for (const Tasks::Task& task : ends_.tasks().list) {
      const Tasks::Unit& unit = ends_.tasks().machines[task.machine].units[0];
      std::int64_t head = moment(state, unit.clock, unit.free_at);
      if (task.previous != Tasks::kNone && !pending.contains(task.previous)) {
        head = std::max(head, moment(state, task.clock, all[task.previous].duration));
      }
      all.push_back({head, task.duration, 0});
    }
    return all;
  }

  std::optional<plain::Tasks> fixed_point(const Candidate& state) {
    const BitSet& pending = ends_.readiness().pending();
    std::vector<std::vector<std::size_t>> machines(ends_.tasks().machines.size());
    std::vector<std::array<std::size_t, 2>> chains;
    pending.for_each([&](std::size_t number) {
      const Tasks::Task& task = ends_.tasks().list[number];
      machines[task.machine].push_back(number);
      if (task.next != Tasks::kNone) chains.push_back({number, task.next});
    });
    return plain::fixed_point(read(state, pending), machines, chains, state.ceiling.amount() - 1);
  }

  HeadsAndTails ends_;
  Infimum infimum_;
};

TEST(HeadsAndTails, AgreeWithTheirPlainTwin) {
  for (const std::uint64_t seed : test_seeds(12)) {
    SCOPED_TRACE(seed);
    Shop shop = shop_of(jobshop::generate(seed, {.jobs = 3, .machines = 3, .max_duration = 9}));
    const Cost optimum = *solve(shop.problem).cost;
    CompiledNetwork compiled(shop.problem);
    GuideContext context(shop.problem.network, compiled);
    const auto tasks =
        std::make_shared<Tasks>(shop.guides.table, std::vector<Component>{}, context);
    Guidance guidance(compiled);
    guidance.leeway = compiled.clocks.leeway(seed % 2 == 0);
    guidance.make_kit = [&](const Workshop& workshop) {
      GuideKit kit;
      kit.filters.push_back(std::make_unique<TwinCheck>(tasks, workshop));
      return kit;
    };
    expect_sweeps_find(compiled, guidance, optimum);
  }
}

plain::Tasks random_machine(Dice& dice, std::int64_t most, OneMachine& fast) {
  plain::Tasks tasks(dice.between(1, most));
  fast.clear();
  for (plain::Task& task : tasks) {
    const std::int64_t spread = 4 * std::ssize(tasks);
    task = {dice.between(0, spread), dice.between(0, 8), dice.between(0, spread)};
    fast.add(static_cast<int>(task.head), static_cast<int>(task.duration),
             static_cast<int>(task.tail));
  }
  return tasks;
}

TEST(OneMachine, AgreesWithItsPlainTwin) {
  OneMachine fast(20);
  for (const std::uint64_t seed : test_seeds(300)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const plain::Tasks tasks = random_machine(dice, 20, fast);
    const int bound = fast.preemptive_bound();
    ASSERT_EQ(bound, plain::preemptive_bound(tasks));
    const int horizon = bound + static_cast<int>(dice.between(-1, 8));
    const std::optional<plain::Tasks> narrowed = plain::narrow(tasks, horizon);
    ASSERT_EQ(fast.narrow(horizon), narrowed.has_value());
    for (std::size_t i = 0; narrowed && i < tasks.size(); ++i) {
      EXPECT_EQ(fast.head(i), (*narrowed)[i].head);
      EXPECT_EQ(fast.tail(i), (*narrowed)[i].tail);
    }
  }
}

TEST(OneMachine, KeepsEveryOrderThatFits) {
  OneMachine fast(5);
  for (const std::uint64_t seed : test_seeds(1000)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const plain::Tasks tasks = random_machine(dice, 5, fast);
    const int horizon = fast.preemptive_bound() + static_cast<int>(dice.between(0, 5));
    const std::optional<plain::Tasks> exact = plain::by_enumeration(tasks, horizon);
    if (!exact) continue;
    ASSERT_TRUE(fast.narrow(horizon));
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      EXPECT_LE(fast.head(i), (*exact)[i].head);
      EXPECT_LE(fast.tail(i), (*exact)[i].tail);
    }
  }
}

TEST(MachineGuides, RefuseWhatTheyCannotHandle) {
  const auto expect_refusal = [](const std::string& message, auto&& spoil) {
    Shop shop = shop_of(jobshop::generate(0, {.jobs = 2, .machines = 2}));
    spoil(shop.guides);
    EXPECT_THAT([&] { solve_guided(shop.problem, shop.guides); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
  };
  expect_refusal("at least 1",
                 [](GuideFile& file) { file.guides[1].rule = guide_file::EdgeFinding{0}; });
  expect_refusal("when it ends", [](GuideFile& file) { file.table.tasks[0].clock = ""; });
  expect_refusal("earliest start", [](GuideFile& file) { file.table.tasks[0].earliest = 1; });
  expect_refusal("starting early", [](GuideFile& file) {
    file.table.tasks[0].early_rate = file.table.tasks[0].target = 1;
  });
  expect_refusal("not separations", [](GuideFile& file) {
    file.table.machines[0].separation = {{1}};
    file.table.machines[0].units[0].last = "0";
  });
}

TEST(MachineGuides, ThreadsProveTheSameOptimum) {
  for (const std::uint64_t seed : test_seeds(3)) {
    SCOPED_TRACE(seed);
    Shop shop = shop_of(jobshop::generate(seed, {.jobs = 8, .machines = 8}));
    const Outcome alone = solve_guided(shop.problem, shop.guides);
    const Outcome together = solve_guided(shop.problem, shop.guides, {.threads = 3});
    EXPECT_EQ(together.status, Status::kOptimal);
    EXPECT_EQ(together.cost, alone.cost);
    EXPECT_EQ(solve_guided(shop.problem, shop.guides).stats.explored, alone.stats.explored);
  }
}

}  // namespace
}  // namespace optempo

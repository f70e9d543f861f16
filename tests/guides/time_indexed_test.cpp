#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "guides/relaxed_sequence.hpp"
#include "guides/swaps.hpp"
#include "plants/landing/generate.hpp"
#include "plants/landing/plant.hpp"
#include "tests/guides/text_problem.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/dice.hpp"

namespace optempo {
namespace {

using TimedTask = Tasks::Task;

std::int64_t plain_penalty(const TimedTask& task, std::int64_t time) {
  return task.early_rate.amount() * std::max<std::int64_t>(0, task.target - time) +
         task.late_rate.amount() * std::max<std::int64_t>(0, time - task.target);
}

/// Its target may lie outside its window, and its rates may be zero.
TimedTask random_timed_task(Dice& dice, std::int64_t horizon) {
  TimedTask task{};
  task.earliest = dice.between(0, horizon / 2);
  task.latest = task.earliest + dice.between(0, horizon);
  task.target = dice.between(0, horizon);
  task.early_rate = Cost{dice.between(0, 4)};
  task.late_rate = Cost{dice.between(0, 4)};
  return task;
}

/// What is saved if `first` and `next` trade their starts. Nothing if a window forbids it.
std::optional<std::int64_t> saving_of_swap(const TimedTask& first, std::int64_t sooner,
                                           const TimedTask& next, std::int64_t later) {
  if (sooner < next.earliest || later > first.latest) return {};
  return plain_penalty(first, sooner) + plain_penalty(next, later) - plain_penalty(first, later) -
         plain_penalty(next, sooner);
}

TEST(Swaps, PayAtEveryTimeToSwap) {
  std::size_t rules = 0;
  for (const std::uint64_t seed : test_seeds(10'000)) {
    Dice dice(seed);
    const TimedTask starter = random_timed_task(dice, 30);
    const TimedTask waiting = random_timed_task(dice, 30);
    const std::int64_t gap = dice.between(1, 8);
    const std::int64_t deadline = std::min(starter.latest, waiting.latest);
    const std::optional<Range> times = times_to_swap(starter, waiting, gap, deadline);
    if (!times) continue;
    ++rules;
    for (std::int64_t time = times->low; time <= times->high; ++time) {
      for (std::int64_t later = time + gap; later <= deadline; ++later) {
        ASSERT_GT(saving_of_swap(starter, time, waiting, later), 0) << "seed " << seed;
      }
    }
  }
  EXPECT_GT(rules, 0U);
}

TEST(Swaps, PayBeforeTheFirstTimeToKeepOrder) {
  std::size_t pairs = 0;
  for (const std::uint64_t seed : test_seeds(10'000)) {
    Dice dice(seed);
    const TimedTask first = random_timed_task(dice, 30);
    const TimedTask next = dice.percent(15) ? first : random_timed_task(dice, 30);
    const std::int64_t gap = dice.between(1, 8);
    const std::int64_t low = dice.between(0, 30);
    const Range starts{low, low + dice.between(0, gap)};
    const bool on_ties = dice.percent(50);
    const std::int64_t end = first_time_to_keep_order(first, next, starts, gap, on_ties);
    for (auto time = std::max(low, first.earliest); time <= starts.high; ++time) {
      for (std::int64_t later = time + gap; later < end && later <= next.latest; ++later) {
        ++pairs;
        ASSERT_GT(saving_of_swap(first, time, next, later), on_ties ? -1 : 0) << "seed " << seed;
      }
    }
  }
  EXPECT_GT(pairs, 0U);
}

/// Tasks on one machine. Their times are multiples of `tick`, and so are those of a best plan.
struct Congestion {
  static constexpr std::int64_t kTicks = 60;

  Congestion(Dice& dice, Tasks table) : tasks(std::move(table)) {
    tick = dice.pick<std::int64_t>({1, 1, 7, 131, 100'003});
    const std::int64_t rate = dice.pick<std::int64_t>({1, 1, 1009, 1'000'003});
    const std::int64_t offset = dice.pick<std::int64_t>({0, 0, 12});
    Tasks::Machine& machine = tasks.machines.emplace_back();
    machine.units.resize(dice.pick<std::size_t>({1, 1, 2, 3}));
    machine.kinds = 1 + dice.below(3);
    for (std::size_t pair = 0; pair < machine.kinds * machine.kinds; ++pair) {
      machine.separations.push_back(tick * dice.pick<std::int64_t>({1, 2, 2, 3, 6}));
    }
    for (std::int64_t left = dice.between(2, 5); left > 0; --left) {
      TimedTask task = random_timed_task(dice, dice.pick<std::int64_t>({4, 12}));
      task.kind = dice.below(machine.kinds);
      task.earliest = dice.percent(25) ? 0 : (task.earliest + offset) * tick;
      task.latest = dice.percent(40) ? kMaxClockValue : (task.latest + offset + 4) * tick;
      task.target = (task.target + offset) * tick;
      task.early_rate = task.early_rate * rate;
      task.late_rate = task.late_rate * rate;
      tasks.list.push_back(!tasks.list.empty() && dice.percent(25) ? dice.pick(tasks.list) : task);
    }
  }

  static constexpr std::int64_t kNoPlan = INT64_MAX / 8;

  /// The least that the tasks in `subset` pay on one unit from tick `now` on, after a start of
  /// `kind` at tick `since`. Only neighbours are kept apart, so no true optimum is lower.
  std::int64_t on_one_unit(unsigned subset, std::int64_t now, std::size_t kind,
                           std::int64_t since) {
    if (subset == 0) return 0;
    std::int64_t best = kNoPlan;
    for (std::size_t number = 0; number < tasks.list.size(); ++number) {
      if ((subset >> number & 1U) == 0) continue;
      const std::int64_t gap = kind == Tasks::kNone ? 0 : ticks_between(kind, number);
      best = std::min(best, led_by(number, subset, std::max(now, since + gap)));
    }
    return best;
  }

  /// The same if the task starts first, at tick `at` or later.
  std::int64_t led_by(std::size_t number, unsigned subset, std::int64_t at) {
    if (at >= kTicks) return kNoPlan;
    std::int64_t& known = known_[(subset * 8 + number) * kTicks + at];
    if (known < 0) known = std::min(led_at(number, subset, at), led_by(number, subset, at + 1));
    return known;
  }

  std::int64_t led_at(std::size_t number, unsigned subset, std::int64_t at) {
    const TimedTask& task = tasks.list[number];
    if (at * tick < task.earliest || at * tick > task.latest) return kNoPlan;
    return plain_penalty(task, at * tick) +
           on_one_unit(subset & ~(1U << number), at, task.kind, at);
  }

  std::int64_t on_free_units(unsigned subset, std::int64_t now, std::int64_t units) {
    if (units == 0 || subset == 0) return subset == 0 ? 0 : kNoPlan;
    std::int64_t best = kNoPlan;
    for (unsigned part = subset; part != 0; part = (part - 1) & subset) {
      best = std::min(best, on_one_unit(part, now, Tasks::kNone, 0) +
                                on_free_units(subset & ~part, now, units - 1));
    }
    return best;
  }

  std::int64_t ticks_between(std::size_t kind, std::size_t number) const {
    return tasks.machines[0].separation(kind, tasks.list[number].kind) / tick;
  }

  Tasks tasks;
  std::int64_t tick;

 private:
  std::vector<std::int64_t> known_ = std::vector<std::int64_t>(32 * 8 * kTicks, -1);
};

/// Compares each kind of floor with the optimum, for one set of pending tasks and one time.
void expect_true_floors(Congestion& given, const RelaxedSequence& relaxed, Dice& dice) {
  const std::size_t count = given.tasks.list.size();
  const auto subset = static_cast<unsigned>(dice.below(1U << count));
  const std::int64_t now = dice.between(0, 24);
  const auto cell = [&](std::int64_t at) { return relaxed.cell_of(at * given.tick); };
  const auto is_on_grid = [&](std::int64_t at) {
    return at * given.tick >= relaxed.times_of(0).low && cell(at) < relaxed.cells();
  };
  std::int64_t prizes = 0;
  for (std::size_t member = 0; member < count; ++member) {
    if ((subset >> member & 1U) != 0) prizes += relaxed.prize(member);
  }
  const auto floor = [&](std::int64_t ahead) { return relaxed.to_cost(prizes + ahead).amount(); };
  const std::int64_t from = relaxed.from()[cell(now)];
  const std::int64_t units = std::ssize(given.tasks.machines[0].units);
  EXPECT_LE(floor(units * from), given.on_free_units(subset, now, units));

  const std::size_t member = dice.below(count);
  const std::size_t kind = given.tasks.list[member].kind;
  if (!is_on_grid(now)) return;
  EXPECT_LE(floor(relaxed.after(kind)[cell(now)]), given.on_one_unit(subset, now, kind, now));

  // A start may be ruled out by a swap, but then another task starts as well there.
  std::int64_t best = Congestion::kNoPlan;
  std::int64_t floor_of_best = 0;
  for (std::size_t first = 0; first < count; ++first) {
    if ((subset >> first & 1U) == 0) continue;
    const std::int64_t cost = given.led_at(first, subset, now);
    if (cost >= Congestion::kNoPlan) continue;
    const std::int64_t own = floor(relaxed.starting_with(first)[cell(now)]);
    EXPECT_LE(relaxed.least_with(first)[cell(now)], relaxed.starting_with(first)[cell(now)]);
    std::tie(best, floor_of_best) = std::min(std::pair{best, floor_of_best}, std::pair{cost, own});
  }
  EXPECT_LE(floor_of_best, best);
}

TEST(RelaxedSequence, NeverOvershoots) {
  Problem problem = problem_from("process P() { state a; init a; } system P;", "P.a");
  CompiledNetwork compiled(problem);
  GuideContext context(problem.network, compiled);
  const Tasks no_tasks({}, {}, context);
  std::size_t tight = 0;
  for (const std::uint64_t seed : test_seeds(500)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Congestion given(dice, no_tasks);
    std::vector<std::size_t> members(given.tasks.list.size());
    std::iota(members.begin(), members.end(), 0);
    const std::int64_t optimum = given.on_free_units((1U << members.size()) - 1, 0,
                                                     std::ssize(given.tasks.machines[0].units));
    const Cost aim{optimum < Congestion::kNoPlan ? 1 + optimum * dice.between(1, 2) : 1000};
    const auto relaxed = RelaxedSequence::make(given.tasks, members, aim, dice.percent(70));
    if (!relaxed) continue;
    std::vector<double> prizes(members.size());
    relaxed->optimise(aim, prizes);
    tight += relaxed->from()[0] < 0 ? 1 : 0;
    for (int round = 0; round < 30; ++round) expect_true_floors(given, *relaxed, dice);
    if (HasFailure()) return;
  }
  EXPECT_GT(tight, 0U);
}

/// Planes arrive faster than the runways can take them.
landing::Instance congested_landing(std::uint64_t seed) {
  Dice dice(seed);
  const auto runways = dice.pick<std::int64_t>({1, 1, 1, 2});
  landing::Instance instance = landing::generate(
      seed,
      {.planes = static_cast<std::size_t>(dice.between(14, runways == 1 ? 30 : 16)),
       .wake = dice.pick<landing::Wake>({landing::Wake::kIcao, landing::Wake::kRandom}),
       .classes = 1 + dice.below(3),
       .density_percent = runways * dice.between(90, 130),
       .triangle = dice.percent(25) ? landing::Triangle::kBreakByClass : landing::Triangle::kKeep,
       .shuffle = dice.percent(50),
       .rate_decimals = dice.pick<int>({0, 2}),
       .max_early = dice.pick<std::int64_t>({100, 600}),
       .window = dice.pick<std::int64_t>({900, 1800, 100'000})});
  instance.runways = static_cast<std::size_t>(runways);
  return instance;
}

TEST(TimeIndexedBound, KeepsTheOptimumOfCongestedLandings) {
  std::size_t sharpened = 0;
  // The sanitizers run a tenth of the seeds, and the first hard instance is the fifth.
  for (const std::uint64_t seed : test_seeds(50)) {
    SCOPED_TRACE(seed);
    const std::unique_ptr<Plant> plant = landing::make_plant(congested_landing(seed));
    const auto solve_without = [&](const std::vector<std::string>& kinds) {
      GuideFile file = plant->guides(Objective::kCost);
      std::erase_if(file.guides, [&](const guide_file::Guide& guide) {
        return std::ranges::find(kinds, kind_of(guide)) != kinds.end();
      });
      Problem problem = plant->problem();
      return solve_guided(problem, file, {.memory_limit_bytes = 3 << 20, .threads = 1});
    };
    const std::vector outcomes{solve_without({}), solve_without({"time-indexed"}),
                               solve_without({"exchange"}),
                               solve_without({"time-indexed", "exchange"})};
    sharpened += outcomes[0].stats.explored < outcomes[1].stats.explored ? 1 : 0;
    // Between proofs this means equal optima, and it still holds for a search that was cut short.
    for (const Outcome& proof : outcomes) {
      for (const Outcome& plan : outcomes) {
        EXPECT_LE(proof.bound.amount(), plan.cost.value_or(Cost::infinite()).amount());
      }
    }
  }
  EXPECT_GT(sharpened, 0U);
}

// Swapping such planes saves nothing, so every guide must break the tie the same way.
TEST(TimeIndexedBound, AgreesWithExchangeOnPlanesThatDifferInOneRate) {
  struct Arrival {
    std::int64_t target;
    std::size_t group;
    std::int64_t early_rate;
    std::int64_t late_rate;
  };
  const std::vector<Arrival> arrivals{
      {35, 0, 5, 4},  {35, 0, 4, 4},  {47, 1, 4, 1},  {47, 1, 4, 2},  {57, 0, 5, 5},
      {65, 0, 5, 3},  {71, 1, 2, 3},  {71, 1, 1, 3},  {81, 0, 2, 1},  {83, 0, 4, 3},
      {87, 0, 1, 3},  {94, 0, 4, 2},  {94, 0, 3, 2},  {104, 0, 3, 2}, {106, 1, 2, 3},
      {110, 0, 5, 2}, {114, 0, 4, 4}, {123, 0, 3, 4}, {131, 1, 2, 3}, {131, 1, 1, 3}};
  landing::Instance instance{.groups = 2};
  for (const std::int64_t gap : {6, 7, 3, 4}) instance.separations.push_back(Decimal{gap});
  for (const auto& [target, group, early_rate, late_rate] : arrivals) {
    instance.planes.push_back({"", Decimal{target - 30}, Decimal{target}, Decimal{target + 200},
                               Decimal{early_rate}, Decimal{late_rate}, group});
  }
  const std::unique_ptr<Plant> plant = landing::make_plant(instance);
  Problem problem = plant->problem();
  const Outcome outcome = solve_guided(problem, plant->guides(Objective::kCost), {.threads = 1});
  EXPECT_EQ(outcome.bound.amount(), 157);
}

}  // namespace
}  // namespace optempo

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "pta/lang/read.hpp"
#include "pta/plan/replay.hpp"
#include "search/optimize/guidance.hpp"
#include "search/optimize/solve.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/dice.hpp"

// However a search is cut short, its status and its bound are true.
namespace optempo {
namespace {

constexpr std::array kOrdersToCut{Order::kAnytime, Order::kBestFirst, Order::kBreadthFirst,
                                  Order::kDepthFirst, Order::kRandomDepthFirst};

/// Jobs queue for one server, and pay until they are done. Smith's rule gives the optimum.
struct Queue {
  Queue(std::uint64_t seed, std::size_t count) {
    Dice dice(seed);
    std::vector<std::pair<std::int64_t, std::int64_t>> jobs(count);
    std::string model = R"(
      clock x;
      int[0, 1] busy;
      int[0, 20] done;
      process Job(const int length, const int rate) {
        state waiting { cost' == rate }, served { x <= length && cost' == rate }, gone;
        init waiting;
        trans waiting -> served { guard !busy; assign busy = 1, x = 0; },
              served -> gone { guard x >= length; assign busy = 0, done++; };
      })";
    std::string system = "system ";
    for (std::size_t i = 0; i < count; ++i) {
      jobs[i] = {dice.between(1, 9), dice.between(1, 9)};
      model += fmt::format("J{} = Job({}, {});", i, jobs[i].first, jobs[i].second);
      system += fmt::format("J{}{}", i, i + 1 < count ? "," : ";");
    }
    problem.network = parse_model(model + system, "queue.xta").network;
    problem.goal = condition(fmt::format("done == {}", count));

    std::ranges::sort(jobs, [](auto a, auto b) { return a.first * b.second < b.first * a.second; });
    std::int64_t now = 0;
    for (const auto& [length, rate] : jobs) optimum += Cost{rate} * (now += length);
  }

  Expr condition(const std::string& text) {
    return ExpressionReader(problem.network).condition(text, "test");
  }

  Outcome solve_within(const std::string& restriction, const SolveOptions& options) {
    const Expr keep = condition(restriction);
    CompiledNetwork compiled(problem);
    Guidance guidance(compiled);
    guidance.restrictions.push_back(compiled.program.value(keep));
    return solve(compiled, guidance, options);
  }

  void expect_true(const Outcome& outcome) const {
    EXPECT_NE(outcome.status, Status::kInfeasible);
    EXPECT_LE(outcome.bound, optimum);
    EXPECT_EQ(outcome.status == Status::kOptimal, outcome.cost == outcome.bound);
    EXPECT_EQ(outcome.status == Status::kOptimal, outcome.stopped_by.empty());
    EXPECT_EQ(outcome.status == Status::kUnknown, !outcome.run);
    if (!outcome.run) return;
    EXPECT_EQ(replay(problem, *outcome.run).objective, Fraction{outcome.cost->amount()});
  }

  Problem problem;
  Cost optimum;
};

TEST(Anytime, ARestrictionProvesNothingByItself) {
  std::size_t lossy = 0;
  for (const std::uint64_t seed : test_seeds(40)) {
    SCOPED_TRACE(seed);
    Queue queue(seed, 5);
    for (const Order order : kOrdersToCut) {
      const Outcome outcome = queue.solve_within("J0.waiting || J1.gone", {.order = order});
      queue.expect_true(outcome);
      lossy += outcome.cost > queue.optimum ? 1 : 0;

      const Outcome nothing = queue.solve_within("done < 3", {.order = order});
      queue.expect_true(nothing);
      EXPECT_EQ(nothing.stopped_by, "restrictions");
    }
  }
  EXPECT_GT(lossy, 0U);
}

TEST(Anytime, AGapIsKeptAndItsBoundIsTrue) {
  for (const std::uint64_t seed : test_seeds(30)) {
    SCOPED_TRACE(seed);
    const Queue queue(seed, 7);
    for (const Order order : kOrdersToCut) {
      const double gap = seed % 2 == 0 ? 0.05 : 0.5;
      const Outcome outcome = solve(queue.problem, {.order = order, .gap = gap});
      queue.expect_true(outcome);
      ASSERT_TRUE(outcome.cost);
      EXPECT_LE((*outcome.cost - outcome.bound).amount(), gap * outcome.cost->amount());
    }
  }
}

void cut_short_in_every_way(unsigned threads) {
  // Millions of states, so that no limit below comes too late.
  const Queue queue(threads, 20);
  for (const Order order : kOrdersToCut) {
    SCOPED_TRACE(static_cast<int>(order));
    std::atomic<bool> stop = true;
    const SolveOptions flagged{.order = order, .threads = threads, .stop = &stop};
    queue.expect_true(solve(queue.problem, flagged));

    stop = false;
    SolveOptions options = flagged;
    options.on_progress = [&](const Progress& progress) {
      EXPECT_LE(progress.bound, queue.optimum);
      stop = true;
    };
    queue.expect_true(solve(queue.problem, options));
    for (const int milliseconds : {0, 1, 20}) {
      options = {.order = order,
                 .time_limit = std::chrono::milliseconds(milliseconds),
                 .threads = threads};
      queue.expect_true(solve(queue.problem, options));
    }
    for (const std::size_t bytes : {1U, 1U << 22U}) {
      const Outcome outcome =
          solve(queue.problem, {.order = order, .memory_limit_bytes = bytes, .threads = threads});
      queue.expect_true(outcome);
      EXPECT_EQ(outcome.stopped_by, "memory limit");
    }
  }
}

TEST(Anytime, StopsAndLimitsLeaveATrueBound) { cut_short_in_every_way(1); }

TEST(Anytime, StopsAndLimitsLeaveATrueBoundOnThreads) { cut_short_in_every_way(3); }

TEST(Anytime, ThreadsProveTheSameOptimum) {
  for (const std::uint64_t seed : test_seeds(2)) {
    Queue queue(seed, 11);
    for (const Order order : {Order::kAnytime, Order::kBestFirst, Order::kBreadthFirst}) {
      const SolveOptions options{.order = order, .threads = static_cast<unsigned>(2 + seed % 3)};
      const Outcome outcome = solve(queue.problem, options);
      queue.expect_true(outcome);
      EXPECT_EQ(outcome.status, Status::kOptimal);
      queue.expect_true(queue.solve_within("J0.waiting || J1.gone", options));
    }
  }
}

TEST(Anytime, EndsWhenTheOnlyDifferenceIsOfAClockWithItself) {
  Problem problem{parse_model(R"(
    clock x, y;
    process P() {
      state a { x <= 1 }, b;
      init a;
      trans a -> a { guard x == 1 && y - y <= 0; assign x = 0; };
    }
    system P;)",
                              "loop.xta")
                      .network};
  problem.goal = ExpressionReader(problem.network).condition("P.b", "goal");
  EXPECT_EQ(solve(problem, {.time_limit = std::chrono::seconds(5)}).status, Status::kInfeasible);
}

TEST(Anytime, OneThreadAlwaysDoesTheSame) {
  const Queue queue(0, 9);
  const Outcome first = solve(queue.problem);
  const Outcome second = solve(queue.problem);
  EXPECT_EQ(first.stats.explored, second.stats.explored);
  EXPECT_TRUE(std::ranges::equal(first.run->steps, second.run->steps, {},
                                 &optempo::Run::Step::moves, &optempo::Run::Step::moves));
}

}  // namespace
}  // namespace optempo

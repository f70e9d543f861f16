#include "pta/plan/replay.hpp"

#include "tests/plan/sketch.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/dice.hpp"

namespace optempo {
namespace {

using testing::HasSubstr;

class Replaying : public testing::Test, public Sketch {
 protected:
  std::string fault(std::vector<optempo::Run::Step> steps) {
    return message_of<InvalidPlan>([&] { replay(problem, run_through(std::move(steps))); });
  }
  bool valid(std::vector<optempo::Run::Step> steps) {
    return fault(std::move(steps)) == "nothing was thrown";
  }
};

TEST_F(Replaying, AddsRatesAndPricesUpToTheEnd) {
  network.base_rate = 1;
  process("P", {plain({}, pay(is(x, Op::kMultiply, 3)))}, {.rate = number(2)}, {.rate = number(4)});
  problem.goal = is(x, Op::kGreaterEqual, 2);
  const optempo::Run run{{{Fraction(1, 3), {{}}}}, Fraction{2}};
  const Replay result = replay(problem, run);
  EXPECT_EQ(result.steps[0].cost, Fraction{2});
  EXPECT_EQ(result.objective, Fraction(31, 3));
  problem.objective = Objective::kTime;
  EXPECT_EQ(replay(problem, run).objective, Fraction{2});
}

TEST_F(Replaying, SaysWhichStepFailsAndWhy) {
  const ProcessId p =
      process("P", {plain(is(x, Op::kGreater, 2))}, {.invariant = is(x, Op::kLessEqual, 4)});
  process("Q", {plain()});
  problem.goal = all_of({at_location(p, kB), is(n, Op::kEqual, 0)});
  EXPECT_TRUE(valid({step_at(4, {0})}));
  EXPECT_EQ(fault({step_at(2, {0})}),
            "step 1, at time 2: the guard of P's edge a -> b does not hold (x = 2)");
  EXPECT_THAT(fault({step_at(5, {1})}), HasSubstr("too long: the invariant of P.a"));
  EXPECT_THAT(fault({step_at(3, {0}), step_at(3, {0})}), HasSubstr("step 2, at time 3: P is in b"));
  EXPECT_THAT(fault({step_at(3, {0}), step_at(2, {1})}), HasSubstr("time runs backwards"));
  EXPECT_THAT(fault({step_at(3, {0, 1})}), HasSubstr("must be the only move"));
  EXPECT_THAT(fault({step_at(3, {7})}), HasSubstr("no such edge"));
  EXPECT_THAT(fault({step_at(3, {1})}), HasSubstr("goal does not hold, since P is still in a"));
}

TEST_F(Replaying, TestsTheInvariantOfAProcessThatDidNotMove) {
  process("P", {plain({}, assign(n, number(1)))});
  process("Q", {}, {.invariant = is(n, Op::kEqual, 0)});
  EXPECT_THAT(fault({step_at(0, {0})}), HasSubstr("afterwards the invariant of Q.a"));
}

TEST_F(Replaying, PairsOneSenderWithOneReceiver) {
  const Expr go = channel("go");
  process("R", {receives(go)});
  process("S", {sends(go)});
  process("T", {receives(go)});
  process("U", {receives(channel("other"))});
  EXPECT_TRUE(valid({step_at(1, {1, 0})}));
  EXPECT_THAT(fault({step_at(1, {1})}), HasSubstr("exactly one receiver"));
  EXPECT_THAT(fault({step_at(1, {1, 0, 2})}), HasSubstr("exactly one receiver"));
  EXPECT_THAT(fault({step_at(1, {0, 1})}), HasSubstr("must be the sender's"));
  EXPECT_THAT(fault({step_at(1, {1, 3})}), HasSubstr("does not receive on go"));
  EXPECT_THAT(fault({step_at(1, {1, 1})}), HasSubstr("S moves twice"));
}

TEST_F(Replaying, BroadcastsToAllWhoCanHearInOrder) {
  const Expr news = channel("news", false, true);
  const Expr at_first = is(n, Op::kEqual, 0);
  process("R", {receives(news, at_first, assign(n, number(3), Op::kMultiply))});
  process("S", {sends(news, assign(n, number(2))), receives(news)});
  process("T", {receives(news, at_first, assign(n, number(1), Op::kAdd))});
  process("Deaf", {receives(news, is(n, Op::kEqual, 2))});
  network.after_update = assign(n, number(10), Op::kMultiply);
  problem.goal = is(n, Op::kEqual, 70);
  EXPECT_TRUE(valid({step_at(0, {1, 0, 2})}));
  EXPECT_THAT(fault({step_at(0, {1, 0})}), HasSubstr("T can receive the broadcast on news"));
  EXPECT_THAT(fault({step_at(0, {1, 2, 0})}), HasSubstr("out of order"));
}

TEST_F(Replaying, StopsTimeForAnUrgentChannelOnlyWhenBothEndsAreReady) {
  const Expr hurry = channel("hurry", true);
  process("S", {sends(hurry), receives(hurry)});
  process("R", {receives(hurry, is(n, Op::kEqual, 1))});
  process("Switch", {plain({}, assign(n, number(1)))});
  EXPECT_TRUE(valid({step_at(5, {2}), step_at(5, {0, 1})}));
  EXPECT_THAT(fault({step_at(5, {2}), step_at(6, {0, 1})}), HasSubstr("urgent channel hurry"));
}

TEST_F(Replaying, StopsTimeForAnUrgentBroadcastWithoutListeners) {
  process("S", {sends(channel("alarm", true, true))});
  EXPECT_TRUE(valid({step_at(0, {0})}));
  EXPECT_THAT(fault({step_at(1, {0})}), HasSubstr("urgent channel alarm"));
}

TEST_F(Replaying, LetsOnlyCommittedLocationsRestrictWhoMoves) {
  const Expr go = channel("go");
  process("C", {receives(go)}, {.kind = Location::Kind::kCommitted});
  process("U", {plain()}, {.kind = Location::Kind::kUrgent});
  process("S", {sends(go)});
  process("P", {plain()});
  EXPECT_TRUE(valid({step_at(0, {2, 0}), step_at(0, {3})}));
  EXPECT_THAT(fault({step_at(0, {1})}), HasSubstr("C.a is committed"));
  EXPECT_THAT(fault({step_at(0, {2, 0}), step_at(1, {1})}), HasSubstr("U.a is urgent"));
}

TEST_F(Replaying, BlamesTheModelForNegativeAndOverflowingCosts) {
  const auto error = [&](std::int64_t time, int mover) {
    return message_of<InputError>([&] { replay(problem, run_through({step_at(time, {mover})})); });
  };
  process("Refund", {plain({}, sequence({pay(number(-2)), pay(number(3))}))});
  process("Gift", {plain({}, pay(number(-1)))}, {.rate = number(INT64_MAX / 2)});
  EXPECT_THAT(error(0, 0), HasSubstr("nothing"));
  EXPECT_THAT(error(0, 1), HasSubstr("negative price -1 on the edge of Gift"));
  EXPECT_THAT(error(3, 0), HasSubstr("overflow"));
  process("Earner", {}, {.rate = number(-1)});
  EXPECT_THAT(error(1, 0), HasSubstr("negative rate -1 in Earner.a"));
}

Run disturbed(Run run, Dice& dice) {
  const auto at = run.steps.begin() + static_cast<std::ptrdiff_t>(dice.below(run.steps.size()));
  const std::int64_t roll = dice.between(0, 3);
  if (roll == 0) {
    run.steps.erase(at);
  } else if (roll == 1) {
    at->moves.pop_back();
  } else {
    const Fraction shift(dice.between(-3, 3), 2);
    for (auto later = at; later != run.steps.end(); ++later) later->time = later->time + shift;
    run.end = run.end + shift;
  }
  return run;
}

// The oracle itself replays each run that it finds, which shows that valid runs are accepted.
TEST(ReplayAgainstOracle, AcceptsNoRunBelowTheOptimum) {
  const std::vector<std::uint64_t> seeds = test_seeds(400);
  std::size_t interesting = 0;
  for (const std::uint64_t seed : seeds) {
    const RandomProblem random = random_problem(seed, random_shape(seed));
    SCOPED_TRACE(random.recipe);
    const OracleAnswer best = ask_oracle(random.problem, random.oracle).value();
    if (!best.run) continue;
    interesting += best.objective > Fraction{} ? 1 : 0;
    Dice dice(seed);
    for (int i = 0; i < 10; ++i) {
      try {
        EXPECT_GE(replay(random.problem, disturbed(*best.run, dice)).objective, best.objective);
      } catch (const InvalidPlan&) {
        continue;
      }
    }
  }
  EXPECT_GE(interesting, seeds.size() / 2) << "too few networks have a plan that costs anything";
}

}  // namespace
}  // namespace optempo

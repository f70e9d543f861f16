#include <gtest/gtest.h>

#include "pta/lang/read.hpp"
#include "search/optimize/solve.hpp"

namespace optempo {
namespace {

Outcome solve_until(const std::string& model, const std::string& goal) {
  Problem problem{parse_model(model, "model.xta").network};
  problem.goal = ExpressionReader(problem.network).condition(goal, "goal");
  return solve(problem, {.time_limit = std::chrono::seconds(5), .threads = 1});
}

/// The loop makes every other clock drift away from `tick`, and only an exhausted search can tell
/// that `never` is out of reach.
Outcome solve_ticking(const std::string& edges, const std::string& invariant = "") {
  const std::string model =
      "clock tick, x, y, xs[2]; int[0,1] i; process P() { state run, side" + invariant +
      ", never; init run; trans run -> run { guard tick == 1; assign tick = 0; }, side -> run {},"
      "run -> never { guard x < 1 && tick > 1; }, " +
      edges + "; } system P;";
  return solve_until(model, "P.never");
}

Status status_of_ticking(const std::string& edges, const std::string& invariant = "") {
  return solve_ticking(edges, invariant).status;
}

TEST(Termination, APricedClockInADifference) {
  EXPECT_EQ(status_of_ticking("run -> side { guard x - y <= 2; assign cost += x, y = 0; }"),
            Status::kInfeasible);
}

TEST(Termination, AFallingPriceOnAClockFromAnArray) {
  EXPECT_EQ(status_of_ticking("run -> side { guard xs[i] <= 3; assign cost += x + 3 - xs[i]; },"
                              "run -> run { assign i = 1 - i; }"),
            Status::kInfeasible);
}

TEST(Termination, AFallingPriceThatAnInvariantCaps) {
  EXPECT_EQ(
      status_of_ticking("run -> side {}, side -> run { assign cost += x + 3 - y; }", " { y <= 3 }"),
      Status::kInfeasible);
}

TEST(Termination, AFallingPriceThatOnlyAnotherClockCaps) {
  EXPECT_EQ(status_of_ticking("run -> side { guard x <= 3; assign cost += 3 - y; }"),
            Status::kInfeasible);
}

TEST(Termination, APriceThatTurnsNegativeLateIsStillAnError) {
  EXPECT_THROW(solve_ticking("run -> side { guard tick == 0; assign cost += 40 - y; }"),
               InputError);
}

TEST(Termination, APriceOnADifferenceIsNeverCutShort) {
  // The price falls with every round that passes before `y` is reset, and is 0 only after nine.
  const char* model = R"(
    clock tick, x, y;
    process P() {
      state run, mark, done;
      init run;
      trans run -> run { guard tick == 1; assign tick = 0; },
            run -> mark { guard tick == 0 && x <= 9; assign y = 0; },
            mark -> done { assign cost += 9 + y - x; };
    }
    system P;)";
  const Outcome outcome = solve_until(model, "P.done");
  EXPECT_EQ(outcome.status, Status::kOptimal);
  EXPECT_EQ(outcome.cost, Cost{0});
}

TEST(Termination, AStandInThatOnlyComesCloseHidesNoAttainedOptimum) {
  const char* model = R"(
    clock x, y;
    process P() {
      state start, paying { cost' == 1 }, free, detour, merged, done;
      urgent free, detour, merged;
      init start;
      trans start -> paying { guard y == 10; },
            paying -> merged { guard y > 10 && y < 12; },
            start -> free { guard y == 11; },
            free -> detour {},
            detour -> merged {},
            merged -> done {},
            merged -> done { assign cost += x + 50; };
    }
    system P;)";
  const Outcome outcome = solve_until(model, "P.done");
  EXPECT_EQ(outcome.cost, Cost{0});
  EXPECT_TRUE(outcome.attained);
}

}  // namespace
}  // namespace optempo

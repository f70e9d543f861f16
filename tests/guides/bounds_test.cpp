#include <glpk.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "guides/automatic.hpp"
#include "guides/compile.hpp"
#include "guides/multipliers.hpp"
#include "search/optimize/expander.hpp"
#include "tests/guides/text_problem.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/dice.hpp"

namespace optempo {
namespace {

/// What the guides say of the initial state.
Cost first_floor(Problem problem, const GuideFile& guides = {}) {
  CompiledNetwork compiled(problem);
  const Guidance guidance = compile_guides(problem.network, compiled, guides);
  const Setting setting(compiled, guidance, Pricing::kInfimum);
  Expander expander(setting);
  Arena arena;
  std::vector<Node*> nodes;
  Yield yield{.ceiling = Cost::infinite(), .arena = &arena, .outboxes = {&nodes, 1}};
  expander.start(compiled.layout.initial().data(), yield);
  if (nodes.empty()) return Cost::infinite();
  expander.refine(*nodes[0], Cost::infinite());
  return nodes[0]->floor;
}

TEST(AutomaticGuides, AgreeWithTheOracle) {
  for (const std::uint64_t seed : test_seeds(1500)) {
    NetworkShape shape = random_shape(seed);
    if (seed % 6 == 0) {
      shape.features.insert(Feature::kStrictGuards);
      shape.features.erase(Feature::kUnboundedClockPrices);
    }
    RandomProblem random = random_problem(seed, shape);
    random.problem.objective = seed % 4 == 3 ? Objective::kTime : Objective::kCost;
    const std::optional<Reference> reference = find_reference(random);
    if (!reference) continue;
    for (const Order order : {Order::kAnytime, Order::kBestFirst}) {
      const Outcome outcome = solve_guided(
          random.problem, {}, {.order = order, .time_limit = std::chrono::seconds(20)});
      ASSERT_TRUE(agrees(random, *reference, outcome));
      if (!outcome.run || order != Order::kAnytime) continue;
      const std::optional<AuditFinding> finding = audit(random.problem, {}, *outcome.run);
      ASSERT_FALSE(finding) << finding->guide << ", step " << finding->step << ": "
                            << finding->reason << "\n  " << random.recipe;
    }
  }
}

constexpr const char* kTwoCooks = R"(
  process Cook(const int minutes) {
    clock x;
    state stir { cost' == 2 }, bake { cost' == 3 }, done, burnt, ordered;
    init stir;
    trans stir -> bake { guard x >= minutes; assign x = 0, cost += 5; },
          bake -> done { guard x >= 10; },
          bake -> burnt { guard x >= 1; },
          stir -> ordered { assign cost += 45; };
  }
  A = Cook(4);
  B = Cook(7);
  system A, B;)";

TEST(AutomaticGuides, AddUpEachProcessAndTakeTheLongestTime) {
  EXPECT_EQ(first_floor(problem_from(kTwoCooks, "A.done && B.done")), Cost{43 + 49});
  EXPECT_EQ(first_floor(problem_from(kTwoCooks, "B.done || B.ordered")), Cost{45});
  EXPECT_EQ(first_floor(problem_from(kTwoCooks, "!A.stir && !A.bake")), Cost{16});

  Problem problem = problem_from(kTwoCooks, "A.done && B.done");
  problem.network.base_rate = 100;
  EXPECT_EQ(first_floor(problem), Cost{43 + 49 + 1700});
  problem.objective = Objective::kTime;
  EXPECT_EQ(first_floor(problem), Cost{17});
  EXPECT_EQ(first_floor(problem_from(kTwoCooks, "A.done && A.burnt")), Cost::infinite());
}

TEST(AutomaticGuides, AddNoBoundThatWouldBeZero) {
  for (const char* goal : {"A.done || B.done", "A.x >= 3"}) {
    const Problem problem = problem_from(kTwoCooks, goal);
    EXPECT_FALSE(automatic_bound(CompiledNetwork(problem))) << goal;
  }
}

TEST(AutomaticGuides, CountForcedLatenessAndMissedDeadlines) {
  const auto floor_at = [](std::int64_t now) {
    Problem problem = problem_from(R"(
      clock t;
      process Plane() {
        state up, down;
        init up;
        trans up -> down { guard t >= 5 && t <= 10; assign cost += 2 * (10 - t); },
              up -> down { guard t >= 10 && t <= 20; assign cost += 3 * (t - 10); };
      }
      system Plane;)",
                                   "Plane.down");
    problem.network.cells[problem.network.clocks.front()].initial = now;
    return first_floor(problem);
  };
  EXPECT_EQ(floor_at(7), Cost{0});
  EXPECT_EQ(floor_at(14), Cost{12});
  EXPECT_EQ(floor_at(20), Cost{30});
  EXPECT_EQ(floor_at(21), Cost::infinite());
}

TEST(AutomaticGuides, AllowForRefundsAndClocksThatAreSetAhead) {
  for (const char* update : {"cost += 9, x = 8", "cost += 9, refund(), ahead(x)"}) {
    Problem problem = problem_from(std::string(R"(
      clock x;
      int[-7, 0] back = -7;
      void refund() { cost += back; }
      void ahead(clock &c) { c = 8; }
      process P() {
        state a, b { cost' == 1 }, c;
        init a;
        trans a -> b { assign x = 0, )") +
                                       update + "; }, b -> c { guard x >= 10; }; } system P;",
                                   "P.c");
    EXPECT_LE(first_floor(problem), solve(problem).cost) << update;
  }
}

TEST(AutomaticGuides, EarlierIsNoWorseCutsStates) {
  // Only a deadline reads `t`, and each order of the chores ends at another time.
  Problem problem = problem_from(R"(
    clock t, x;
    int[0, 6] last;
    int[0, 6] done;
    process Chore(const int[1, 6] id) {
      state open, shut;
      init open;
      trans open -> shut {
        guard x == 1 + (last * 5 + id * id) % 7 && t <= 100;
        assign x = 0, last = id, done++, cost += 1;
      };
    }
    system Chore;)",
                                 "done == 6");
  const Outcome plain = solve(problem, {.order = Order::kBreadthFirst});
  const Outcome guided = solve_guided(problem, {}, {.order = Order::kBreadthFirst});
  EXPECT_EQ(guided.cost, plain.cost);
  EXPECT_LT(guided.stats.explored, plain.stats.explored * 4 / 5);
}

/// Waits for up to 10 at a rate of 1.
Problem waiting_room() {
  return problem_from(R"(
    clock x;
    int n;
    process P() { state a { x <= 10 && cost' == 1 }; init a; trans a -> a { assign n = 1; }; }
    system P;)",
                      "n == 1");
}

Cost lp_floor(const std::string& minimize, const std::string& rows) {
  return first_floor(waiting_room(), guides_from(R"({"kind": "lp", "minimize": )" + minimize +
                                                 R"(, "subject_to": [)" + rows + "]}"));
}

TEST(LpBound, FindsTheBestPointInsideTheZone) {
  // x + 3 * max(0, 5 - x) is least at 5, which is no corner.
  EXPECT_EQ(lp_floor("[3]", R"({"factors": [1], "at_least": "5 - x"})"), Cost{5});
  EXPECT_EQ(lp_floor("[1]", R"({"factors": [3], "at_least": "7 - x"})"), Cost{3});
}

TEST(LpBound, IsInfiniteOnlyWhereNoPointHasASolution) {
  const std::string at_most_two = R"({"factors": [-1], "at_least": -2}, )";
  EXPECT_EQ(lp_floor("[0]", at_most_two + R"({"factors": [1], "at_least": "12 - x"})"), Cost{10});
  EXPECT_EQ(lp_floor("[0]", at_most_two + R"({"factors": [1], "at_least": "13 - x"})"),
            Cost::infinite());
}

/// The optimum by GLPK's exact simplex method, rounded up.
Cost exact_optimum(const guide_file::LpBound& program) {
  glp_term_out(GLP_OFF);
  glp_prob* lp = glp_create_prob();
  const int columns = static_cast<int>(program.minimize.size());
  glp_add_cols(lp, columns);
  std::vector<int> indices{0};
  for (int column = 1; column <= columns; ++column) {
    indices.push_back(column);
    glp_set_col_bnds(lp, column, GLP_LO, 0, 0);
    glp_set_obj_coef(lp, column, static_cast<double>(program.minimize[column - 1]));
  }
  for (const guide_file::LpBound::Row& row : program.subject_to) {
    std::vector<double> values{0};
    values.insert(values.end(), row.factors.begin(), row.factors.end());
    const int number = glp_add_rows(lp, 1);
    glp_set_mat_row(lp, number, columns, indices.data(), values.data());
    glp_set_row_bnds(lp, number, GLP_LO, std::stod(row.at_least), 0);
  }
  glp_exact(lp, nullptr);
  const Cost optimum = glp_get_status(lp) == GLP_OPT
                           ? Cost{std::llround(std::ceil(glp_get_obj_val(lp) - 1e-9))}
                           : Cost::infinite();
  glp_delete_prob(lp);
  return optimum;
}

TEST(LpBound, MatchesTheExactSimplexMethod) {
  const Problem problem = waiting_room();
  for (const std::uint64_t seed : test_seeds(1500)) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    // Large entries give denominators too fine to recover, and the multipliers need repair.
    const std::int64_t size = seed % 5 == 0 ? 100'000 : 6;
    guide_file::LpBound program;
    program.minimize.resize(1 + dice.below(5));
    for (std::int64_t& price : program.minimize) price = dice.between(0, size);
    program.subject_to.resize(1 + dice.below(5));
    for (guide_file::LpBound::Row& row : program.subject_to) {
      row = {program.minimize, std::to_string(dice.between(-size, 5 * size))};
      for (std::int64_t& factor : row.factors) factor = dice.between(-size / 2, size);
    }
    const Cost floor = first_floor(problem, {.guides = {{.rule = program}}});
    ASSERT_LE(floor, exact_optimum(program));
    ASSERT_TRUE(size > 6 || floor == exact_optimum(program)) << floor.amount();
  }
}

TEST(LpBound, RepairsAnyGuess) {
  const LinearProgram program{{3, 0}, {{2, -1}, {1, 1}}};
  Multipliers exact;
  for (const double wild : {1.0000001, 7.0, -1.0, 1e300, HUGE_VAL, std::nan("")}) {
    make_exact(program, std::array{wild, 1.0}, false, exact);
    const std::vector<std::int64_t>& weights = exact.numerators;
    EXPECT_THAT(weights, testing::Each(testing::Ge(0)));
    EXPECT_LE(2 * weights[0] + weights[1], 3 * exact.denominator);
    EXPECT_LE(weights[1], weights[0]);
  }
}

}  // namespace
}  // namespace optempo

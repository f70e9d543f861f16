#include <filesystem>

#include "tests/lang/snippets.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_network.hpp"

namespace optempo {
namespace {

using testing::HasSubstr;
using testing::Not;

Problem reread(const Problem& problem, bool xml) {
  Model model = parse_model(xml ? write_xml(problem) : write_xta(problem), "written");
  Problem copy{std::move(model.network)};
  if (!problem.goal) return copy;
  copy.goal = xml ? first_goal(model.queries, copy.network)
                  : ExpressionReader(copy.network).condition(write_query(problem), "written");
  return copy;
}

Problem problem_of(const std::string& text, const std::string& goal = "true") {
  Problem problem{network_of(text)};
  problem.goal = ExpressionReader(problem.network).condition(goal, "goal");
  return problem;
}

TEST(Writer, KeepsTheOptimumOfRandomNetworks) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    RandomProblem random = random_problem(seed, random_shape(seed));
    SCOPED_TRACE(random.recipe);
    random.oracle.max_states = 1000;
    if (seed % 3 == 0) random.problem.objective = Objective::kTime;
    const Problem copy = reread(random.problem, seed % 2 == 0);
    const auto expected = ask_oracle(random.problem, random.oracle);
    const auto actual = ask_oracle(copy, random.oracle);
    if (!expected || !actual) continue;
    ASSERT_EQ(actual->run.has_value(), expected->run.has_value()) << write_xta(random.problem);
    ASSERT_EQ(actual->objective, expected->objective) << write_xta(random.problem);
  }
}

TEST(Writer, WritesReadableText) {
  const Problem problem = problem_of(R"(
      const int optempo_cost_scale = 100; typedef int[0,1] T; chan c[T];
      process P(const T id) { clock x = 3; state a { x <= 5 && cost' == 2 }, b; commit b; init a;
        trans a -> b { select i : int[1,1]; guard x >= id; sync c[i]!; assign cost += 4; }; }
      Q(const int[1,1] id) = P(id);
      system Q;)",
                                     "Q(1).b and Q(1).x > 1");
  EXPECT_EQ(write_xta(problem), R"(const int optempo_cost_scale = 100;
typedef int[0,1] T;
chan c[2];

process Q_1() {
  const int[0,1] id = 1;
  clock x = 3;
  state
    a { x <= 5 && cost' == 2 },
    b;
  commit b;
  init a;
  trans
    a -> b { select i : int[1,1]; guard x >= 1; sync c[1]!; assign cost += 4; };
}

system Q_1;
)");
  EXPECT_EQ(write_query(problem), "E<> Q_1.b && Q_1.x > 1\n");
  EXPECT_EQ(write_expression(problem.goal, problem.network), "Q(1).b && Q(1).x > 1");
}

TEST(Writer, RenamesWhatWouldHideAGlobal) {
  const Problem problem = problem_of(R"(
      int n;
      process P(int &r) { int n; void f(int n) { r = n; } state a; init a;
        trans a -> a { assign r = n; }; }
      A = P(n); system A;)");
  EXPECT_THAT(write_xta(problem), HasSubstr("assign n = n_2;"));
  EXPECT_THAT(write_xta(problem), HasSubstr("void f(int n_2) {\n    n = n_2;"));
}

TEST(Writer, MakesTimeTheOnlyCost) {
  Problem problem = problem_of(
      one_edge("meta int remaining; int n;", "assign cost += 2, cost += n++;", "cost' == 5"));
  problem.objective = Objective::kTime;
  problem.network.time_scale = 60;
  const std::string text = write_xta(problem);
  EXPECT_THAT(text, HasSubstr("a { cost' == 1 },\n    b { cost' == 1 }"));
  EXPECT_THAT(text, HasSubstr("assign n++;"));
  const Network copy = network_of(text);
  EXPECT_EQ(copy.cost_scale, 60);
  EXPECT_EQ(copy.time_scale, 60);
  EXPECT_FALSE(copy.remaining);
}

TEST(Writer, KeepsTheBaseRate) {
  EXPECT_EQ(reread(problem_of(one_edge("clock cost;"), "cost > 1"), true).network.base_rate, 1);
  Problem problem = problem_of(one_edge("int cost;", "assign cost += 1;"));
  problem.network.base_rate = 3;
  EXPECT_THAT(write_xta(problem), HasSubstr("b { cost' == 3 }"));
  EXPECT_THAT(write_xta(problem), HasSubstr("assign cost_2 += 1;"));
}

TEST(Writer, WrapsLongTables) {
  const std::string text =
      write_xta(problem_of(one_edge("const int T[300] = {" + repeated("12345,", 299) + "1};")));
  for (std::size_t start = 0; start < text.size(); start = text.find('\n', start) + 1) {
    EXPECT_LE(text.find('\n', start) - start, 100);
  }
  EXPECT_EQ(network_of(text).cells.back().initial, 1);
}

TEST(Writer, KnowsReservedWords) {
  for (const char* word : {"int", "clock", "cost", "state", "sup", "A", "meta"}) {
    EXPECT_TRUE(is_reserved_word(word)) << word;
  }
  for (const char* word : {"", "in", "Plane", "met", "a"}) EXPECT_FALSE(is_reserved_word(word));
}

void check_public_model(const std::filesystem::path& path) {
  SCOPED_TRACE(path);
  Problem problem;
  const std::string error = error_from([&] { problem.network = read_model(path).network; });
  if (path.filename() == "xta-critical2.xta") {
    // The published file has a stray '=' among its locations.
    EXPECT_THAT(error, HasSubstr("expected a location, but found '='"));
  } else if (error != "no error") {
    EXPECT_THAT(error, testing::ContainsRegex(
                           ": (stopwatches|priorities|strings|clock guards).* are not supported"));
    EXPECT_THAT(path.parent_path().filename(), Not("cora"));
  } else {
    const Problem copy = reread(problem, true);
    EXPECT_EQ(write_xta(reread(copy, false)), write_xta(copy));
    EXPECT_EQ(copy.network.clocks.size(), problem.network.clocks.size());
  }
}

TEST(PublicModels, LoadAndSurviveWritingOrAreRefusedByName) {
  const std::filesystem::path data = OPTEMPO_DATA_DIR;
  if (!std::filesystem::exists(data / "cora")) GTEST_SKIP() << "no models in " << data;
  for (const char* folder : {"cora", "uppaal", "tchecker"}) {
    for (const auto& entry : std::filesystem::directory_iterator(data / folder)) {
      const std::filesystem::path extension = entry.path().extension();
      if (extension == ".xml" || extension == ".xta" || extension == ".ta") {
        check_public_model(entry.path());
      }
    }
  }
}

}  // namespace
}  // namespace optempo

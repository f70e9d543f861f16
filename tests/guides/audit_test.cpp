#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "plants/landing/plant.hpp"
#include "pta/model/files.hpp"
#include "tests/guides/text_problem.hpp"

namespace optempo {
namespace {

using testing::HasSubstr;

/// The cheapest plan costs 22: A takes the dear edge that earns a coupon, and then B works.
/// The twins cost nothing, and move at any time.
Problem errands() {
  return problem_from(R"(
    int[0, 1] coupon;
    process Worker(const int first) {
      clock x;
      state idle, busy { x <= 5 && cost' == 2 }, done;
      init idle;
      trans idle -> busy { guard first; assign x = 0; },
            idle -> busy { guard first; assign x = 0, coupon = 1, cost += 1; },
            idle -> busy { guard !first; assign x = 0, cost += coupon ? 1 : 30; },
            busy -> done { guard x >= 5; };
    }
    process Twin(const int[1, 2] id) { state in, out; init in; trans in -> out { }; }
    A = Worker(1);
    B = Worker(0);
    system A, B, Twin;)",
                      "A.done && B.done && Twin(1).out && Twin(2).out");
}

Run errand_run() {
  const auto step = [](std::int64_t time, std::size_t process, std::size_t edge) {
    return Run::Step{Fraction{time}, {{id_at<ProcessId>(process), id_at<EdgeId>(edge)}}};
  };
  return {
      {step(0, 3, 0), step(0, 2, 0), step(0, 0, 1), step(5, 0, 3), step(5, 1, 2), step(10, 1, 3)},
      Fraction{10}};
}

constexpr const char* kTwins =
    R"json({"kind": "symmetry", "processes": ["Twin(1)", "Twin(2)"]})json";

std::optional<AuditFinding> audit_errands(const std::string& guide) {
  Problem problem = errands();
  return audit(problem, guides_from(fmt::format("{}, {}", kTwins, guide)), errand_run());
}

void expect_finding(const std::string& guide, std::size_t step, const std::string& reason,
                    bool is_allowed = false) {
  SCOPED_TRACE(guide);
  const std::optional<AuditFinding> finding = audit_errands(guide);
  ASSERT_TRUE(finding);
  EXPECT_THAT(finding->guide, HasSubstr("guide 2"));
  EXPECT_EQ(finding->step, step);
  EXPECT_THAT(finding->reason, HasSubstr(reason));
  EXPECT_EQ(finding->is_allowed, is_allowed);
}

TEST(Audit, PassesSoundGuides) {
  EXPECT_FALSE(audit_errands(R"json({"kind": "bound", "when": "B.busy", "value": "10 - 2 * B.x"},
      {"kind": "dominance", "more_is_no_worse": ["coupon"]},
      {"kind": "forget", "when": "!B.idle && !A.idle", "set": "coupon = 0"})json"));
}

TEST(Audit, SaysByHowMuchABoundOvershoots) {
  expect_finding(R"({"kind": "bound", "when": "B.busy", "value": "13 - 2 * B.x"})", 5,
                 "13 is left to pay, but the plan pays 10 from here: 3 too high");
  expect_finding(R"({"kind": "lp", "minimize": [7],
                     "subject_to": [{"factors": [1], "at_least": "2 * A.done"}]})",
                 4, "3 too high");
}

TEST(Audit, ChecksBoundsAtThePlansOwnTimes) {
  // Over the whole zone it is least at the start, where it is true.
  expect_finding(R"({"kind": "bound", "when": "B.busy", "value": "B.x"})", 5, "5 too high");
}

TEST(Audit, TellsLegitimateCutsFromWrongOnes) {
  const std::string in_order = R"json({"kind": "reduction", "keep": "A.busy || A.done || )json"
                               R"json((Twin(1).in && Twin(2).in)"})json";
  expect_finding(in_order, 1, "That is legitimate:", true);
  expect_finding(R"({"kind": "reduction", "keep": "!coupon"})", 3,
                 "loses every plan that costs 22");
  expect_finding(R"({"kind": "restriction", "keep": "!coupon"})", 3, "A restriction may", true);
  EXPECT_EQ(
      audit_errands(in_order + R"(, {"kind": "bound", "name": "late", "value": "B.done"})")->guide,
      "late");
}

TEST(Audit, NamesWrongEquivalences) {
  expect_finding(R"({"kind": "dominance", "less_is_no_worse": ["coupon"]})", 0, "loses every plan");
  expect_finding(R"({"kind": "symmetry", "processes": ["A", "B"]})", 5, "lacks this step");
  expect_finding(R"({"kind": "forget", "when": "A.done", "set": "coupon = 0"})", 5, "");
}

/// Two planes that want the same time. The second is dearer to delay, and so lands first.
struct Approach {
  Approach() {
    landing::Instance instance{.groups = 1, .separations = {Decimal{5}}};
    for (const std::int64_t rate : {1, 4}) {
      instance.planes.push_back({"", Decimal{10}, Decimal{10}, Decimal{40}, {}, Decimal{rate}});
    }
    const std::unique_ptr<Plant> plant = landing::make_plant(instance);
    problem = plant->problem();
    guides = plant->guides(Objective::kCost);
    run = *solve(problem).run;
  }

  std::string culprit(const std::string& kind) {
    std::erase_if(guides.guides, [&](const auto& guide) { return kind_of(guide) != kind; });
    const std::optional<AuditFinding> finding = audit(problem, guides, run);
    return finding && !finding->is_allowed ? finding->guide : "";
  }

  Problem problem;
  GuideFile guides;
  Run run;
};

TEST(Audit, PassesAllOfAPlantsGuides) {
  Approach approach;
  const std::optional<AuditFinding> finding =
      audit(approach.problem, approach.guides, approach.run);
  EXPECT_TRUE(!finding || finding->is_allowed) << finding->guide << ": " << finding->reason;
}

TEST(Audit, NamesTheGuideThatAWrongTaskTableMisleads) {
  for (const std::string kind : {"lateness", "windows", "exchange"}) {
    EXPECT_EQ(Approach().culprit(kind), "");
    Approach wrong;
    for (guide_file::Task& task : wrong.guides.table.tasks) {
      if (task.late_rate == 1) task.late_rate = 9;
    }
    EXPECT_THAT(wrong.culprit(kind), HasSubstr(kind));
  }
}

TEST(Audit, NamesAComponentWhoseRemovalIsNoRelaxation) {
  Problem problem = problem_from(R"(
    int[0, 1] helped;
    process Helper() {
      state on, off;
      init on;
      trans on -> off { }, on -> off { assign helped = 1, cost += 3; };
    }
    process Main() { state a, b; init a; trans a -> b { assign cost += helped ? 1 : 9; }; }
    system Helper, Main;)",
                                 "Helper.off && Main.b");
  const GuideFile guides = guides_from(R"({"kind": "sub-networks", "components": [
      {"process": "Helper", "removed": "off"}, {"process": "Main", "removed": "b"}]})");
  const std::optional<AuditFinding> finding = audit(problem, guides, *solve(problem).run);
  ASSERT_TRUE(finding);
  EXPECT_EQ(finding->guide, "guide 1 (sub-networks)");
}

TEST(Audit, JudgesTheModelsOwnRemaining) {
  const auto audit_with = [](const std::string& remaining) {
    Problem problem = problem_from(fmt::format(R"(
      meta int remaining;
      process P() {{
        state a, b, c;
        init a;
        trans a -> b {{ assign cost += 1, remaining = {}; }},
              b -> c {{ assign cost += 4, remaining = 0; }};
      }}
      system P;)",
                                               remaining),
                                   "P.c");
    return audit(problem, {}, *solve(problem).run);
  };
  EXPECT_FALSE(audit_with("4"));
  const std::optional<AuditFinding> finding = audit_with("6");
  ASSERT_TRUE(finding);
  EXPECT_EQ(finding->guide, "remaining");
  EXPECT_EQ(finding->step, 1U);
  EXPECT_THAT(finding->reason, HasSubstr("2 too high"));
}

TEST(Audit, PassesTheRemainingOfJugsUntilItIsInflated) {
  const std::string stem = OPTEMPO_DATA_DIR "/cora/jugs2";
  if (!std::filesystem::exists(stem + ".ta")) GTEST_SKIP() << "no benchmark data";
  Problem problem = problem_at(stem, ".ta");
  const auto run = *solve_guided(problem, {}).run;
  EXPECT_FALSE(audit(problem, {}, run));

  std::string model = read_file(stem + ".ta");
  model.replace(model.find(") / 2"), 5, ") * 2");
  Problem inflated = problem_from(model, read_file(stem + ".q"));
  EXPECT_EQ(audit(inflated, {}, run).value_or(AuditFinding{}).guide, "remaining");
}

TEST(GuideErrors, NameTheGuideAndTheFault) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"kind": "bound", "value": "cupon"})", "coupon"},
      {R"({"kind": "bound", "value": "A.x * A.x"})", "linear"},
      {R"({"kind": "reduction", "keep": "A.x < 3"})", "must not mention a clock"},
      {R"({"kind": "dominance", "more_is_no_worse": ["3"]})", "not a variable or a clock"},
      {R"({"kind": "symmetry", "processes": ["A", "C"]})", "no process 'C'"},
      {R"({"kind": "symmetry", "processes": ["A", "A"]})", "listed twice"},
      {R"json({"kind": "symmetry", "processes": ["A", "Twin(1)"]})json", "differ"},
      {R"({"kind": "forget", "when": "true", "clocks": ["coupon"]})", "not a clock"},
      {R"({"kind": "exchange"})", "\"tasks\""},
      {R"({"kind": "sub-networks", "components": [{"process": "A", "removed": "dne"}]})", "done"},
      {R"({"kind": "lp", "minimize": [], "subject_to": []})", "at least one variable"},
      {R"({"kind": "lp", "minimize": [-1], "subject_to": [{"factors": [1], "at_least": 1}]})",
       "-1 in \"minimize\" is outside 0 to"},
      {R"({"kind": "lp", "minimize": [1], "subject_to": [{"factors": [1, 2], "at_least": 1}]})",
       "row 1 has 2 factors"}};
  for (const auto& [guide, message] : cases) {
    Problem problem = errands();
    const GuideFile guides = guides_from(guide);
    EXPECT_THAT([&] { solve_guided(problem, guides); },
                testing::ThrowsMessage<InputError>(testing::AllOf(
                    HasSubstr("model.guides.json"), HasSubstr("guide 1"), HasSubstr(message))))
        << guide;
  }
}

TEST(WritingGuides, ThePageStatesTrueCounts) {
  const std::string page = read_file(OPTEMPO_SOURCE_DIR "/docs/writing-guides.md");
  Problem problem = problem_at(OPTEMPO_SOURCE_DIR "/examples/depot", ".xta");
  const GuideFile all = read_guide_file(OPTEMPO_SOURCE_DIR "/examples/depot.guides.json");
  const SolveOptions options{.order = Order::kBestFirst};
  const Outcome plain = solve(problem, options);
  const auto expect_row = [&](const std::string& label, const Outcome& outcome) {
    EXPECT_EQ(outcome.cost, plain.cost);
    const std::string row =
        fmt::format("| {} | {} | {} |", label, outcome.stats.explored, outcome.cost->amount());
    EXPECT_TRUE(page.find(row) != std::string::npos) << "the page lacks " << row;
  };
  expect_row("None (`--no-guides`)", plain);
  GuideFile file{.origin = all.origin};
  expect_row("Automatic", solve_guided(problem, file, options));
  for (const guide_file::Guide& guide : all.guides) {
    file.guides.push_back(guide);
    expect_row(fmt::format("+ {} ({})", guide.name, kind_of(guide)),
               solve_guided(problem, file, options));
  }

  const auto run = *solve_guided(problem, all, options).run;
  EXPECT_FALSE(audit(problem, all, run));
  const GuideFile wrong = read_guide_file(OPTEMPO_SOURCE_DIR "/examples/depot-wrong.guides.json");
  const std::optional<AuditFinding> finding = audit(problem, wrong, run);
  ASSERT_TRUE(finding);
  EXPECT_TRUE(page.find(finding->reason) != std::string::npos) << finding->reason;
}

}  // namespace
}  // namespace optempo

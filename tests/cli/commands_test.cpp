#include "tests/cli/command_line.hpp"

namespace optempo {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// A model whose one process can take these edges between `a`, `b` and `c`.
std::string tiny_model(const std::string& declarations, const std::string& edges,
                       const std::string& invariant = "true") {
  return "clock x; " + declarations + "\nprocess P() { state a { " + invariant +
         " }, b, c; init a;\ntrans " + edges + "; }\nsystem P;\n";
}

/// Waiting is free, and haste costs 5.
std::string haste_model() {
  return tiny_model("", "a -> b { guard x >= 10; }, a -> b { guard x >= 2; assign cost += 5; }");
}

constexpr const char* kHardShop =
    "\"$OPTEMPO\" generate jobshop --seed 1 --jobs 20 --machines 20 -o hard.txt";

TEST_F(CommandLine, RunsAModelsPlanAsAScript) {
  ASSERT_EQ(optempo("solve greenhouse.xta --bindings greenhouse.bindings.json -o plan.json").status,
            0);
  ASSERT_EQ(optempo("emit plan.json --target shell -o water.sh").status, 0);
  const Finished lint = shell("shellcheck water.sh");
  EXPECT_EQ(lint.status, 0) << lint.out << lint.err;
  const Finished run = shell("./water.sh --speed 20000");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.out,
            "pump on\nvalve 3 open\nvalve 3 closed\nvalve 1 open\nvalve 1 closed\npump off\n"
            "pump on\nvalve 2 open\nvalve 2 closed\npump off\n");
}

TEST_F(CommandLine, BindsAPlanAfterwards) {
  optempo("solve greenhouse.xta -o plan.json");
  expect_bad_input("emit plan.json --target shell", "--bindings");
  const std::string bindings = " --bindings greenhouse.bindings.json";
  EXPECT_THAT(optempo("emit plan.json --target shell" + bindings).out, HasSubstr("pump on"));
  EXPECT_EQ(optempo("check plan.json greenhouse.xta -o bound.json" + bindings).status, 0);
  EXPECT_THAT(optempo("emit bound.json --target shell").out, HasSubstr("pump on"));
}

TEST_F(CommandLine, ShowsAPlantsPlanInItsOwnWords) {
  const Finished run =
      optempo("solve landing.txt --plant landing --runways 2 -o plan.json --quiet");
  EXPECT_THAT(run.out, StartsWith("plane  runway  time"));
  EXPECT_THAT(run.out, HasSubstr("optimal: cost"));
  EXPECT_EQ(run.err, "");
  EXPECT_THAT(optempo("emit plan.json --target csv").out, StartsWith("plane,runway,time"));
  EXPECT_THAT(optempo("check plan.json landing.txt").out, StartsWith("valid: cost"));
  EXPECT_EQ(optempo("check plan.json landing.txt --runways 1").status, 1);
}

TEST_F(CommandLine, ExplainsFaultsInAModel) {
  const auto expect_fault = [&](const std::string& model, const std::string& message) {
    write("bad.xta", model);
    expect_bad_input("solve bad.xta --goal P.c", message);
  };
  expect_fault(haste_model().substr(0, 60), "bad.xta:3:");
  expect_fault(tiny_model("chan go;", "a -> c { guard go + 1 > 0; }"), "bad.xta:3:");
  expect_fault(
      tiny_model("int v[2]; int i;", "a -> a { assign v[i] = 1, i++; }, a -> c { guard i > 5; }"),
      "index");
  expect_fault(tiny_model("int r = -1;", "a -> c { guard x >= 1; }", "cost' == r"), "negative");
  expect_fault(
      tiny_model("const int big = 2000000000;", "a -> c { guard x >= 100; }", "cost' == big * big"),
      "overflow");
  write("cut.txt", read("landing.txt").substr(0, 300));
  expect_bad_input("solve cut.txt --plant landing", "cut off");
}

TEST_F(CommandLine, ExplainsFaultsOnTheCommandLine) {
  expect_bad_input("", "--help");
  expect_bad_input("slove bridge.json", "did you mean 'solve'");
  expect_bad_input("solve bridge.json --thread 2", "did you mean '--threads'");
  expect_bad_input("solve bridge.json --threads -1", "from 1 to");
  expect_bad_input("solve bridge.json --time-limit nan", "--time-limit");
  expect_bad_input("solve bridge.json --runways 2", "only for the landing plant");
  expect_bad_input("solve bridge.json --goal true", "its own goal");
  expect_bad_input("solve bridge.json --guides g.json --no-guides", "--no-guides");
  expect_bad_input("solve landing.txt", "--plant landing");
  expect_bad_input("solve nowhere.xta", "cannot read");
  expect_bad_input("generate", "landing, jobshop");
  expect_bad_input("export bridge.json -o model.txt", ".xta or .xml");
  EXPECT_THAT(optempo("--version").out, StartsWith("optempo "));
  EXPECT_THAT(optempo("solve --help").out, HasSubstr("--time-limit"));
}

TEST_F(CommandLine, GuardsItsFilesBeforeSearching) {
  shell(kHardShop);
  write("shop.json", R"({"plant": "jobshop", "file": "hard.txt"})");
  expect_bad_input("solve shop.json -o ./shop.json", "an input");
  expect_bad_input("solve shop.json -o hard.txt", "an input");
  expect_bad_input("solve shop.json -o missing/plan.json", "no folder");
  expect_bad_input("solve shop.json --bindings greenhouse.bindings.json", "Pump");
  expect_bad_input("solve greenhouse.xta -o greenhouse.q", "an input");
  expect_bad_input("export greenhouse.xta -o greenhouse.xml", "greenhouse.q");
}

TEST_F(CommandLine, SaysWhenNoPlanExists) {
  write("m.xta", haste_model());
  const Finished run = optempo("solve m.xta --goal P.c --json -o plan.json");
  EXPECT_EQ(run.answer(), "infeasible");
  EXPECT_EQ(run.status, 1);
  expect_bad_input("emit plan.json --target csv", "holds no plan");
}

TEST_F(CommandLine, FindsTheGoal) {
  write("m.xta", haste_model());
  expect_bad_input("solve m.xta", "--goal");
  write("m.q", "A[] true\nE<> P.b && x < 5\n");
  write("other.q", "E<> P.b\n");
  EXPECT_EQ(optempo("solve --json m.xta").answer(), "optimal 5");
  EXPECT_EQ(optempo("solve --json m.xta other.q -o plan.json").answer(), "optimal 0");
  EXPECT_EQ(optempo("check plan.json m.xta").status, 0);
  EXPECT_THAT(optempo("solve m.xta --goal P.a -o plan.json").out, HasSubstr("without any step"));
  EXPECT_EQ(optempo("check plan.json m.xta").status, 0);
}

TEST_F(CommandLine, QualifiesItsAnswers) {
  write("m.xta", tiny_model("", "a -> b { guard x > 1; }", "cost' == 1"));
  EXPECT_THAT(optempo("solve m.xta --goal P.b").out, HasSubstr("attained"));
  write("m.xta", tiny_model("", "a -> b { guard x >= 1; }"));
  EXPECT_THAT(optempo("solve m.xta --goal P.b").err, HasSubstr("no prices"));
  optempo("export bridge.json -o model.xta");
  const Finished guided = optempo("solve model.xta");
  EXPECT_THAT(guided.err, HasSubstr("model.guides.json"));
  EXPECT_THAT(guided.out, HasSubstr("The proof assumes"));
  EXPECT_THAT(optempo("solve model.xta --no-guides").out, Not(HasSubstr("assumes")));
}

TEST_F(CommandLine, DropsGuidesForAnotherObjective) {
  EXPECT_EQ(optempo("solve --json bridge.json --minimize time").answer(), "optimal 60");
  optempo("export bridge.json -o model.xta");
  const Finished run = optempo("solve --json model.xta --minimize time -o plan.json");
  EXPECT_EQ(run.answer(), "optimal 60");
  EXPECT_THAT(run.err, HasSubstr("changes the objective"));
  EXPECT_EQ(optempo("check plan.json model.xta").out, "valid: time 60\n");
}

TEST_F(CommandLine, PricesOrRejectsAnEditedPlan) {
  write("one.txt", "1 0\n0 10 20 30 1 2\n0\n");
  optempo("solve one.txt --plant landing -o plan.json");
  const auto check_with = [&](const std::string& part, const std::string& time) {
    shell("cp plan.json edited.json");
    edit("edited.json", part, "\"time\": 20", "\"time\": " + time);
    return optempo("check edited.json one.txt");
  };
  EXPECT_EQ(check_with("\"steps\"", "23").out, "valid: cost 6, duration 23\n");
  EXPECT_EQ(check_with("\"steps\"", "31").status, 1);
  EXPECT_THAT(check_with("\"schedule\"", "31").out, StartsWith("invalid: in the schedule"));
}

TEST_F(CommandLine, AuditNamesAGuideThatCutsAPlan) {
  write("m.xta", haste_model());
  write("wrong.json",
        R"({"guides": [{"kind": "bound", "name": "too high", "when": "P.a", "value": "9"}]})");
  optempo("solve m.xta --goal P.b -o plan.json");
  EXPECT_EQ(optempo("audit plan.json m.xta").status, 0);
  const Finished run = optempo("audit plan.json m.xta --guides wrong.json");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("too high"));
}

TEST_F(CommandLine, AuditPassesACutThatIsAllowed) {
  write("m.xta", haste_model());
  write("g.json", R"({"guides": [{"kind": "restriction", "name": "stay", "keep": "P.a"}]})");
  optempo("solve m.xta --goal P.b -o plan.json");
  const Finished run = optempo("audit plan.json m.xta --guides g.json");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr("stay"));
  EXPECT_THAT(run.out, HasSubstr("This cut is allowed"));
  EXPECT_THAT(optempo("audit plan.json m.xta --guides g.json --json").out,
              HasSubstr(R"("allowed": true)"));
}

TEST_F(CommandLine, WarnsWhereItChoseAReading) {
  write("m.xml",
        "<nta><template><name>P</name><location id='a'><name>a</name></location><init ref='a'/>"
        "</template><system>// Name the\nparts that run, one by one.\nsystem P;</system></nta>");
  const Finished run = optempo("solve m.xml --goal P.a --json --quiet");
  EXPECT_EQ(run.answer(), "optimal 0");
  EXPECT_THAT(run.err, StartsWith("optempo: warning: m.xml:2:1: this line is read as"));
}

TEST_F(CommandLine, BindsNamedInstancesByTheirTemplate) {
  write("m.xta",
        "process Train(const int id) { state a, b; init a; trans a -> b {}; }\n"
        "T1 = Train(1); T2 = Train(2); system T1, T2;\n");
  write("m.q", "E<> T1.b && T2.b\n");
  write("b.json", R"({"time_unit": 1, "bindings": [{"process": "Train", "shell": "go {process}"},
                                                   {"process": "T2", "shell": "last {process}"}]})");
  ASSERT_EQ(optempo("solve m.xta --bindings b.json -o bound.json").status, 0);
  ASSERT_EQ(optempo("solve m.xta -o plain.json").status, 0);
  for (const std::string plan : {"bound.json", "plain.json --bindings b.json"}) {
    EXPECT_THAT(optempo("emit --target shell " + plan).out,
                testing::AllOf(HasSubstr("go T1"), HasSubstr("go T2"), HasSubstr("last T2"),
                               Not(HasSubstr("last T1"))));
  }
  edit("b.json", "process", "Train", "Trian");
  expect_bad_input("solve m.xta --bindings b.json", "did you mean 'Train'?");
}

TEST_F(CommandLine, CountsReadingTowardsTheTimeLimit) {
  shell(kHardShop);
  const Finished run = shell(
      "(sleep 3; cat hard.txt) | \"$OPTEMPO\" solve /dev/stdin --plant jobshop --json "
      "--time-limit 2");
  EXPECT_EQ(run.json()["stopped_by"].string(), "time limit");
  EXPECT_LT(run.json()["stats"]["seconds"].real(), 2);
}

TEST_F(CommandLine, StopsAtALimitOrASignalWithWhatItHas) {
  shell(kHardShop);
  const std::string solve = "\"$OPTEMPO\" solve hard.txt --plant jobshop --json";
  for (const std::string& command :
       {solve + " --time-limit 1", "timeout --preserve-status -s INT 1 " + solve,
        "timeout --preserve-status -s TERM 1 " + solve}) {
    const Finished run = shell(command);
    // On a slow machine there may be no plan yet.
    EXPECT_THAT(run.answer(), StartsWith(run.status == 3 ? "unknown" : "feasible")) << command;
    EXPECT_TRUE(run.json().find("stopped_by").has_value());
  }
  EXPECT_THAT(optempo("solve hard.txt --plant jobshop --gap 1").out, HasSubstr("Not proved best"));
}

}  // namespace
}  // namespace optempo

#include "pta/plan/plan_file.hpp"

#include "pta/plan/json_reader.hpp"
#include "pta/plan/replay.hpp"
#include "tests/plan/sketch.hpp"
#include "tests/support/agreement.hpp"

namespace optempo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string json_fault(const std::string& text) {
  return message_of<InputError>([&] {
    const JsonReader root = JsonReader::parse(text, "f.json");
    root.allow_only({"people"});
    for (const JsonReader& person : root["people"].items()) person["minutes"].integer({1, 99});
  });
}

TEST(JsonReader, PointsAtTheFault) {
  EXPECT_THAT(json_fault("{\"people\": [{\"minutes\": 1},\n {\"minutes\": \"2\"}]}"),
              HasSubstr("f.json:2:14: expected a number, but found a string (people[1].minutes)"));
  EXPECT_THAT(json_fault(R"({"people": [{"minutes": 0}]})"),
              HasSubstr("1:25: expected at least 1"));
  EXPECT_THAT(json_fault(R"({"people": [{"minutes": 1.5}]})"), HasSubstr("a whole number"));
  EXPECT_THAT(json_fault(R"({"people": [{}]})"), HasSubstr("1:13: the key 'minutes' is missing"));
  EXPECT_THAT(json_fault(R"({"poeple": []})"), HasSubstr("did you mean 'people'?"));
  EXPECT_THAT(json_fault(R"({"people": [], "people": []})"), HasSubstr("appears twice"));
  EXPECT_THAT(json_fault("{\n\"people\": [1,]}"), HasSubstr("f.json:2:14: not valid JSON"));
  EXPECT_THAT(json_fault(R"({"people": [)"), HasSubstr("cut off"));
  EXPECT_THAT(json_fault(" "), HasSubstr("empty"));
  EXPECT_THAT(json_fault(std::string(9999, '[')), HasSubstr("nested too deeply"));
}

TEST(Json, KeepsTextAndNumbersExact) {
  const std::string awkward = "a\"b\\c\n\t\x01 é €";
  const Fraction long_decimal(123456789012345678, 1000);
  const Json written = Json::array({awkward, long_decimal, Fraction(7, 3), "\xE9"});
  const std::vector<JsonReader> read = JsonReader::parse(written.dump(), "f").items();
  EXPECT_EQ(read[0].string(), awkward);
  EXPECT_EQ(read[1].fraction(), long_decimal);
  EXPECT_EQ(read[2].fraction(), Fraction(7, 3));
  EXPECT_EQ(read[3].string(), "é");
}

/// Two planes with a target of 10, each with an early and a late edge; saved landing at 8 and 12.
class SavedPlan : public testing::Test, public Sketch {
 protected:
  SavedPlan() {
    const std::vector edges{
        plain(is(x, Op::kLessEqual, 10), pay(binary(Op::kSubtract, number(10), x))),
        plain(is(x, Op::kGreaterEqual, 10), pay(is(is(x, Op::kSubtract, 10), Op::kMultiply, 3)))};
    problem.goal =
        all_of({at_location(process("P", edges), kB), at_location(process("Q", edges), kB)});
    run.steps[1].moves[0].edge = EdgeId{1};
    text = to_json(make_plan(problem, run)).dump();
  }

  void edit(const std::string& from, const std::string& to) {
    text.replace(text.find(from), from.size(), to);
  }
  Plan read() const { return parse_plan(text, "plan.json"); }
  Replay check() const { return replay(problem, find_run(problem, read())); }
  std::string invalid() const {
    return message_of<InvalidPlan>([&] { check(); });
  }
  std::string unreadable() const {
    return message_of<InputError>([&] { read(); });
  }

 public:
  optempo::Run run = run_through({step_at(8, {0}), step_at(12, {1})});
  std::string text;
};

TEST_F(SavedPlan, SurvivesTheRoundTripInTheUsersUnits) {
  network.cost_scale = 7;
  network.time_scale = 3;
  Plan plan = make_plan(problem, run);
  plan.bound = Fraction(56117, 10);
  plan.input = {"air.txt", "", "landing", 2};
  plan.schedule.push(Json::object({{"plane", 1}}));
  plan.seconds_per_unit = Fraction(1, 2);
  plan.safe_state = plan.steps[0].commands = {{"shell", "echo \"${1}\"", {"a b"}}};
  text = to_json(plan).dump();
  EXPECT_THAT(text, HasSubstr(R"("bound": 5611.7,)"));
  EXPECT_THAT(text, HasSubstr(R"("time": "8/3")"));
  EXPECT_THAT(text, HasSubstr(R"("cost": 1.142857)"));
  EXPECT_EQ(to_json(read()).dump(), text);
  EXPECT_EQ(read().cost, Fraction(8, 7));
  EXPECT_FALSE(read().edited);
  EXPECT_THAT(read().notes, ElementsAre());
  EXPECT_EQ(check().cost, Fraction{8});
}

TEST_F(SavedPlan, WithoutAPlanHasNullCost) {
  text = to_json({.status = Status::kInfeasible}).dump();
  EXPECT_THAT(text, HasSubstr(R"("cost": null)"));
  EXPECT_THAT(invalid(), HasSubstr("no plan to check"));
}

TEST_F(SavedPlan, AnEditedTimeMovesOneStepAndMayChangeItsEdge) {
  edit(R"("time": 8)", R"("time": 11.5)");
  EXPECT_EQ(check().cost, Fraction(21, 2));
  EXPECT_TRUE(read().edited);
  EXPECT_THAT(read().notes, ElementsAre(HasSubstr("the times count")));
}

TEST_F(SavedPlan, AnEditedDelayMovesTheLaterStepsToo) {
  edit(R"("delay": 8)", R"("delay": 6)");
  EXPECT_EQ(check().cost, Fraction{4});
  EXPECT_EQ(check().duration, Fraction{10});
  EXPECT_THAT(read().notes, ElementsAre(HasSubstr("the delays count")));
}

TEST_F(SavedPlan, TheDurationFollowsTheStepsUnlessItWasEdited) {
  edit(R"("time": 12)", R"("time": 20)");
  EXPECT_EQ(check().duration, Fraction{20});
  edit(R"("duration": 12)", R"("duration": 25)");
  EXPECT_EQ(check().duration, Fraction{25});
  edit(R"("duration": 25)", R"("duration": 15)");
  EXPECT_THAT(invalid(), HasSubstr("the end of the plan, at time 15: time runs backwards"));
}

TEST_F(SavedPlan, AnEditedScheduleIsPointedOut) {
  edit(R"("schedule": [])", R"("schedule": [{"plane": 1}])");
  EXPECT_THAT(read().notes, ElementsAre(HasSubstr("only the steps")));
}

TEST_F(SavedPlan, ReorderedDeletedAndMisnamedStepsAreInvalid) {
  const auto fault_after = [&](auto change) {
    Plan plan = make_plan(problem, run);
    change(plan.steps);
    return message_of<InvalidPlan>([&] { find_run(problem, plan); });
  };
  EXPECT_THAT(fault_after([](auto& steps) { std::swap(steps[0], steps[1]); }),
              HasSubstr("step 2, at time 8: time runs backwards"));
  EXPECT_THAT(fault_after([](auto& steps) { steps.pop_back(); }), HasSubstr("Q is still in a"));
  EXPECT_THAT(fault_after([](auto& steps) { steps[1].moves[0].process = "q"; }),
              HasSubstr("no process 'q'; did you mean 'Q'?"));
  EXPECT_THAT(fault_after([](auto& steps) { steps[1].moves[0].to = "a"; }),
              HasSubstr("Q has no edge a -> a"));
  EXPECT_THAT(fault_after([](auto& steps) { steps[1].channel = "go"; }), HasSubstr("not go"));
}

TEST_F(SavedPlan, BadFilesAreInputErrors) {
  const std::string whole = text;
  for (std::size_t length = 0; length + 1 < whole.size(); length += 7) {
    text = whole.substr(0, length);
    EXPECT_THAT(unreadable(), testing::StartsWith("plan.json:")) << length;
  }
  text = whole;
  edit(R"("time": 8)", R"("time": true)");
  EXPECT_THAT(unreadable(),
              HasSubstr("expected a number, but found true or false (steps[0].time)"));
  edit(R"("version": 1)", R"("version": 2)");
  EXPECT_THAT(unreadable(), HasSubstr("format version 2"));
  text = R"({"plant": "bridge"})";
  EXPECT_THAT(unreadable(), HasSubstr("not a plan"));
}

TEST(FindRun, TriesEdgesThatOnlyTheGoalTellsApart) {
  Sketch sketch;
  std::vector<Edge> edges;
  for (std::int64_t value = 0; value < 50; ++value) {
    edges.push_back(plain({}, sequence({assign(sketch.n, number(value)), pay(number(value))})));
  }
  sketch.process("P", edges);
  sketch.problem.goal = is(sketch.n, Op::kGreaterEqual, 40);
  const Plan plan = parse_plan(R"({"format": "optempo-plan", "version": 1, "steps": [
      {"delay": 1, "moves": [{"process": "P", "from": "a", "to": "b"}]}]})",
                               "by-hand.json");
  EXPECT_EQ(find_run(sketch.problem, plan).steps[0].moves[0].edge, EdgeId{40});
}

TEST(FindRun, RecoversRandomRunsWithAndWithoutEdgeNumbers) {
  for (const std::uint64_t seed : test_seeds(200)) {
    const RandomProblem random = random_problem(seed, random_shape(seed));
    SCOPED_TRACE(random.recipe);
    const OracleAnswer best = ask_oracle(random.problem, random.oracle).value();
    if (!best.run) continue;
    Plan plan = parse_plan(to_json(make_plan(random.problem, *best.run)).dump(), "plan.json");
    const optempo::Run found = find_run(random.problem, plan);
    for (std::size_t i = 0; i < plan.steps.size(); ++i) {
      EXPECT_TRUE(found.steps[i].moves == best.run->steps[i].moves);
      for (Plan::Move& move : plan.steps[i].moves) move.edge.reset();
    }
    EXPECT_EQ(replay(random.problem, find_run(random.problem, plan)).objective, best.objective);
  }
}

}  // namespace
}  // namespace optempo

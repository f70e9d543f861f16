#include "pta/plan/bindings.hpp"

#include "tests/plan/sketch.hpp"

namespace optempo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Two trains leave in turn, each on its own element of an array of channels.
class Bound : public testing::Test, public Sketch {
 protected:
  Bound() {
    const Expr leave = network.declare({"leave", array_type(channel_type(), 2)});
    process("Train(0)", {sends(element(leave, number(0)))});
    process("Train(1)", {sends(element(leave, number(1)))});
    Edge listen = receives(element(leave, n), {}, assign(n, number(1)));
    listen.target = kA;
    listen.selected = {{"track", 7}};
    process("Gate", {listen});
  }

  std::vector<std::string> commands(const std::string& entries) {
    const Bindings bindings =
        parse_bindings(R"({"time_unit": 1, "bindings": [)" + entries + "]}", "b.json");
    check_bindings(bindings, network);
    Plan plan = make_plan(problem, run_through({step_at(1, {0, 2}), step_at(2, {1, 2})}));
    apply_bindings(bindings, plan);
    std::vector<std::string> texts;
    for (const Plan::Step& step : plan.steps) {
      for (const Command& command : step.commands) texts.push_back(command.text);
    }
    return texts;
  }

  std::string fault(const std::string& names, const std::string& command = "x") {
    return message_of<InputError>(
        [&] { commands("{" + names + R"(, "shell": ")" + command + "\"}"); });
  }
};

TEST_F(Bound, ChannelsMatchOnceAStep) {
  EXPECT_THAT(commands(R"({"channel": "leave", "shell": "go {index} at {time}"},
                          {"channel": "leave[1]", "shell": ["last", "done"]})"),
              ElementsAre("go 0 at 1", "go 1 at 2", "last", "done"));
}

TEST_F(Bound, EdgesMatchInTheOrderOfTheMoves) {
  EXPECT_THAT(commands(R"j({"process": "Gate", "channel": "leave[0]", "shell": "{process} {track}"},
                          {"process": "Train", "to": "b", "shell": "relay{instance} {from}"},
                          {"process": "Train(1)", "shell": "second"})j"),
              ElementsAre("relay0 a", "Gate 7", "relay1 a", "second"));
}

TEST_F(Bound, ABindingThatMatchesNothingIsAnError) {
  EXPECT_EQ(fault(R"("process": "Trian")"),
            "b.json:1:31: the model has no process 'Trian'; did you mean 'Train'?");
  EXPECT_THAT(fault(R"("process": "Trai")"), HasSubstr("no process"));
  EXPECT_THAT(fault(R"("channel": "leaves")"), HasSubstr("did you mean 'leave'?"));
  EXPECT_THAT(fault(R"("channel": "leave[2]")"), HasSubstr("no channel"));
  EXPECT_THAT(fault(R"("process": "Gate", "to": "A")"), HasSubstr("did you mean 'a'?"));
  EXPECT_THAT(fault(R"("process": "Gate", "to": "b")"), HasSubstr("Gate has no edge to b"));
  EXPECT_THAT(fault(R"("proces": "Gate")"), HasSubstr("did you mean 'process'?"));
  EXPECT_THAT(fault(R"("process": "Gate")", "{trak}"), HasSubstr("did you mean 'track'?"));
  EXPECT_THAT(fault(R"("process": "Gate")", "awk {print}"), HasSubstr("write {{print}}"));
}

TEST(Bindings, ReadTheTimeUnit) {
  const auto unit = [](const std::string& text) {
    return parse_bindings(R"({"bindings": [], "time_unit": )" + text + "}", "b").seconds_per_unit;
  };
  EXPECT_EQ(unit("0.1"), Fraction(1, 10));
  EXPECT_EQ(unit(R"("250 ms")"), Fraction(1, 4));
  EXPECT_EQ(unit(R"("1.5min")"), Fraction{90});
  EXPECT_EQ(unit(R"("h")"), Fraction{3600});
  for (const char* bad : {"0", "-1", R"("5")", R"("1 fortnight")", "[]"}) {
    EXPECT_THROW(unit(bad), InputError) << bad;
  }
}

TEST(Placeholders, LeaveOtherBracesAlone) {
  const auto filled = [](const std::string& text) {
    return fill_placeholders({"shell", text}, {{"id", "3"}}).text;
  };
  EXPECT_EQ(filled(R"(${HOME} {{id}} {"n":{id}} {} a{2} {id)"),
            R"(${HOME} {id} {"n":3} {} a{2} {id)");
  EXPECT_EQ(filled("echo {id}>log $v{id}"), R"(echo "${1}">log $v"${2}")");
}

}  // namespace
}  // namespace optempo

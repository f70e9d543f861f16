#include "codegen/csv.hpp"

#include <gtest/gtest.h>

namespace optempo {
namespace {

Plan one_step_plan() {
  Plan plan{.status = Status::kOptimal, .duration = Fraction{3}};
  plan.steps.push_back({Fraction(5, 2),
                        Fraction{4},
                        "go",
                        {{"P(1,2)", "a", "b", {}, {{"i", 1}, {"j", -2}}}, {"Q", "c", "d"}}});
  return plan;
}

TEST(Csv, ListsOneRowForEachMove) {
  EXPECT_EQ(emit_csv(one_step_plan()),
            "step,time,delay,cost,channel,process,from,to,select\r\n"
            "1,2.5,2.5,4,go,\"P(1,2)\",a,b,\"i=1; j=-2\"\r\n"
            "1,2.5,2.5,4,go,Q,c,d,\r\n");
}

TEST(Csv, PrefersTheScheduleAndKeepsItsTextText) {
  Plan plan = one_step_plan();
  plan.schedule.push(Json::object({{"who", "=1+1"}, {"time", -5}}));
  plan.schedule.push(
      Json::object({{"who", "say \"é\",\nplease"}, {"@with", Json::array({"-a", "b"})}}));
  plan.schedule.push(Json::object({{"who", " +1"}}));
  EXPECT_EQ(emit_csv(plan),
            "who,time,'@with\r\n"
            "'=1+1,-5,\r\n"
            "\"say \"\"é\"\",\nplease\",,\"'-a; b\"\r\n"
            "' +1,,\r\n");
  plan.edited = true;
  EXPECT_TRUE(emit_csv(plan).starts_with("step,"));
}

TEST(Csv, RefusesAnAnswerWithoutAPlan) {
  EXPECT_THROW(emit_csv({.status = Status::kInfeasible}), InputError);
}

}  // namespace
}  // namespace optempo

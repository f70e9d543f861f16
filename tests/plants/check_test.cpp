#include <gmock/gmock.h>

#include "plants/read_plant.hpp"

namespace optempo {
namespace {

/// What the plant says of a schedule: "cost/duration", or the rule that it breaks.
std::string ruling(const std::string& plant, const std::string& input, const Schedule& schedule) {
  try {
    const ScheduleTotals totals = parse_plant(input, "in", {plant}).plant->check(schedule);
    return totals.cost.text() + "/" + totals.duration.text();
  } catch (const InvalidSchedule& fault) {
    return fault.what();
  }
}

ScheduleEntry lands(std::int64_t plane, std::int64_t time, std::int64_t runway = 1) {
  return {{{"plane", Fraction{plane}}, {"runway", Fraction{runway}}, {"time", Fraction{time}}}};
}

TEST(LandingCheck, KeepsEveryPairApart) {
  const auto of = [](const Schedule& schedule) {
    return ruling("landing", "3 0  0 0 5 30 1.5 2  0 1 9  0 0 5 30 1 1  1 0 1  0 0 5 30 1 1  1 1 0",
                  schedule);
  };
  EXPECT_EQ(of({lands(1, 4), lands(2, 5), lands(3, 13)}), "9.5/13");
  EXPECT_EQ(of({lands(1, 4), lands(2, 5), lands(3, 6)}),
            "plane 3 lands 2 after plane 1 on runway 1, but needs 9");
  EXPECT_EQ(of({lands(1, 31)}), "plane 1 lands at 31, outside its window from 0 to 30");
  EXPECT_EQ(of({lands(1, 4), lands(2, 5)}), "plane 3 lands 0 times");
  EXPECT_EQ(of({lands(1, 4, 2)}), "there is no runway 2");
}

ScheduleEntry starts(std::int64_t job, std::int64_t operation, std::int64_t machine,
                     std::int64_t start) {
  return {{{"job", Fraction{job}},
           {"operation", Fraction{operation}},
           {"machine", Fraction{machine}},
           {"start", Fraction{start}}}};
}

TEST(JobShopCheck, KeepsOrderAndMachines) {
  const auto of = [](const Schedule& schedule) {
    return ruling("jobshop", "2 2\n0 3 1 2\n1 4\n", schedule);
  };
  EXPECT_EQ(of({starts(1, 1, 0, 0), starts(2, 1, 1, 0), starts(1, 2, 1, 4)}), "6/6");
  EXPECT_EQ(of({starts(1, 1, 0, 0), starts(2, 1, 1, 0), starts(1, 2, 1, 3)}),
            "machine 1 is needed at 3, but is busy from 0 to 4");
  EXPECT_EQ(of({starts(1, 1, 0, 0), starts(1, 2, 1, 2)}),
            "operation 2 of job 1 cannot start before 3");
  EXPECT_EQ(of({starts(1, 1, 1, 0)}), "operation 1 of job 1 must run once, on machine 0");
  EXPECT_EQ(of({}), "operation 1 of job 1 is missing");
}

ScheduleEntry crosses(const std::vector<std::string>& people, const char* direction,
                      std::int64_t start) {
  return {{{"people", people}, {"direction", direction}, {"start", Fraction{start}}}};
}

TEST(BridgeCheck, FollowsTheTorch) {
  const auto of = [](const Schedule& schedule) {
    return ruling("bridge", R"({"deadline": 9, "people": [{"minutes": 1, "rate": 5},
        {"minutes": 2}, {"minutes": 4, "rate": 1}]})",
                  schedule);
  };
  const ScheduleEntry first = crosses({"1", "2"}, "over", 0);
  const ScheduleEntry back = crosses({"1"}, "back", 2);
  EXPECT_EQ(of({first, back, crosses({"1", "3"}, "over", 3)}), "3/7");
  EXPECT_EQ(of({first, back, crosses({"1", "3"}, "over", 4)}), "9/8");
  EXPECT_THAT(of({first, back, crosses({"1", "3"}, "over", 6)}), testing::HasSubstr("deadline"));
  EXPECT_THAT(of({first, crosses({"3"}, "over", 2)}), testing::HasSubstr("without the torch"));
  EXPECT_THAT(of({first, crosses({"3"}, "back", 2)}), testing::HasSubstr("is not there"));
  EXPECT_THAT(of({first, crosses({"1"}, "back", 1)}), testing::HasSubstr("before the torch"));
  EXPECT_THAT(of({crosses({"1", "2", "3"}, "over", 0)}), testing::HasSubstr("one or two"));
  EXPECT_EQ(of({first}), "'3' is left behind");
}

ScheduleEntry sends(const char* from, const char* to, const char* channel, std::int64_t start) {
  return {{{"from", from}, {"to", to}, {"channel", channel}, {"start", Fraction{start}}}};
}

TEST(BroadcastCheck, FollowsTheMessage) {
  const auto of = [](const Schedule& schedule) {
    return ruling("broadcast", R"({"base_rate": 1, "channels": {"A": 5, "B": 3}, "routers": [
        {"rates": {"A": 1, "B": 2}}, {"rates": {"A": 3}}, {"rates": {}}]})",
                  schedule);
  };
  const ScheduleEntry first = sends("1", "2", "B", 0);
  EXPECT_EQ(of({first, sends("2", "3", "A", 3)}), "29/8");
  EXPECT_EQ(of({first, sends("2", "3", "A", 2)}), "router '2' sends before it has the message");
  EXPECT_THAT(of({first, sends("2", "3", "B", 3)}), testing::HasSubstr("no rate"));
  EXPECT_THAT(of({first, sends("1", "3", "A", 0)}), testing::HasSubstr("router '1' is needed"));
  EXPECT_EQ(of({first}), "router '3' never gets the message");
}

}  // namespace
}  // namespace optempo

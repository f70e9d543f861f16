#include "guides/guide_file.hpp"

#include <gmock/gmock.h>

#include "pta/model/error.hpp"

namespace optempo {
namespace {

constexpr const char* kEveryKindOfGuide = R"({
  "format": "optempo-guides",
  "version": 1,
  "clock": "time",
  "machines": [{"name": "m", "units": [{"clock": "x", "last": "k"}], "separation": [[1]]}],
  "tasks": [
    {"process": "A", "at": "a", "machine": "m", "duration": 2, "clock": "A.x"},
    {"process": "B", "at": "b", "machine": "m", "kind": 1, "earliest": 1, "target": 2, "latest": 0, "early_rate": 3, "late_rate": 4}
  ],
  "guides": [
    {"kind": "bound", "name": "mine", "terms": [{"when": "A.a", "value": "3 - x"}]},
    {"kind": "lp", "minimize": [1], "subject_to": [{"factors": [2], "at_least": "n"}]},
    {"kind": "one-machine", "rate": 2},
    {"kind": "edge-finding"},
    {"kind": "lateness"},
    {"kind": "windows"},
    {"kind": "sub-networks", "components": [{"process": "A", "removed": "done"}]},
    {"kind": "dominance", "more_is_no_worse": ["x"], "less_is_no_worse": ["time"]},
    {"kind": "symmetry", "processes": ["A", "B"]},
    {"kind": "exchange"},
    {"kind": "no-waiting"},
    {"kind": "forget", "when": "x >= 1", "set": "k = 1", "clocks": ["x"]},
    {"kind": "reduction", "keep": "n < 2"},
    {"kind": "restriction", "keep": "n < 1"},
    {"kind": "ordering", "value": "n"}
  ]
}
)";

TEST(GuideFile, WritesWhatItRead) {
  const GuideFile file = parse_guide_file(kEveryKindOfGuide, "all.json");
  EXPECT_EQ(file.origin, "all.json");
  EXPECT_EQ(file.table.tasks[0].latest, std::nullopt);
  EXPECT_EQ(file.table.tasks[1].latest, 0);
  EXPECT_EQ(std::get<guide_file::OneMachineBound>(file.guides[2].rule).rate, 2);
  EXPECT_EQ(std::get<guide_file::Restriction>(file.guides[13].rule).keep, "n < 1");
  EXPECT_EQ(write_guide_file(file), kEveryKindOfGuide);
}

TEST(GuideFile, TakesABoundOfOneTermInShort) {
  const GuideFile file =
      parse_guide_file(R"({"guides": [{"kind": "bound", "when": "A.a", "value": 7}]})", "g.json");
  const auto& bound = std::get<guide_file::ExpressionBound>(file.guides.at(0).rule);
  ASSERT_EQ(bound.terms.size(), 1U);
  EXPECT_EQ(bound.terms[0].when, "A.a");
  EXPECT_EQ(bound.terms[0].value, "7");
}

TEST(GuideFile, NamesEachSlip) {
  const std::vector<std::pair<std::string, std::string>> slips{
      {R"({"guides": [{"kind": "symetry"}]})", "did you mean 'symmetry'"},
      {R"({"guides": [{"kind": "reduction", "kep": "a"}]})", "did you mean 'keep'"},
      {R"({"guides": [{"kind": "bound", "term": []}]})", "did you mean 'terms'"},
      {R"({"guides": [{"kind": "bound", "terms": [], "value": "1"}]})", "value"},
      {R"({"guides": [{"kind": "ordering"}]})", "value"},
      {R"({"guide": []})", "did you mean 'guides'"},
      {R"({"version": 2, "guides": []})", "version 1"},
      {R"({"format": "optempo-plan"})", "optempo-guides"}};
  for (const auto& slip : slips) {
    EXPECT_THAT([&] { parse_guide_file(slip.first, "g.json"); },
                testing::ThrowsMessage<InputError>(testing::AllOf(
                    testing::StartsWith("g.json:1:"), testing::HasSubstr(slip.second))));
  }
}

}  // namespace
}  // namespace optempo

#include "tests/cli/command_line.hpp"

namespace optempo {
namespace {

using KnownAnswers = CommandLine;

std::string optimal_at(const std::string& cost) {
  return "optimal " + Fraction::parse(cost)->text();
}

TEST_F(KnownAnswers, SmallAircraftLandingCases) {
  const auto rows = expected_rows(OPTEMPO_DATA_DIR "/airland");
  if (rows.empty()) GTEST_SKIP() << "no public data";
  int cases = 0;
  for (const std::vector<std::string>& row : rows) {
    if (std::stoi(row[0].substr(row[0].find_first_of("123456789"))) > 8) continue;
    const std::string input =
        "\"$DATA\"/airland/" + row[0] + ".txt --plant landing --runways " + row[1];
    EXPECT_EQ(optempo("solve --json -o plan.json " + input).answer(), optimal_at(row[2])) << input;
    EXPECT_EQ(optempo("check plan.json " + input).status, 0) << input;
    ++cases;
  }
  EXPECT_EQ(cases, 25);
}

TEST_F(KnownAnswers, SmallJobShops) {
  const auto rows = expected_rows(OPTEMPO_DATA_DIR "/jobshop");
  if (rows.empty()) GTEST_SKIP() << "no public data";
  for (const std::vector<std::string>& row : rows) {
    if (row[0] != "ft06" && row[0] != "la01" && row[0] != "la04") continue;
    EXPECT_EQ(optempo("solve --json --plant jobshop \"$DATA\"/jobshop/" + row[0]).answer(),
              optimal_at(row[1]));
  }
}

TEST_F(KnownAnswers, BridgeAndBroadcastTables) {
  const auto rows = expected_rows(OPTEMPO_SOURCE_DIR "/tests/cli/tables");
  ASSERT_EQ(rows.size(), 16U);
  for (const std::vector<std::string>& row : rows) {
    SCOPED_TRACE(row[0]);
    const std::string file = "'" OPTEMPO_SOURCE_DIR "/tests/cli/tables/" + row[0] + "'";
    EXPECT_EQ(optempo("solve --json " + file).answer(), optimal_at(row[1]));
    for (const std::string model : {"model.xta", "model.xml"}) {
      ASSERT_EQ(optempo("export " + file + " -o " + model).status, 0);
      EXPECT_EQ(optempo("solve --json --no-guides " + model).answer(), optimal_at(row[1]));
      EXPECT_EQ(optempo("solve --json " + model).answer(), optimal_at(row[1]));
    }
  }
}

TEST_F(KnownAnswers, CoraModels) {
  if (!std::filesystem::exists(OPTEMPO_DATA_DIR "/cora")) GTEST_SKIP() << "no public data";
  EXPECT_EQ(optempo("solve --json --no-guides \"$DATA\"/cora/jugs2.ta").answer(), "optimal 22");
  const Finished energy = optempo("solve --json --time-limit 60 \"$DATA\"/cora/sdf-energy.xml");
  ASSERT_EQ(energy.status, 0) << energy.err;
  EXPECT_LE(energy.json()["cost"].real(), 475);
  EXPECT_EQ(optempo("solve --json --goal true \"$DATA\"/cora/remes-tcs.xml").answer(), "optimal 0");
}

TEST_F(KnownAnswers, ExamplesKeepTheirCostWhenExported) {
  const std::vector<std::pair<std::string, std::string>> examples{
      {"bridge.json", "975"},    {"broadcast.json", "95"},
      {"landing.json", "726.5"}, {"landing.txt --plant landing", "350.5"},
      {"jobshop.json", "17"},    {"jobshop.txt --plant jobshop", "21"},
      {"greenhouse.xta", "189"}};
  for (const auto& [input, cost] : examples) {
    SCOPED_TRACE(input);
    EXPECT_EQ(optempo("solve --json -o plan.json " + input).answer(), optimal_at(cost));
    ASSERT_EQ(optempo("export -o model.xta " + input).status, 0);
    EXPECT_EQ(optempo("solve --json model.xta -o back.json").answer(), optimal_at(cost));
    EXPECT_EQ(optempo("check plan.json model.xta").status, 0);
    EXPECT_EQ(optempo("check back.json " + input).status, 0);
  }
}

}  // namespace
}  // namespace optempo

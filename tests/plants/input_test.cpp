#include <gmock/gmock.h>

#include "plants/jobshop/generate.hpp"
#include "plants/landing/generate.hpp"
#include "plants/landing/kinds.hpp"
#include "plants/read_plant.hpp"

namespace optempo {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* kTwoPlanes = "2 0\n0 10 20 90 1.5 2\n99999 7\n0 15 25 95 3 4\n8 99999\n";
constexpr const char* kTwoJobs = "2 2\n0 3 1 2.5\n1 4 0 1\n";

std::string landing_again(const std::string& text) {
  return landing::write_or_library(landing::parse_or_library(text, "in.txt"));
}

std::string jobshop_again(const std::string& text) {
  return jobshop::write_jsplib(jobshop::parse_jsplib(text, "in.txt"));
}

void expect_refusal(const std::string& plant, const std::string& text, const std::string& message) {
  EXPECT_THAT([&] { parse_plant(text, "in.txt", {plant}); },
              ThrowsMessage<InputError>(HasSubstr(message)))
      << text;
}

TEST(LandingInput, ReadsFilesAsPeopleSaveThem) {
  for (const char* text : {
           kTwoPlanes,
           "2 0\r\n0 10 20 90 1.5 2\r\n99999 7\r\n\r\n0 15 25 95 3 4\r\n8 99999",
           "2 0\r0 10 20 90 1.5 2\r99999 7\r0 15 25 95 3 4\r8 99999\r",
           "Arrivals, 3 May 2024\n# planes\n2\t0 // head\n0 10 20 90 1.50 2 99999 7 0 15 25 95 3 4 "
           "8 0",
           "2,0,,,,\n0,10,20,90,1.5,2\n99999,7,,,,\n0,15,25,95,3,4\n8,99999,,,,\n",
           "2, 0\n0, 10, 20, 90, 1.5, 2\n99999, 7\n0, 15, 25, 95, 3, 4\n8, 99999\n",
           "sep=;\n2;0;;\n0;10;20;90;1,5;2,00\n99999;7\n;;\n0;15;25;95;3;4\n8;99999\n",
           "\"2\",\"0\",\"\"\n0,10,20,90,\"1,5\",2\n99999,7\n0,15,25,95,3,4\n8,99999\n",
           "2.0 0.0\n0 1.000e+01 20.0 90 +1.5 2\n-1 7\n0 15 25 95 3 4\n8 99999\n",
       }) {
    EXPECT_EQ(landing_again(text), kTwoPlanes) << text;
  }
}

TEST(LandingInput, NamesTheLineAndTheCause) {
  expect_refusal("landing", "", "no line of numbers");
  expect_refusal("landing", "2 0\n0 10 20 90 1 2\n99999 7\n0 15",
                 "in.txt:4:3: the file is cut off");
  expect_refusal("landing", "1 0\n0 10 2O 90 1 2\n0", "in.txt:2:6: '2O' is not a number");
  expect_refusal("landing", "1 0\n0 10 20 1,900 1 2\n0", "write 1.900 or 1900");
  expect_refusal("landing", "1 0\n0 10 20 5 1 2\n0", "in.txt:2:1: plane 1: its latest time");
  expect_refusal("landing", "1 0\n0 10 20 90 -1 2\n0", "a rate cannot be negative");
  expect_refusal("landing", "1 0\n0 10 20 90 0.1234567 2\n0", "6 after it");
  expect_refusal("landing", "1 0\n0 10 20 90 1 2\n0 5", "in.txt:3:3: there are more numbers");
  expect_refusal("landing", "1 0\n0 10 20 9000000000 1 2\n0", "earlier origin");
  expect_refusal("landing", "2000000000 0\n", "from 1 to 10000");
  expect_refusal("landing", std::string("2\0 \0", 4), "UTF-8");
}

TEST(JobShopInput, ReadsFilesAsPeopleSaveThem) {
  for (const char* text :
       {kTwoJobs, "instance 7\n+++\n 2 2\r\n\r\n0\t3\t1\t2.5\r\n1 4 0 1.0",
        "2;2;;\n0;3;1;2,5\n1;4;0;1\n", "2 2\n1 3 2 2.5\n2 4 1 1\n", "2 2\n0 3 1\n2.5\n1 4 0 1\n"}) {
    EXPECT_EQ(jobshop_again(text), kTwoJobs) << text;
  }
  EXPECT_EQ(jobshop_again("2 2\n0 3 1 2 0 1\n1 4\n"), "2 2\n0 3 1 2 0 1\n1 4\n");
}

TEST(JobShopInput, NamesTheLineAndTheCause) {
  expect_refusal("jobshop", "2 2\n0 3 1 2\n", "ends after 1 of its 2 jobs");
  expect_refusal("jobshop", "2 2\n0 3 1 2\n1 4", "cut off in its last job");
  expect_refusal("jobshop", "1 2\n0 3 1\n", "in.txt:2:5: this machine has no duration");
  expect_refusal("jobshop", "1 2\n0 3 2 1\n", "in.txt:2:5: there is no machine 2");
  expect_refusal("jobshop", "1 2\n0 3 1 -1\n", "cannot be negative");
  expect_refusal("jobshop", "1 1\n0 3\n0 4\n", "in.txt:3:1: there are more lines");
  expect_refusal("jobshop", "1 2000000000\n0 3\n", "from 1 to 10000");
}

TEST(PlantFiles, NameEachSlip) {
  expect_refusal("", R"({"plant": "brigde"})", "did you mean 'bridge'");
  expect_refusal("landing", R"({"plant": "bridge"})", "not a landing file");
  expect_refusal("bridge", R"({"people": []})", "cannot be empty");
  expect_refusal("bridge", R"({"people": [{"minuts": 1}]})", "did you mean 'minutes'");
  expect_refusal("bridge", R"({"people": [{"minutes": 1, "rate": -1}]})", "negative");
  expect_refusal("bridge", R"({"people": [{"name": "A"}, {"name": "A"}]})", "used twice");
  expect_refusal("broadcast", R"({"channels": {"wifi": 1}, "routers": [{"rates": {"wify": 1}}]})",
                 "did you mean 'wifi'");
  expect_refusal("broadcast", R"({"channels": {"A": 1}, "routers": [{"rates": {}}], "source": 2})",
                 "there is no router '2'");
  expect_refusal("jobshop", R"({"file": "nowhere.txt"})", "cannot read");
  const std::string jobs = R"("jobs": [{"operations": [{"machine": "Saw", "duration": 1}]}]})";
  expect_refusal("jobshop", "{" + jobs, "must be listed");
  expect_refusal("jobshop", R"({"machines": ["saw"], )" + jobs, "did you mean 'saw'");
  const std::string plane = R"({"planes": [{"class": "hevy", "earliest": 0, "target": 1,
      "latest": 2, "early_rate": 1, "late_rate": 1}], "separation": )";
  expect_refusal("landing", plane + R"({"heavy": {"heavy": 1}}})", "did you mean 'heavy'");
  expect_refusal("landing", plane + "[[0, 1]]}", "needs 1 items");
}

TEST(Generators, AreTheSameEverywhere) {
  EXPECT_EQ(landing::write_or_library(landing::generate(1, {.planes = 2})),
            "2 0\n0 183 608 1983 1.42 1.65\n99999 60\n0 672 863 2472 1.4 1.72\n196 99999\n");
  EXPECT_EQ(jobshop::write_jsplib(jobshop::generate(1, {.jobs = 2, .machines = 3})),
            "2 3\n1 1 0 19 2 82\n1 82 2 15 0 5\n");
}

bool are_twins(const landing::Instance& instance, std::size_t a, std::size_t b) {
  for (std::size_t c = 0; c < instance.planes.size(); ++c) {
    if (c == a || c == b) continue;
    if (instance.separation(a, c) != instance.separation(b, c)) return false;
    if (instance.separation(c, a) != instance.separation(c, b)) return false;
  }
  return instance.separation(a, b) == instance.separation(b, a);
}

TEST(LandingKinds, JoinExactlyThePlanesThatCanBeSwapped) {
  for (std::uint64_t seed = 0; seed < 90; ++seed) {
    SCOPED_TRACE(seed);
    const landing::Instance instance =
        landing::generate(seed, {.planes = 2 + seed % 7,
                                 .wake = static_cast<landing::Wake>(seed % 3),
                                 .triangle = static_cast<landing::Triangle>(seed / 3 % 3),
                                 .shuffle = true});
    const landing::Kinds kinds = landing::find_kinds(instance);
    for (std::size_t a = 0; a < instance.planes.size(); ++a) {
      for (std::size_t b = 0; b < instance.planes.size(); ++b) {
        if (a == b) continue;
        EXPECT_EQ(kinds.of_plane[a] == kinds.of_plane[b], are_twins(instance, a, b));
        EXPECT_EQ(kinds.separation[kinds.of_plane[a]][kinds.of_plane[b]],
                  instance.separation(a, b));
      }
    }
  }
}

}  // namespace
}  // namespace optempo

#include "codegen/shell.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "pta/model/files.hpp"

namespace optempo {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr int kNotInstalled = 127;
/// A wait that would outlast any test, were it not cut short.
constexpr std::int64_t kForEver = 100'000;

/// Runs scripts in a folder of their own, where commands write to the file `log`.
class Script : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    std::string pattern = fs::temp_directory_path() / "optempo-script-XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    folder_ = pattern;
    write_file(folder_ / "log", "");
    plan.seconds_per_unit = Fraction{1};
    plan.safe_state = {{"shell", "false"}, {"shell", "echo safe >>log"}};
    if (finish(launch({GetParam(), "-c", ":"})) == kNotInstalled) GTEST_SKIP();
  }
  void TearDown() override { fs::remove_all(folder_); }

  void add(std::int64_t time, const std::string& command, const std::string& name = "P") {
    plan.duration = Fraction{time};
    plan.steps.push_back({.time = Fraction{time},
                          .moves = {{name, "a", "b"}},
                          .commands = {fill_placeholders({"shell", command}, {{"name", name}})}});
  }

  pid_t launch(std::vector<std::string> words) const {
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child != 0) return child;
    // A shell cannot trap a signal that was ignored when it started.
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, SIG_DFL);
    if (chdir(folder_.c_str()) == 0 && std::freopen("output", "w", stdout) != nullptr &&
        dup2(STDOUT_FILENO, STDERR_FILENO) >= 0) {
      execvp(arguments[0], arguments.data());
    }
    _exit(kNotInstalled);
  }

  pid_t start(std::vector<std::string> options = {}) const {
    write_file(folder_ / "plan.sh", emit_shell(plan));
    options.insert(options.begin(), {GetParam(), "plan.sh"});
    return launch(std::move(options));
  }

  /// Whether the condition comes true within a time that only a hang exceeds.
  template <class Condition>
  static bool eventually(Condition condition) {
    for (int i = 0; i < 6000; ++i) {
      if (condition()) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
  }

  /// The exit status, or -1.
  static int finish(pid_t child) {
    int status = 0;
    if (!eventually([&] { return waitpid(child, &status, WNOHANG) == child; })) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  std::string file(const char* name) const { return read_file(folder_ / name); }
  bool logged(const std::string& text) const {
    return eventually([&] { return file("log").find(text) != std::string::npos; });
  }

 public:
  Plan plan{.status = Status::kOptimal, .cost = Fraction{7}};

 private:
  fs::path folder_;
};

TEST_P(Script, RunsCommandsInOrderAndNotEarly) {
  add(0, "sleep 0.05; echo one >>log");
  add(0, "echo two >>log");
  add(30, "echo three >>log");
  const auto before = std::chrono::steady_clock::now();
  EXPECT_EQ(finish(start({"--speed", "100"})), 0) << file("output");
  EXPECT_GE(std::chrono::steady_clock::now() - before, std::chrono::milliseconds(280));
  EXPECT_EQ(file("log"), "one\ntwo\nthree\n");
}

TEST_P(Script, DryRunOnlyPrints) {
  plan.seconds_per_unit = Fraction(1, 4);
  add(1, "echo {name} >>log");
  add(kForEver, "echo {name} >>log", "P(1)");
  EXPECT_EQ(finish(start({"--dry-run", "--speed=0.50"})), 0);
  EXPECT_EQ(file("output"), "0.500  echo P >>log\n50000.000  echo \"${1}\" >>log  # with [P(1)]\n");
  EXPECT_EQ(file("log"), "");
}

TEST_P(Script, RefusesBadOptionsBeforeAnyCommand) {
  add(0, "echo on >>log");
  for (const char* option :
       {"--speed", "--speed=0", "--speed=.", "--speed=-1", "--speed=1+1", "-x"}) {
    EXPECT_EQ(finish(start({option})), 2) << option;
  }
  EXPECT_EQ(file("log"), "");
}

TEST_P(Script, GoesToTheSafeStateWhenACommandFails) {
  add(0, "echo on >>log");
  add(0, "exit 5");
  add(0, "echo never >>log");
  EXPECT_EQ(finish(start()), 1);
  EXPECT_EQ(file("log"), "on\nsafe\n");
  EXPECT_THAT(file("output"), HasSubstr("failed with status 5: exit 5"));
}

TEST_P(Script, GoesToTheSafeStateWhenInterrupted) {
  add(0, "echo on >log");
  add(kForEver, "echo never >>log");
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const pid_t script = start();
    EXPECT_TRUE(eventually([&] { return file("log") == "on\n"; }));
    kill(script, number);
    EXPECT_EQ(finish(script), 128 + number);
    EXPECT_EQ(file("log"), "on\nsafe\n");
  }
}

TEST_P(Script, EndsARunningCommandWhenInterrupted) {
  add(0, "trap 'echo ended >>log; exit' TERM; sleep 100 & echo on >>log; wait");
  const pid_t script = start();
  EXPECT_TRUE(logged("on"));
  kill(script, SIGINT);
  EXPECT_EQ(finish(script), 130);
  EXPECT_TRUE(logged("safe"));
  EXPECT_TRUE(logged("ended"));
}

TEST_P(Script, KeepsNamesTextAndPassesShellcheck) {
  std::string expected;
  for (const std::string name :
       {"a  b", "it's", "\"q\"", "$(echo ran)", "`echo ran`", "; echo ran", "x\necho ran >>log",
        "*", "<é>", "=1", "\\", "‘a’", "done", "~/a"}) {
    add(0, R"sh(printf '%s|' {name} "<{name}>" '[{name}]' "$(printf %s {name})" >>log)sh", name);
    expected += name + "|<" + name + ">|[" + name + "]|" + name + "|";
  }
  plan.input.file = "model\necho ran >>log";
  EXPECT_EQ(finish(start()), 0) << file("output");
  EXPECT_EQ(file("log"), expected);

  const int verdict = finish(launch({"shellcheck", "plan.sh"}));
  if (verdict == kNotInstalled) GTEST_SKIP() << "shellcheck is not installed";
  EXPECT_EQ(verdict, 0) << file("output");
}

INSTANTIATE_TEST_SUITE_P(Shells, Script, testing::Values("dash", "bash"));

TEST(Shell, RefusesAPlanThatItCannotRun) {
  Plan plan{.status = Status::kOptimal, .duration = Fraction{2}};
  EXPECT_THROW(emit_shell(plan), InputError);
  plan.seconds_per_unit = Fraction{1};
  plan.steps = {{Fraction{2}}, {Fraction{1}}};
  EXPECT_THROW(emit_shell(plan), InputError);
}

}  // namespace
}  // namespace optempo

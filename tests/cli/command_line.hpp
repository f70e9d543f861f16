#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <vector>

#include "pta/plan/json_reader.hpp"

namespace optempo {

struct Finished {
  int status = 0;
  std::string out;
  std::string err;

  JsonReader json() const { return JsonReader::parse(out, "standard output"); }
  /// "optimal 700", or only the status if there is no plan. Needs --json.
  std::string answer() const;
};

/// Runs the real program in a folder of its own, which starts with a copy of the examples.
class CommandLine : public testing::Test {
 protected:
  CommandLine();
  ~CommandLine() override;

  /// A shell command, in which $OPTEMPO is the program and $DATA the folder of public data.
  Finished shell(const std::string& command) const;
  Finished optempo(const std::string& arguments) const {
    // A search that never ends must fail its test and not hang the suite.
    return shell("timeout --preserve-status 120 \"$OPTEMPO\" " + arguments);
  }

  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;
  /// Replaces the first `from` after the first `anchor`.
  void edit(const std::string& name, const std::string& anchor, const std::string& from,
            const std::string& to) const;

  void expect_bad_input(const std::string& arguments, const std::string& message) const;

  /// The rows of a folder's expected.tsv below its header; none if the data is absent.
  static std::vector<std::vector<std::string>> expected_rows(const std::string& folder);

 private:
  std::filesystem::path folder_;
};

}  // namespace optempo

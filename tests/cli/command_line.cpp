#include "tests/cli/command_line.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "pta/model/files.hpp"

namespace optempo {

std::string Finished::answer() const {
  if (out.empty()) return err;
  const std::optional<JsonReader> cost = json().find("cost");
  return json()["status"].string() + (cost ? " " + cost->fraction().text() : "");
}

CommandLine::CommandLine() {
  std::string pattern = testing::TempDir() + "optempo-cli-XXXXXX";
  folder_ = mkdtemp(pattern.data());
  std::filesystem::copy(OPTEMPO_SOURCE_DIR "/examples", folder_);
  setenv("OPTEMPO", OPTEMPO_PROGRAM, 1);
  setenv("DATA", OPTEMPO_DATA_DIR, 1);
  setenv("FOLDER", folder_.c_str(), 1);
}

CommandLine::~CommandLine() { std::filesystem::remove_all(folder_); }

Finished CommandLine::shell(const std::string& command) const {
  const int status = std::system(("cd \"$FOLDER\" && (" + command + ") >.out 2>.err").c_str());
  return {WEXITSTATUS(status), read(".out"), read(".err")};
}

void CommandLine::write(const std::string& name, const std::string& text) const {
  write_file(folder_ / name, text);
}

std::string CommandLine::read(const std::string& name) const { return read_file(folder_ / name); }

void CommandLine::edit(const std::string& name, const std::string& anchor, const std::string& from,
                       const std::string& to) const {
  std::string text = read(name);
  write(name, text.replace(text.find(from, text.find(anchor)), from.size(), to));
}

void CommandLine::expect_bad_input(const std::string& arguments, const std::string& message) const {
  const Finished run = optempo(arguments);
  EXPECT_EQ(run.status, 2) << arguments;
  EXPECT_EQ(run.out, "") << arguments;
  EXPECT_THAT(run.err, testing::HasSubstr(message)) << arguments;
}

std::vector<std::vector<std::string>> CommandLine::expected_rows(const std::string& folder) {
  std::ifstream table(folder + "/expected.tsv");
  std::vector<std::vector<std::string>> rows;
  std::string line;
  std::getline(table, line);
  while (std::getline(table, line)) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, '\t');) rows.back().push_back(cell);
  }
  return rows;
}

}  // namespace optempo

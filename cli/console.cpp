#include "cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "pta/model/files.hpp"

namespace optempo::cli {

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
  throw InputError{"cannot write to standard output: " + std::generic_category().message(errno)};
}

void note(const Options& options, std::string_view message) {
  if (!options.quiet) std::fputs(fmt::format("optempo: {}\n", message).c_str(), stderr);
}

void warn(std::string_view message) {
  std::fputs(fmt::format("optempo: warning: {}\n", message).c_str(), stderr);
}

void deliver(const Options& options, std::string_view text) {
  if (options.output.empty()) {
    print(text);
  } else {
    write_file(options.output, text);
  }
}

void check_output(const std::filesystem::path& output,
                  const std::vector<std::filesystem::path>& inputs) {
  namespace fs = std::filesystem;
  if (output.empty()) return;
  const auto refusal = [&](std::string_view reason) {
    return InputError{fmt::format("{}: cannot write: {}", output.string(), reason)};
  };
  std::error_code ignored;
  for (const fs::path& input : inputs) {
    if (fs::equivalent(output, input, ignored)) throw refusal("it is an input of this command");
  }
  if (fs::is_directory(output, ignored)) throw refusal("it is a folder");
  const fs::path folder = output.has_parent_path() ? output.parent_path() : ".";
  if (!fs::is_directory(folder, ignored)) throw refusal("there is no folder " + folder.string());
  if (access((fs::exists(output, ignored) ? output : folder).c_str(), W_OK) != 0) {
    throw refusal(std::generic_category().message(errno));
  }
}

}  // namespace optempo::cli

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options.hpp"

namespace optempo::cli {

/// To standard output. Throws InputError if that fails.
void print(std::string_view text);

/// A line on standard error, unless --quiet was given.
void note(const Options& options, std::string_view message);

/// The same even with --quiet, since it bears on what the answer means.
void warn(std::string_view message);

/// To the file that -o names, or else to standard output.
void deliver(const Options& options, std::string_view text);

/// Throws InputError if `output` is one of the inputs or plainly cannot be written, so that no
/// search is wasted. Empty paths are ignored.
void check_output(const std::filesystem::path& output,
                  const std::vector<std::filesystem::path>& inputs);

}  // namespace optempo::cli

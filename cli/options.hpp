#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "plants/jobshop/generate.hpp"
#include "plants/landing/generate.hpp"
#include "plants/read_plant.hpp"
#include "search/optimize/solve.hpp"

namespace optempo::cli {

enum class Exit : std::uint8_t {
  kYes = 0,  ///< a plan was found, or is valid
  kNo = 1,   ///< no plan exists, or this one is invalid
  kBadInput = 2,
  kNoAnswer = 3,  ///< a limit was reached
};

/// Which problem is meant. An empty text is an option that was not given.
struct InputOptions {
  std::string file;
  std::string queries;
  PlantChoice plant;
  std::string goal;
  std::optional<Objective> minimize;
  std::string guides;
  bool no_guides = false;
};

struct SearchOptions {
  Order order = Order::kAnytime;
  std::optional<double> seconds;
  std::optional<double> megabytes;
  std::optional<unsigned> threads;
  double gap = 0;
  /// The options are made as the program starts, and `seconds` counts from then.
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

/// The command line. Each command reads the parts that it offers.
struct Options {
  InputOptions input;
  SearchOptions search;
  std::string plan;
  std::string bindings;
  std::string output;
  std::string target;
  std::uint64_t seed = 0;
  bool json = false;
  bool quiet = false;
  landing::Recipe landing;
  jobshop::Recipe jobshop;
};

/// Runs the command that the arguments ask for. Throws InputError.
Exit run_command_line(int argc, const char* const* argv);

}  // namespace optempo::cli

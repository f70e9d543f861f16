#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "cli/options.hpp"
#include "plants/plant.hpp"
#include "pta/plan/bindings.hpp"
#include "pta/plan/plan.hpp"

// Everything here throws InputError.
namespace optempo::cli {

/// The problem that a command line means.
struct Input {
  Problem problem;
  /// Null for a model.
  std::unique_ptr<Plant> plant;
  /// Whether --minimize made it another problem than the input's guides were written for.
  bool objective_changed = false;
  /// For the saved plan.
  Plan::Input record;
  /// All that were read, which no output may replace.
  std::vector<std::filesystem::path> files;
};

Input load_input(const InputOptions& options);

/// The same, with whatever the options leave open taken from a saved plan.
Input load_input_of(const Plan& plan, InputOptions options);

/// The file that --guides names, else the plant's guides or the file beside the model.
GuideFile load_guides(const Options& options, Input& input);

/// The file that --bindings names, checked against the network.
std::optional<Bindings> load_bindings(const Options& options, Input& input);

/// Where a model's queries and its guides are looked for.
std::filesystem::path queries_beside(std::filesystem::path model);
std::filesystem::path guides_beside(std::filesystem::path model);

}  // namespace optempo::cli

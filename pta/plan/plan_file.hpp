#pragma once

#include <filesystem>
#include <string>

#include "pta/plan/json.hpp"
#include "pta/plan/plan.hpp"

namespace optempo {

inline constexpr int kPlanVersion = 1;

/// What `solve --json` prints and `solve -o` saves: `to_json(plan).dump()`.
Json to_json(const Plan& plan);

/// Throws InputError. Show the result's `notes` to the user.
Plan read_plan(const std::filesystem::path& path);
/// The same for a text in memory. `file` is for messages.
Plan parse_plan(std::string text, const std::string& file);

}  // namespace optempo

#pragma once

#include <filesystem>
#include <memory>

#include "plants/landing/instance.hpp"
#include "plants/plant.hpp"
#include "pta/plan/json_reader.hpp"

namespace optempo::landing {

/// Reads a plant file. A benchmark file that it names is looked for in `folder`. Throws InputError.
Instance read_instance(const JsonReader& root, const std::filesystem::path& folder);

std::unique_ptr<Plant> make_plant(Instance instance);

}  // namespace optempo::landing

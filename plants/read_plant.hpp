#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plants/plant.hpp"

namespace optempo {

/// What is said of a plant's input besides its text.
struct PlantChoice {
  /// Empty if the file names its plant.
  std::string name;
  /// In place of the file's own number.
  std::optional<std::int64_t> runways;
};

struct NamedPlant {
  std::string name;
  std::unique_ptr<Plant> plant;
  /// The benchmark file that a plant file names, if any.
  std::filesystem::path data_file;
};

std::vector<std::string> plant_names();

/// Whether the text is meant as JSON.
bool is_plant_file(std::string_view text);

/// Reads a plant file, or the benchmark format of the chosen plant. Throws InputError.
NamedPlant parse_plant(std::string text, const std::filesystem::path& file,
                       const PlantChoice& choice = {});

}  // namespace optempo

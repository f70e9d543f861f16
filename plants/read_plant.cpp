#include "plants/read_plant.hpp"

#include <fmt/format.h>

#include "plants/bridge/plant.hpp"
#include "plants/broadcast/plant.hpp"
#include "plants/jobshop/plant.hpp"
#include "plants/landing/plant.hpp"

namespace optempo {
namespace {

std::unique_ptr<Plant> with_runways(landing::Instance instance, const PlantChoice& choice) {
  if (choice.runways) instance.runways = *choice.runways;
  return landing::make_plant(std::move(instance));
}

std::string plant_named_in(const JsonReader& root, const PlantChoice& choice) {
  if (!choice.name.empty() && !root.find("plant")) return choice.name;
  const JsonReader given = root["plant"];
  std::string name = plant_names()[given.choice(plant_names())];
  if (choice.name.empty() || choice.name == name) return name;
  throw given.error(fmt::format("this is a {} file, not a {} file", name, choice.name));
}

NamedPlant from_plant_file(const JsonReader& root, const std::filesystem::path& folder,
                           const PlantChoice& choice) {
  const std::string name = plant_named_in(root, choice);
  if (name == "landing") return {name, with_runways(landing::read_instance(root, folder), choice)};
  if (name == "jobshop") return {name, jobshop::make_plant(jobshop::read_instance(root, folder))};
  if (name == "bridge") return {name, bridge::make_plant(bridge::read_instance(root))};
  if (name == "broadcast") return {name, broadcast::make_plant(broadcast::read_instance(root))};
  throw InputError{fmt::format("there is no plant '{}'{}", name, suggestion(name, plant_names()))};
}

}  // namespace

std::vector<std::string> plant_names() { return {"landing", "jobshop", "bridge", "broadcast"}; }

bool is_plant_file(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && text[first] == '{';
}

NamedPlant parse_plant(std::string text, const std::filesystem::path& file,
                       const PlantChoice& choice) {
  const bool json = is_plant_file(text) || file.extension() == ".json";
  if (!json && choice.name == "landing") {
    return {choice.name,
            with_runways(landing::parse_or_library(std::move(text), file.string()), choice)};
  }
  if (!json && choice.name == "jobshop") {
    return {choice.name,
            jobshop::make_plant(jobshop::parse_jsplib(std::move(text), file.string()))};
  }
  const JsonReader root = JsonReader::parse(std::move(text), file.string());
  NamedPlant read = from_plant_file(root, file.parent_path(), choice);
  if (const auto named = root.find("file")) read.data_file = file.parent_path() / named->string();
  return read;
}

}  // namespace optempo

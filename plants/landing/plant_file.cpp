#include <fmt/format.h>

#include "plants/json_fields.hpp"
#include "plants/landing/plant.hpp"
#include "pta/model/files.hpp"

namespace optempo::landing {
namespace {

Plane plane_from_json(const JsonReader& item) {
  item.allow_only({"name", "class", "earliest", "target", "latest", "early_rate", "late_rate"});
  const std::optional<JsonReader> name = item.find("name");
  Plane plane{name ? read_name(*name) : "",    read_amount(item["earliest"]),
              read_amount(item["target"]),     read_amount(item["latest"]),
              read_amount(item["early_rate"]), read_amount(item["late_rate"])};
  if (const std::optional<std::string> fault = fault_of(plane)) throw item.error(*fault);
  return plane;
}

/// {"heavy": {"heavy": 96, "light": 196}, "light": {...}}, the leader's class first.
void read_class_separations(const JsonReader& table, const std::vector<JsonReader>& planes,
                            Instance& instance) {
  std::vector<std::string> classes;
  for (const auto& [name, row] : table.members()) classes.push_back(name);
  instance.groups = classes.size();
  for (const auto& [name, row] : table.members()) {
    row.allow_only(classes);
    for (const std::string& follower : classes) {
      instance.separations.push_back(read_amount(row[follower]));
    }
  }
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const JsonReader wake = planes[i]["class"];
    instance.planes[i].group = find_name(wake, read_name(wake), classes, "class");
  }
}

/// A row for each leader, with an entry for each follower.
void read_pair_separations(const JsonReader& table, Instance& instance) {
  const std::size_t count = instance.groups = instance.planes.size();
  const auto one_a_plane = [&](const JsonReader& list) {
    std::vector<JsonReader> items = list.items();
    if (items.size() == count) return items;
    throw list.error(fmt::format("this needs {} items, one a plane, not {}", count, items.size()));
  };
  const std::vector<JsonReader> rows = one_a_plane(table);
  for (std::size_t leader = 0; leader < count; ++leader) {
    instance.planes[leader].group = leader;
    const std::vector<JsonReader> row = one_a_plane(rows[leader]);
    for (std::size_t follower = 0; follower < count; ++follower) {
      instance.separations.push_back(follower == leader ? Decimal{} : read_amount(row[follower]));
    }
  }
}

Instance listed_planes(const JsonReader& root) {
  Instance instance;
  const std::vector<JsonReader> planes = read_list(root["planes"], kMaxPlanes);
  for (const JsonReader& item : planes) instance.planes.push_back(plane_from_json(item));
  const JsonReader table = root["separation"];
  if (table.kind() == Json::Kind::kObject) {
    read_class_separations(table, planes, instance);
  } else if (table.kind() == Json::Kind::kArray) {
    read_pair_separations(table, instance);
  } else {
    instance.groups = 1;
    instance.separations = {read_amount(table)};
  }
  return instance;
}

}  // namespace

Instance read_instance(const JsonReader& root, const std::filesystem::path& folder) {
  root.allow_only({"plant", "runways", "planes", "separation", "file"});
  Instance instance;
  if (const std::optional<JsonReader> file = root.find("file")) {
    if (root.find("planes") || root.find("separation")) {
      throw file->error(R"(give either "file", or "planes" and "separation")");
    }
    const std::filesystem::path path = folder / file->string();
    instance = parse_or_library(read_file(path), path.string());
  } else {
    instance = listed_planes(root);
  }
  if (const std::optional<JsonReader> runways = root.find("runways")) {
    instance.runways = runways->integer({1, kMaxRunways});
  }
  return instance;
}

}  // namespace optempo::landing

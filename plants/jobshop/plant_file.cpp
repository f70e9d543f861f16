#include <algorithm>

#include "plants/jobshop/plant.hpp"
#include "plants/json_fields.hpp"
#include "pta/model/files.hpp"

namespace optempo::jobshop {
namespace {

ScheduleEntry::Value machine_label(const JsonReader& value) {
  if (value.kind() == Json::Kind::kNumber) return Fraction{value.integer()};
  return value.string();
}

/// Numbered machines exist by being used. Names must be listed, or a mistyped one would silently
/// add a machine.
std::size_t machine_meant(const JsonReader& value, const std::vector<std::string>& listed,
                          Instance& instance) {
  const ScheduleEntry::Value label = machine_label(value);
  if (!listed.empty()) return find_name(value, value_text(label), listed, "machine");
  if (value.kind() != Json::Kind::kNumber) {
    throw value.error(R"(machines with names must be listed under "machines")");
  }
  const auto known = std::ranges::find(instance.machines, label);
  if (known != instance.machines.end()) return known - instance.machines.begin();
  instance.machines.push_back(label);
  return instance.machines.size() - 1;
}

}  // namespace

Instance read_instance(const JsonReader& root, const std::filesystem::path& folder) {
  root.allow_only({"plant", "machines", "jobs", "file"});
  if (const std::optional<JsonReader> file = root.find("file")) {
    if (root.find("jobs") || root.find("machines")) {
      throw file->error(R"(give either "file", or "jobs" and "machines")");
    }
    const std::filesystem::path path = folder / file->string();
    return parse_jsplib(read_file(path), path.string());
  }
  Instance instance;
  std::vector<std::string> listed;
  if (const std::optional<JsonReader> machines = root.find("machines")) {
    for (const JsonReader& machine : read_list(*machines, kMaxMachines)) {
      listed.push_back(value_text(instance.machines.emplace_back(machine_label(machine))));
    }
  }
  for (const JsonReader& item : read_list(root["jobs"], kMaxJobs)) {
    item.allow_only({"name", "operations"});
    Job job;
    if (const std::optional<JsonReader> name = item.find("name")) job.name = read_name(*name);
    for (const JsonReader& operation : read_list(item["operations"], kMaxMachines)) {
      operation.allow_only({"machine", "duration"});
      job.operations.push_back({machine_meant(operation["machine"], listed, instance),
                                read_amount(operation["duration"])});
    }
    instance.jobs.push_back(std::move(job));
  }
  return instance;
}

}  // namespace optempo::jobshop

#include <algorithm>

#include "plants/jobshop/plant.hpp"
#include "plants/json_fields.hpp"
#include "pta/model/files.hpp"

namespace optempo::jobshop {
namespace {

/// Machines exist by being named.
std::size_t machine_named(const JsonReader& value, Instance& instance) {
  ScheduleEntry::Value label;
  if (value.kind() == Json::Kind::kNumber) {
    label = Fraction{value.integer()};
  } else {
    label = value.string();
  }
  const auto known = std::ranges::find(instance.machines, value_text(label), value_text);
  if (known != instance.machines.end()) return known - instance.machines.begin();
  instance.machines.push_back(std::move(label));
  return instance.machines.size() - 1;
}

}  // namespace

Instance read_instance(const JsonReader& root, const std::filesystem::path& folder) {
  root.allow_only({"plant", "jobs", "file"});
  if (const std::optional<JsonReader> file = root.find("file")) {
    if (root.find("jobs")) throw file->error(R"(give either "file" or "jobs")");
    const std::filesystem::path path = folder / file->string();
    return parse_jsplib(read_file(path), path.string());
  }
  Instance instance;
  for (const JsonReader& item : read_list(root["jobs"], kMaxJobs)) {
    item.allow_only({"name", "operations"});
    Job job;
    if (const std::optional<JsonReader> name = item.find("name")) job.name = read_name(*name);
    for (const JsonReader& operation : read_list(item["operations"], kMaxMachines)) {
      operation.allow_only({"machine", "duration"});
      job.operations.push_back(
          {machine_named(operation["machine"], instance), read_amount(operation["duration"])});
    }
    instance.jobs.push_back(std::move(job));
  }
  return instance;
}

}  // namespace optempo::jobshop

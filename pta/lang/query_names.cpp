#include "pta/lang/query_names.hpp"

namespace optempo::lang {

QueryNames::QueryNames(const Network& network)
    : network_(network), globals_(&predeclared_scope()), owned_(network.processes.size()) {
  processes_.reserve(network.processes.size());
  for (const ProcessId id : network.processes.ids()) {
    processes_.emplace(network.processes[id].name, id);
  }
  for (const ObjectId id : network.objects.ids()) {
    const Object& object = network.objects[id];
    if (object.storage == Storage::kLocal || object.storage == Storage::kReference) continue;
    if (object.owner) {
      owned_[*object.owner].objects.push_back(id);
    } else {
      globals_.add(object.name, {.object = id});
    }
  }
  for (const FunctionId id : network.functions.ids()) {
    const Function& function = network.functions[id];
    if (function.owner) {
      owned_[*function.owner].functions.push_back(id);
    } else {
      globals_.add(function.name, {.kind = Symbol::Kind::kFunction, .function = id});
    }
  }
  for (const auto& [name, type] : network.named_types) {
    globals_.add(name, {.kind = Symbol::Kind::kType, .type = {type}});
  }
}

std::optional<ProcessId> QueryNames::find_process(const std::string& name) const {
  const auto found = processes_.find(name);
  if (found == processes_.end()) return {};
  return found->second;
}

const QueryNames::Members& QueryNames::members(ProcessId process) {
  Owned& owned = owned_[process];
  if (owned.members) return *owned.members;
  Members& members = owned.members.emplace();
  for (const ObjectId id : owned.objects) {
    members.declared.add(network_.objects[id].name, {.object = id});
  }
  for (const FunctionId id : owned.functions) {
    members.declared.add(network_.functions[id].name,
                         {.kind = Symbol::Kind::kFunction, .function = id});
  }
  const auto& locations = network_.processes[process].locations;
  for (const LocationId id : locations.ids()) members.locations.emplace(locations[id].name, id);
  return members;
}

}  // namespace optempo::lang

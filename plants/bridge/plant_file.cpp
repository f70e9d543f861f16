#include "plants/bridge/plant.hpp"
#include "plants/json_fields.hpp"

namespace optempo::bridge {

Instance read_instance(const JsonReader& root) {
  constexpr std::size_t kMaxPeople = 200;
  root.allow_only({"plant", "people", "deadline", "minimize"});
  Instance instance{.deadline = read_amount(root, "deadline"), .objective = read_objective(root)};
  const std::vector<JsonReader> people = read_list(root["people"], kMaxPeople);
  for (const std::string& name : read_unique_names(people)) {
    const JsonReader& person = people[instance.people.size()];
    person.allow_only({"name", "minutes", "rate"});
    instance.people.push_back(
        {name, read_amount(person["minutes"]), read_amount(person, "rate").value_or(Decimal{})});
  }
  return instance;
}

}  // namespace optempo::bridge

#include "plants/json_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace optempo {

Decimal read_amount(const JsonReader& value) {
  const std::optional<Decimal> amount = Decimal::from(value.fraction());
  if (!amount) throw value.error(fmt::format("a number has {}", Decimal::kLimits));
  if (*amount < Decimal{}) throw value.error("this cannot be negative");
  return *amount;
}

std::optional<Decimal> read_amount(const JsonReader& object, std::string_view key) {
  const std::optional<JsonReader> value = object.find(key);
  return value ? std::optional(read_amount(*value)) : std::nullopt;
}

std::string read_name(const JsonReader& value) {
  return value.kind() == Json::Kind::kNumber ? value.fraction().text() : value.string();
}

std::vector<JsonReader> read_list(const JsonReader& value, std::size_t most) {
  std::vector<JsonReader> items = value.items();
  if (items.empty()) throw value.error("this list cannot be empty");
  if (items.size() > most) throw value.error(fmt::format("this list can have at most {}", most));
  return items;
}

std::vector<std::string> read_unique_names(const std::vector<JsonReader>& items) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const JsonReader& item : items) {
    const std::optional<JsonReader> given = item.find("name");
    names.push_back(given ? read_name(*given) : std::to_string(names.size() + 1));
    if (!seen.insert(names.back()).second) {
      throw given.value_or(item).error(fmt::format("the name '{}' is used twice", names.back()));
    }
  }
  return names;
}

std::size_t find_name(const JsonReader& value, const std::string& name,
                      const std::vector<std::string>& names, std::string_view what) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  throw value.error(fmt::format("there is no {} '{}'{}", what, name, suggestion(name, names)));
}

Objective read_objective(const JsonReader& object) {
  const std::optional<JsonReader> given = object.find("minimize");
  return given && given->choice({"cost", "time"}) == 1 ? Objective::kTime : Objective::kCost;
}

}  // namespace optempo

#include "plants/schedule.hpp"

#include <fmt/format.h>

namespace optempo {
namespace {

template <class T>
const T& field_of_type(const ScheduleEntry& entry, std::string_view key, std::string_view type) {
  if (const T* found = std::get_if<T>(&entry.value(key))) return *found;
  throw InvalidSchedule{fmt::format("an entry's \"{}\" is not {}", key, type)};
}

Json value_to_json(const ScheduleEntry::Value& value) {
  if (const auto* amount = std::get_if<Fraction>(&value)) return *amount;
  if (const auto* name = std::get_if<std::string>(&value)) return *name;
  return Json::array_of(std::get<std::vector<std::string>>(value));
}

ScheduleEntry::Value value_from_json(const Json& json) {
  if (json.kind() == Json::Kind::kArray) {
    std::vector<std::string> names;
    for (const Json& item : json.items()) names.push_back(item.text());
    return names;
  }
  const std::optional<Fraction> amount = Fraction::parse(json.text());
  if (amount && json.kind() == Json::Kind::kNumber) return *amount;
  return json.text();
}

}  // namespace

const ScheduleEntry::Value& ScheduleEntry::value(std::string_view key) const {
  for (const auto& [name, content] : fields) {
    if (name == key) return content;
  }
  throw InvalidSchedule{fmt::format("an entry has no \"{}\"", key)};
}

Fraction ScheduleEntry::number(std::string_view key) const {
  return field_of_type<Fraction>(*this, key, "a number");
}

const std::string& ScheduleEntry::text(std::string_view key) const {
  return field_of_type<std::string>(*this, key, "a name");
}

const std::vector<std::string>& ScheduleEntry::names(std::string_view key) const {
  return field_of_type<std::vector<std::string>>(*this, key, "a list of names");
}

std::size_t ScheduleEntry::position(std::string_view key, std::size_t count) const {
  const Fraction given = number(key);
  if (given.denominator() != 1 || given < Fraction{1} || given >= ordinal(count)) {
    throw InvalidSchedule{fmt::format("there is no {} {}", key, given.text())};
  }
  return static_cast<std::size_t>(given.numerator() - 1);
}

std::string value_text(const ScheduleEntry::Value& value) {
  if (const auto* amount = std::get_if<Fraction>(&value)) return amount->text();
  if (const auto* name = std::get_if<std::string>(&value)) return *name;
  return fmt::format("{}", fmt::join(std::get<std::vector<std::string>>(value), ", "));
}

Json schedule_to_json(const Schedule& schedule) {
  Json list = Json::array();
  for (const ScheduleEntry& entry : schedule) {
    Json object = Json::object();
    for (const auto& [key, value] : entry.fields) object.set(key, value_to_json(value));
    list.push(std::move(object));
  }
  return list;
}

Schedule schedule_from_json(const Json& list) {
  Schedule schedule;
  for (const Json& object : list.items()) {
    ScheduleEntry& entry = schedule.emplace_back();
    for (const auto& [key, value] : object.members()) {
      entry.fields.emplace_back(key, value_from_json(value));
    }
  }
  return schedule;
}

}  // namespace optempo

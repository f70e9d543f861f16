#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "pta/plan/fraction.hpp"
#include "pta/plan/json.hpp"

namespace optempo {

/// A schedule breaks a rule of its plant. The message says which.
class InvalidSchedule : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One line of a plan in a plant's own words and the user's units.
struct ScheduleEntry {
  using Value = std::variant<Fraction, std::string, std::vector<std::string>>;

  std::vector<std::pair<std::string, Value>> fields;

  /// These throw InvalidSchedule if the field is missing or holds something else.
  const Value& value(std::string_view key) const;
  Fraction number(std::string_view key) const;
  const std::string& text(std::string_view key) const;
  const std::vector<std::string>& names(std::string_view key) const;
  /// A field that counts from 1 to `count`, as a position that counts from 0.
  std::size_t position(std::string_view key, std::size_t count) const;

  bool operator==(const ScheduleEntry&) const = default;
};

using Schedule = std::vector<ScheduleEntry>;

/// The number that users know for a position that counts from 0.
inline Fraction ordinal(std::size_t position) {
  return Fraction{static_cast<std::int64_t>(position) + 1};
}

/// As a table shows it.
std::string value_text(const ScheduleEntry::Value& value);

Json schedule_to_json(const Schedule& schedule);
/// From a list of objects.
Schedule schedule_from_json(const Json& list);

}  // namespace optempo

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plants/decimal.hpp"
#include "pta/model/network.hpp"
#include "pta/plan/json_reader.hpp"

// The kinds of value that plant files have in common. Everything here throws InputError.
namespace optempo {

/// A time or a rate of 0 or more.
Decimal read_amount(const JsonReader& value);
std::optional<Decimal> read_amount(const JsonReader& object, std::string_view key);

/// A string, or a number as it is written.
std::string read_name(const JsonReader& value);

/// The items of a list that is neither empty nor longer than `most`.
std::vector<JsonReader> read_list(const JsonReader& value, std::size_t most);

/// The "name" of each item, or else its number. No two may be the same.
std::vector<std::string> read_unique_names(const std::vector<JsonReader>& items);

/// The position of `name` among `names`. An error points at `value` and calls the thing `what`.
std::size_t find_name(const JsonReader& value, const std::string& name,
                      const std::vector<std::string>& names, std::string_view what);

/// The object's "minimize".
Objective read_objective(const JsonReader& object);

}  // namespace optempo

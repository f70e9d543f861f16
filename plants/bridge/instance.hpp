#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plants/decimal.hpp"
#include "pta/model/network.hpp"

namespace optempo::bridge {

struct Person {
  /// Unique.
  std::string name;
  /// To cross once.
  Decimal minutes;
  /// Paid for each minute of waiting on the unsafe side.
  Decimal rate;
};

/// Get everyone over a bridge. One or two cross at a time, with the torch, at the slower's pace.
struct Instance {
  /// Never empty.
  std::vector<Person> people;
  std::optional<Decimal> deadline;
  Objective objective = Objective::kCost;
};

}  // namespace optempo::bridge

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plants/decimal.hpp"
#include "pta/model/network.hpp"

namespace optempo::broadcast {

struct Medium {
  /// Unique.
  std::string name;
  /// Of one transfer.
  Decimal duration;
};

struct Router {
  /// Unique.
  std::string name;
  /// What it pays a unit of time to send on each channel; nothing where it cannot.
  std::vector<std::optional<Decimal>> rates;
};

/// Get a message from one router to all. A channel and a router carry one transfer at a time.
struct Instance {
  /// Neither is empty.
  std::vector<Medium> channels;
  std::vector<Router> routers;
  std::size_t source = 0;
  /// Paid for each unit of time until all have the message.
  Decimal base_rate;
  std::optional<Decimal> deadline;
  Objective objective = Objective::kCost;
};

}  // namespace optempo::broadcast

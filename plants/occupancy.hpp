#pragma once

#include <string>
#include <vector>

#include "pta/plan/fraction.hpp"

namespace optempo {

/// A stretch of time for which a schedule holds something.
struct Occupancy {
  Fraction start;
  Fraction end;

  auto operator<=>(const Occupancy&) const = default;
};

/// Throws InvalidSchedule if `resource` is held twice at once.
void check_exclusive(std::vector<Occupancy> uses, const std::string& resource);

}  // namespace optempo

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plants/decimal.hpp"

namespace optempo::landing {

inline constexpr std::size_t kMaxPlanes = 10'000;
inline constexpr std::int64_t kMaxRunways = 1'000'000;

struct Plane {
  /// May be empty.
  std::string name;
  Decimal earliest;
  Decimal target;
  Decimal latest;
  /// Paid for each unit of time before, and after, the target.
  Decimal early_rate;
  Decimal late_rate;
  /// Its row and column in the table of separations.
  std::size_t group = 0;
};

/// The static aircraft landing problem of Beasley, Krishnamoorthy, Sharaiha and Abramson (2000).
struct Instance {
  std::vector<Plane> planes;
  std::size_t runways = 1;
  /// A square table, row by row.
  std::size_t groups = 0;
  std::vector<Decimal> separations;

  /// The least time from one plane's landing to any later landing of another on the same runway.
  Decimal separation(std::size_t leader, std::size_t follower) const {
    return separations[planes[leader].group * groups + planes[follower].group];
  }
};

/// What makes this plane's numbers meaningless, if anything.
std::optional<std::string> fault_of(const Plane& plane);

/// Reads OR-Library's format. Throws InputError.
Instance parse_or_library(std::string text, const std::string& file);
std::string write_or_library(const Instance& instance);

}  // namespace optempo::landing

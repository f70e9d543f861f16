#pragma once

#include <cstddef>
#include <cstdint>

#include "plants/landing/instance.hpp"

namespace optempo::landing {

enum class Wake : std::uint8_t {
  kIcao,    ///< three classes
  kRecat,   ///< six classes
  kRandom,  ///< `classes` classes with drawn separations
};

enum class Triangle : std::uint8_t {
  kKeep,
  kBreakByClass,  ///< the first class needs a long gap before the last
  kBreakByPair,   ///< single pairs of planes need a long gap, so that classes fall apart
};

/// Times are in seconds. The defaults keep one runway about three quarters busy.
struct Recipe {
  std::size_t planes = 50;
  Wake wake = Wake::kIcao;
  std::size_t classes = 4;
  /// The mean separation, in percent of the mean time between targets.
  std::int64_t density_percent = 75;
  Triangle triangle = Triangle::kKeep;
  /// Planes are listed in random order and not by target.
  bool shuffle = false;
  /// Rates run from 1 to 2 in this many decimal places; with none, from 1 to 10.
  int rate_decimals = 2;
  /// The most that a plane can land before its target, and the width of its whole window.
  std::int64_t max_early = 600;
  std::int64_t window = 1800;
};

/// The same seed gives the same instance everywhere. It need not be feasible.
Instance generate(std::uint64_t seed, const Recipe& recipe);

}  // namespace optempo::landing

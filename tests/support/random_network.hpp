#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "pta/model/network.hpp"
#include "tests/support/oracle.hpp"

namespace optempo {

/// What a random network may use. With none, it is acyclic, with shared clocks, closed guards, and
/// constant rates and prices.
enum class Feature : std::uint8_t {
  kLocalClocks,
  kVariables,
  kBinaryChannels,
  kBroadcastChannels,
  kUrgentChannels,
  kUrgentLocations,
  kCommittedLocations,
  kCycles,
  kZeroCostCycles,
  kDifferences,
  kVariableBounds,
  kClockArrays,
  kNonZeroResets,
  kInitialClockValues,
  kDisjunctions,
  kStateRates,
  /// Prices linear in clocks that the edge's guard bounds.
  kClockPrices,
  /// Prices that grow with a clock which nothing bounds.
  kUnboundedClockPrices,
  kFunctions,
  kAfterUpdate,
  kClockGoals,
  kStrictGuards,
};

struct NetworkShape {
  /// From 1 to 4.
  int processes = 2;
  std::set<Feature> features;

  bool has(Feature feature) const { return features.contains(feature); }
};

/// Some features for each seed, so that every pair of them soon meets. None is strict guards.
NetworkShape random_shape(std::uint64_t seed);

struct RandomProblem {
  Problem problem;
  /// What the oracle needs to know of it.
  OracleOptions oracle;
  bool strict = false;
  /// The seed and the shape, for a failure's message.
  std::string recipe;
};

/// A small network that never breaks a rule of the language. Its goal can usually be reached.
RandomProblem random_problem(std::uint64_t seed, const NetworkShape& shape);

}  // namespace optempo

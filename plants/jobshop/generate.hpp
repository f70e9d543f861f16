#pragma once

#include <cstddef>
#include <cstdint>

#include "plants/jobshop/instance.hpp"

namespace optempo::jobshop {

struct Recipe {
  std::size_t jobs = 10;
  std::size_t machines = 5;
  /// Durations run from 1 to this.
  std::int64_t max_duration = 99;
  /// Every job visits the machines in the same order.
  bool flow = false;
  /// Jobs differ in length and may return to a machine. Otherwise each visits every machine once.
  bool irregular = false;
};

/// The same seed gives the same instance everywhere.
Instance generate(std::uint64_t seed, const Recipe& recipe);

}  // namespace optempo::jobshop

#pragma once

#include <cstddef>
#include <vector>

#include "plants/landing/instance.hpp"

namespace optempo::landing {

/// Planes are of one kind if swapping them changes no separation.
struct Kinds {
  std::vector<std::size_t> of_plane;
  /// By the kinds of the leader and of the follower.
  std::vector<std::vector<Decimal>> separation;
};

/// Takes time quadratic in the number of planes.
Kinds find_kinds(const Instance& instance);

}  // namespace optempo::landing

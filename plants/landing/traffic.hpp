#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "guides/guide_file.hpp"
#include "plants/landing/instance.hpp"
#include "pta/model/network.hpp"

namespace optempo::landing {

/// An instance in the network's terms: whole numbers, kinds, and planes in order of their targets.
struct Traffic {
  struct Arrival {
    /// Its position in the instance.
    std::size_t plane = 0;
    std::size_t kind = 0;
    std::int64_t earliest = 0;
    std::int64_t target = 0;
    std::int64_t latest = 0;
    std::int64_t early_rate = 0;
    std::int64_t late_rate = 0;

    std::string process() const { return "Plane" + std::to_string(plane + 1); }
  };

  std::vector<Arrival> arrivals;
  /// By kinds.
  std::vector<std::vector<std::int64_t>> separation;
  std::size_t runways = 1;
  std::int64_t time_scale = 1;
  std::int64_t cost_scale = 1;
};

Traffic traffic_of(const Instance& instance);

inline std::string runway_process(std::size_t runway) {
  return "Runway" + std::to_string(runway + 1);
}

/// A process for each arrival, in order, and then one for each runway.
Problem build_problem(const Traffic& traffic);
GuideFile build_guides(const Traffic& traffic, Objective objective);

}  // namespace optempo::landing

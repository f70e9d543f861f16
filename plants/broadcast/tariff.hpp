#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "guides/guide_file.hpp"
#include "plants/broadcast/instance.hpp"
#include "pta/model/cost.hpp"

namespace optempo::broadcast {

/// An instance in the network's whole units.
struct Tariff {
  /// By channel.
  std::vector<std::int64_t> durations;
  /// Of a whole transfer, by sender and channel.
  std::vector<std::vector<std::optional<Cost>>> prices;
  std::size_t source = 0;
  std::int64_t base_rate = 0;
  std::optional<std::int64_t> deadline;
  std::int64_t time_scale = 1;
  std::int64_t cost_scale = 1;
};

Tariff tariff_of(const Instance& instance);

inline std::string router_process(std::size_t router) {
  return "Router" + std::to_string(router + 1);
}

inline std::string channel_process(std::size_t channel) {
  return "Channel" + std::to_string(channel + 1);
}

/// A process for each router, in order, and then one for each channel.
Problem build_problem(const Tariff& tariff);
GuideFile build_guides(const Tariff& tariff, Objective objective);

}  // namespace optempo::broadcast

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "guides/guide_file.hpp"
#include "plants/bridge/instance.hpp"

namespace optempo::bridge {

/// An instance in the network's whole units.
struct Party {
  struct Walker {
    std::string process;
    std::int64_t minutes = 0;
    std::int64_t rate = 0;
  };

  std::vector<Walker> walkers;
  std::optional<std::int64_t> deadline;
  std::int64_t time_scale = 1;
  std::int64_t cost_scale = 1;
};

Party party_of(const Instance& instance);

/// A process for each walker, in order, and then the torch.
Problem build_problem(const Party& party);
GuideFile build_guides(const Party& party, Objective objective);

/// The torch's edges, in order.
enum class TorchEdge : std::uint8_t { kTaken, kJoined, kAlone, kArrives };

}  // namespace optempo::bridge

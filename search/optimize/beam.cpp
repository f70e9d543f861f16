#include "search/optimize/beam.hpp"

#include <algorithm>
#include <tuple>

namespace optempo {
namespace {

Cost lowest_floor(std::span<Node* const> nodes) {
  Cost floor = Cost::infinite();
  for (const Node* node : nodes) floor = std::min(floor, node->floor);
  return floor;
}

}  // namespace

Cost Beam::narrow(std::size_t width, Cost ceiling) {
  if (layer_.size() <= width) return Cost::infinite();
  std::erase_if(layer_, [&](const Node* node) { return node->floor >= ceiling; });
  width += std::ranges::count_if(layer_, &Node::is_on_known_path);
  if (layer_.size() <= width) return Cost::infinite();
  const auto rank = [](const Node* node) {
    return std::tuple{!node->is_on_known_path, node->promise, node->order, node->paid};
  };
  std::ranges::nth_element(layer_, layer_.begin() + static_cast<std::ptrdiff_t>(width), {}, rank);
  const Cost floor = lowest_floor(std::span(layer_).subspan(width));
  layer_.resize(width);
  return floor;
}

Leftover Beam::run(const Word* start, std::size_t width, Incumbent& incumbent,
                   std::uint64_t max_work) {
  using Memory = Explorer::Memory;
  // Without cycles, the search ends even though it forgets each layer.
  const Memory forgetful = keeps_states_ ? Memory::kPaths : Memory::kTrails;
  const std::uint64_t work_before = explorer_.work();
  explorer_.start(start, explorer_.compiled().is_acyclic ? forgetful : Memory::kEverything,
                  incumbent);
  Leftover left;
  if (explorer_.has_stopped()) left.floor = Cost{};
  while (!explorer_.fresh().empty()) {
    layer_.swap(explorer_.fresh());
    left.floor = std::min(left.floor, narrow(width, incumbent.ceiling));
    if (explorer_.work() - work_before > max_work || !explorer_.expand(layer_, incumbent)) {
      left.floor = std::min(left.floor, lowest_floor(layer_));
      break;
    }
  }
  left.restricted_floor = explorer_.restricted_floor();
  return left;
}

}  // namespace optempo

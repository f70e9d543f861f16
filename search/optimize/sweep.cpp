#include "search/optimize/sweep.hpp"

#include <algorithm>

namespace optempo {

void Sweep::start(Cost ceiling) {
  incumbent_ = {ceiling, nullptr};
  work_at_start_ = explorer_.work();
  floor_ = Cost{};
  explorer_.start(explorer_.compiled().layout.initial().data(), Explorer::Memory::kTrails,
                  incumbent_);
  layer_.swap(explorer_.fresh());
}

Leftover Sweep::run(std::uint64_t max_work) {
  const std::uint64_t before = work();
  // A layer that the watch has cut short proves nothing.
  while (!explorer_.has_stopped()) {
    floor_ = incumbent_.ceiling;
    for (const Node* node : layer_) floor_ = std::min(floor_, node->floor);
    if (is_done() || work() - before >= max_work) break;
    explorer_.expand(layer_, incumbent_);
    layer_.swap(explorer_.fresh());
  }
  return {floor_, explorer_.restricted_floor()};
}

}  // namespace optempo

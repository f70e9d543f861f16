#include "search/optimize/sub_networks.hpp"

#include <algorithm>

namespace optempo {
namespace {

std::size_t envv(const char* n, std::size_t d) { return getenv(n) ? atoi(getenv(n)) : d; }
const std::size_t kFirstWidth = envv("W0", 8);
const std::size_t kWidthGrowth = envv("WG", 16);

}  // namespace

SubNetworkSearch::SubNetworkSearch(Setting& setting, Crew& crew)
    : setting_(setting),
      explorer_(crew),
      beam_(explorer_, true),
      removed_(setting.guidance.components.size() - 1),
      start_(setting.compiled.layout.initial()),
      width_(kFirstWidth) {
  for (const Component& component : std::span(setting.guidance.components).first(removed_)) {
    setting.compiled.layout.move(start_.data(), component.process, component.removed);
  }
}

bool SubNetworkSearch::search(std::size_t max_width, Record& record) {
  for (; width_ <= max_width && !explorer_.has_stopped(); width_ *= kWidthGrowth) {
    // A relaxation that cannot beat the best plan proves it.
    incumbent_.ceiling = std::min(incumbent_.ceiling, record.target().ceiling);
    const auto w0 = explorer_.work();
    const Leftover left = beam_.run(start_.data(), width_, incumbent_);
    if (getenv("TRACE"))
      fprintf(stderr, "k=%zu w=%zu work=%lu ceil=%ld floor=%ld len=%zu\n", removed_, width_,
              explorer_.work() - w0, incumbent_.ceiling.amount(), left.floor.amount(),
              incumbent_.path ? incumbent_.path->nodes().size() : 0);
    const Cost floor = std::min({incumbent_.ceiling, left.floor, left.restricted_floor});
    record.raise_bound(floor);
    if (removed_ == 0) record.note(incumbent_, left);
    if (record.is_settled()) return false;
    for (Cost& known : std::span(setting_.suffix_floors).first(removed_ + 1)) {
      known = std::max(known, floor);
    }
    if (left.floor >= incumbent_.ceiling) return true;
  }
  return false;
}

void SubNetworkSearch::advance(std::size_t max_width, Record& record) {
  while (search(max_width, record) && removed_ > 0) {
    if (incumbent_.path && setting_.guidance.covers_simulate) {
      setting_.known_paths.add(incumbent_.path);
    }
    const ProcessId restored = setting_.guidance.components[--removed_].process;
    setting_.compiled.layout.move(start_.data(), restored,
                                  setting_.compiled.network.processes[restored].initial);
    incumbent_ = {};
    width_ = kFirstWidth;
  }
}

}  // namespace optempo

#include "search/optimize/sub_networks.hpp"

#include <algorithm>

namespace optempo {
namespace {

std::size_t envv(const char* n, std::size_t d) { return getenv(n) ? atoi(getenv(n)) : d; }
const std::size_t kFirstWidth = envv("W0", 8);
const std::size_t kWidthGrowth = envv("WG", 16);
const std::int64_t kReachGrowth = envv("RG", 4);

}  // namespace

SubNetworkSearch::SubNetworkSearch(Setting& setting, Crew& crew)
    : setting_(setting),
      explorer_(crew),
      beam_(explorer_, true),
      removed_(setting.guidance.components.size() - 1),
      start_(setting.compiled.layout.initial()),
      width_(kFirstWidth),
      reach_(1) {
  for (const Component& component : std::span(setting.guidance.components).first(removed_)) {
    setting.compiled.layout.move(start_.data(), component.process, component.removed);
  }
}

bool SubNetworkSearch::search(Record& record) {
  // Guides prune little without a ceiling, so until there is a plan, one is assumed.
  const Cost known = setting_.suffix_floors[removed_];
  const Cost assumed = reach_.is_infinite() ? reach_ : known + reach_;
  // A relaxation that cannot beat the best plan proves it.
  const Cost target = record.target().ceiling;
  incumbent_.ceiling = std::min(incumbent_.path ? incumbent_.ceiling : assumed, target);

  const auto w0 = explorer_.work();
  const Leftover left = beam_.run(start_.data(), width_, incumbent_);
  if (getenv("TRACE"))
    fprintf(stderr, "k=%zu w=%zu work=%lu known=%ld ceil=%ld floor=%ld len=%zu\n", removed_, width_,
            explorer_.work() - w0, known.amount(), incumbent_.ceiling.amount(), left.floor.amount(),
            incumbent_.path ? incumbent_.path->nodes().size() : 0);
  const Cost floor = std::min({incumbent_.ceiling, left.floor, left.restricted_floor});
  record.raise_bound(floor);
  if (removed_ == 0) record.note(incumbent_, left);
  if (floor.is_infinite()) return true;
  for (Cost& each : std::span(setting_.suffix_floors).first(removed_ + 1)) {
    each = std::max(each, floor);
  }

  last_work_ = explorer_.work() - w0;
  const bool is_complete = left.floor >= incumbent_.ceiling;
  if (incumbent_.path || incumbent_.ceiling == target) {
    if (!is_complete && last_work_ > envv("HARD", 300) && incumbent_.ceiling < studied_at_) {
      studied_at_ = incumbent_.ceiling;
      for (const auto& study : setting_.guidance.studies) {
        study({removed_, incumbent_.ceiling, setting_.suffix_floors});
      }
    }
    if (!is_complete) width_ *= width_ >= envv("WMAX", 100000) ? 100000 : kWidthGrowth;
    return is_complete;
  }
  constexpr Cost kFarthestReach{std::int64_t{1} << 40U};
  reach_ =
      reach_ < kFarthestReach ? std::max(reach_ * kReachGrowth, usual_rise_) : Cost::infinite();
  return false;
}

void SubNetworkSearch::restore_component() {
  if (incumbent_.path && setting_.guidance.covers_simulate) {
    setting_.known_paths.add(incumbent_.path);
  }
  if (last_work_ > envv("PW", 200)) {
    const Cost floor = setting_.suffix_floors[removed_];
    explorer_.for_each_explored([&](const Node& node) { setting_.precedents.add(node, floor); });
  }
  for (std::size_t i = 1; i < envv("STRIDE", 1) && last_work_ > envv("SW", 3000) && removed_ > 1;
       ++i) {
    const ProcessId restored = setting_.guidance.components[--removed_].process;
    setting_.compiled.layout.move(start_.data(), restored,
                                  setting_.compiled.network.processes[restored].initial);
  }
  const Cost rise = setting_.suffix_floors[removed_] - setting_.suffix_floors[removed_ + 1];
  if (rise > Cost{}) usual_rise_ = std::max(rise, usual_rise_ - Cost{usual_rise_.amount() / 4});
  const ProcessId restored = setting_.guidance.components[--removed_].process;
  setting_.compiled.layout.move(start_.data(), restored,
                                setting_.compiled.network.processes[restored].initial);
  incumbent_ = {};
  width_ = kFirstWidth;
  reach_ = Cost{1};
  studied_at_ = Cost::infinite();
}

void SubNetworkSearch::advance(std::uint64_t more_work, Record& record) {
  const std::uint64_t before = explorer_.work();
  while (explorer_.work() - before < more_work && !record.is_settled() &&
         !explorer_.has_stopped()) {
    if (search(record) && removed_ > 0 && !record.is_settled()) restore_component();
  }
}

}  // namespace optempo

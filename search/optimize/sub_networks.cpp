#include "search/optimize/sub_networks.hpp"

#include <algorithm>

namespace optempo {
namespace {

constexpr std::size_t kFirstWidth = 12;
constexpr std::size_t kWidthGrowth = 16;
constexpr std::size_t kWidestGuess = kFirstWidth * kWidthGrowth;
constexpr std::int64_t kReachGrowth = 4;
constexpr Cost kFarthestReach{std::int64_t{1} << 40U};
/// In nodes. A study takes about as long as a search of this size.
constexpr std::uint64_t kWorkWorthStudy = 300;
constexpr std::uint64_t kWorkWorthPrecedents = 200;
constexpr std::size_t kPrecedentBytes = std::size_t{64} << 20U;

}  // namespace

SubNetworkSearch::SubNetworkSearch(Setting& setting, Crew& crew, Record& record)
    : setting_(setting),
      record_(record),
      explorer_(crew),
      beam_(explorer_, true),
      current_{.removed = setting.guidance.components.size() - 1,
               .start = setting.compiled.layout.initial(),
               .width = kFirstWidth} {
  const std::span<const Component> components = setting.guidance.components;
  for (const Component& component : components.first(current_.removed)) {
    setting.compiled.layout.move(current_.start.data(), component.process, component.removed);
  }
}

Leftover SubNetworkSearch::run_beam(Doll& doll) {
  Cost& ceiling = doll.incumbent.ceiling;
  // Guides prune little without a ceiling, so until there is a plan, one is assumed.
  if (!doll.incumbent.path) {
    ceiling = doll.reach > kFarthestReach ? Cost::infinite()
                                          : setting_.suffix_floors[doll.removed] + doll.reach;
  }
  // A relaxation that cannot beat the best plan proves it.
  ceiling = std::min(ceiling, record_.target().ceiling);
  const std::uint64_t before = explorer_.work();
  const Leftover left = beam_.run(doll.start.data(), doll.width, doll.incumbent);
  doll.work = explorer_.work() - before;
  return left;
}

bool SubNetworkSearch::is_solved(const Doll& doll, const Leftover& left) const {
  const Cost ceiling = doll.incumbent.ceiling;
  return left.floor >= ceiling && (doll.incumbent.path || ceiling >= record_.target().ceiling);
}

void SubNetworkSearch::press_on(Doll& doll, const Leftover& left) {
  const Cost ceiling = doll.incumbent.ceiling;
  const bool is_assumed = !doll.incumbent.path && ceiling < record_.target().ceiling;
  if (is_assumed) doll.reach = std::max(doll.reach * kReachGrowth, usual_rise_);
  if (left.floor >= ceiling || explorer_.has_stopped()) return;

  const Cost cost = is_assumed ? ceiling + doll.reach : ceiling;
  // A second study gains little, so it waits for a search that dwarfs it.
  const bool studies = doll.studied_at.is_infinite()
                           ? doll.work >= kWorkWorthStudy
                           : doll.work >= 20 * kWorkWorthStudy && cost < doll.studied_at;
  if (studies) {
    doll.studied_at = cost;
    for (const auto& study : setting_.guidance.studies) {
      study({doll.removed, cost, setting_.suffix_floors});
    }
  }
  if (!is_assumed) doll.width *= kWidthGrowth;
}

void SubNetworkSearch::raise_floors(const Doll& doll, Cost floor) {
  for (Cost& known : std::span(setting_.suffix_floors).first(doll.removed + 1)) {
    known = std::max(known, floor);
  }
}

void SubNetworkSearch::keep_precedents(const Doll& doll) {
  if (doll.work < kWorkWorthPrecedents) return;
  Precedents& precedents = setting_.precedents;
  if (precedents.reserved_bytes() > kPrecedentBytes) precedents.clear();
  const Cost floor = setting_.suffix_floors[doll.removed];
  explorer_.for_each_explored([&](const Node& node) { precedents.add(node, floor); });
  explorer_.set_extra_memory(precedents.reserved_bytes());
}

void SubNetworkSearch::restore_component(Doll& doll) {
  if (doll.incumbent.path && setting_.guidance.covers_simulate) {
    setting_.known_paths.add(doll.incumbent.path);
  }
  const Cost rise = setting_.suffix_floors[doll.removed] - setting_.suffix_floors[doll.removed + 1];
  if (rise > Cost{}) usual_rise_ = std::max(rise, usual_rise_ - Cost{usual_rise_.amount() / 4});
  doll = {.removed = doll.removed - 1, .start = std::move(doll.start), .width = kFirstWidth};
  const ProcessId restored = setting_.guidance.components[doll.removed].process;
  setting_.compiled.layout.move(doll.start.data(), restored,
                                setting_.compiled.network.processes[restored].initial);
}

void SubNetworkSearch::advance(std::uint64_t more_work) {
  const std::uint64_t until = explorer_.work() + more_work;
  while (explorer_.work() < until && !record_.is_settled() && !explorer_.has_stopped()) {
    const Leftover left = run_beam(current_);
    const Cost floor = std::min({current_.incumbent.ceiling, left.floor, left.restricted_floor});
    record_.raise_bound(floor);
    if (current_.removed == 0) record_.note(current_.incumbent, left);
    if (record_.is_settled()) return;
    raise_floors(current_, floor);
    if (is_solved(current_, left) && current_.removed > 0) {
      keep_precedents(current_);
      restore_component(current_);
    } else {
      press_on(current_, left);
    }
  }
}

void SubNetworkSearch::guess_ahead() {
  const std::vector<Cost> proved = setting_.suffix_floors;
  Doll doll = current_;
  doll.width = std::min(doll.width, kWidestGuess);
  // The most by which a guessed floor can be too high. A guide counts one floor at a time, so
  // what a search shows with the guesses is true once this is taken off.
  Cost doubt;
  Cost sure = proved[doll.removed];
  while (!explorer_.has_stopped()) {
    const Leftover left = run_beam(doll);
    const Cost shown = std::min({doll.incumbent.ceiling, left.floor, left.restricted_floor});
    sure = std::max(sure, shown.is_infinite() ? shown : shown - doubt);
    record_.raise_bound(sure);
    if (record_.is_settled()) break;
    if (!is_solved(doll, left) && doll.width < kWidestGuess) {
      press_on(doll, left);
    } else if (!doll.incumbent.path) {
      if (doll.incumbent.ceiling >= record_.target().ceiling) break;
      press_on(doll, left);
    } else if (doll.removed > 0) {
      raise_floors(doll, doll.incumbent.path->cost());
      doubt = std::max(doubt, doll.incumbent.path->cost() - sure);
      restore_component(doll);
    } else {
      record_.offer(*doll.incumbent.path);
      break;
    }
  }
  setting_.suffix_floors = proved;
}

}  // namespace optempo

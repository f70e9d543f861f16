#include "guides/automatic.hpp"

#include <algorithm>

#include "guides/ways_to_goal.hpp"

namespace optempo {
namespace {

// Each process pays its own prices and rates, so their needs add up. Time passes for all at once,
// so only the longest way counts.
class OwnWaysBound : public CostBound {
 public:
  OwnWaysBound(std::shared_ptr<const std::vector<WaysToGoal>> ways, const Workshop& workshop)
      : ways_(std::move(ways)),
        layout_(workshop.compiled.layout),
        infimum_(workshop.steps.infimum()),
        cost_of_time_(cost_of_time(workshop.compiled.problem)) {}

  Estimate estimate(const Candidate& state) override {
    const ZoneView zone = state.zone;
    terms_.clear();
    least_ = offset_ = Cost{};
    Choice longest;
    for (const WaysToGoal& ways : *ways_) {
      const WaysToGoal::From& from = ways.from[layout_.location(state.words, ways.process)];
      if (is_too_late(from.deadline, ways.calendar, zone)) return {Cost::infinite()};
      if (!from.cost.is_nothing()) add(choose(from.cost, zone), 1);
      if (from.time.is_nothing()) continue;
      const Choice time = choose(from.time, zone);
      if (time.least + time.at_corner > longest.least + longest.at_corner) longest = time;
    }
    add(longest, cost_of_time_.amount());

    const auto sloped = terms_.empty() ? std::nullopt : infimum_.of_cost_plus(zone, terms_);
    return {least_ + (sloped ? std::max(state.paid, *sloped + offset_) : state.paid)};
  }

 private:
  /// A need with at most one of its slopes, which is affine.
  struct Choice {
    Cost least;
    /// What the slope adds where the clocks are least.
    Cost at_corner;
    Cost offset;
    Term term{};
  };

  static bool is_too_late(Bound deadline, Clock calendar, ZoneView zone) {
    if (deadline.is_none()) return false;
    if (deadline == Bound::impossible()) return true;
    const Slot slot = zone.find(calendar);
    return slot != kAbsent && zone.at(0, slot) <= deadline.negated();
  }

  // Any choice is sound. The zone is usually cheapest where its clocks are least.
  static Choice choose(const Need& need, ZoneView zone) {
    Choice best{.least = need.least};
    for (const Need::Slope* slope : {&need.dwell, &need.lateness}) {
      const Slot slot = slope->rate == Cost{} ? kAbsent : zone.find(slope->clock);
      if (slot == kAbsent) continue;
      const Cost at_corner = slope->offset + slope->rate * zone.least(slot);
      if (at_corner > best.at_corner) {
        best = {need.least, at_corner, slope->offset, {slot, slope->rate}};
      }
    }
    return best;
  }

  void add(const Choice& choice, std::int64_t weight) {
    least_ += choice.least * weight;
    if (choice.at_corner == Cost{}) return;
    offset_ += choice.offset * weight;
    terms_.push_back({choice.term.slot, choice.term.rate * weight});
  }

  std::shared_ptr<const std::vector<WaysToGoal>> ways_;
  const Layout& layout_;
  Infimum& infimum_;
  Cost cost_of_time_;
  Cost least_;
  Cost offset_;
  std::vector<Term> terms_;
};

}  // namespace

std::optional<GuideMaker> automatic_bound(const CompiledNetwork& compiled) {
  auto ways = std::make_shared<const std::vector<WaysToGoal>>(find_ways_to_goal(compiled));
  if (ways->empty()) return {};
  return [ways](const Workshop& workshop, GuideKit& kit) {
    kit.bounds.push_back(std::make_unique<OwnWaysBound>(ways, workshop));
  };
}

}  // namespace optempo

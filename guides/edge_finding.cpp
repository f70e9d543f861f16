#include "guides/edge_finding.hpp"

#include <algorithm>
#include <utility>

#include "guides/shaving.hpp"

namespace optempo {
namespace {

/// Shaving cannot be interrupted, so it stops after some tenths of a second.
constexpr std::uint64_t kLongestShave = 60'000'000;
constexpr std::uint64_t kWorkPerTally = 100'000;

class FittingBound : public CostBound {
 public:
  FittingBound(std::shared_ptr<HeadsAndTails> ends, std::shared_ptr<WorkTally> tally)
      : ends_(std::move(ends)), tally_(std::move(tally)) {}

  Estimate estimate(const Candidate& state) override {
    if (ends_->work() - tallied_ >= kWorkPerTally) add_to_tally();
    const bool fits = ends_->update(state) && (state.depth > 0 || shave_root());
    return {fits ? state.paid : state.ceiling, state.paid};
  }

 private:
  void add_to_tally() { *tally_ += ends_->work() - std::exchange(tallied_, ends_->work()); }

  // Every state of a search inherits what is shaved at its root. That takes as long as thousands
  // of states do, so it never gets more work than the searches have had, on all threads.
  bool shave_root() {
    if (!ends_->is_worth_probing()) return true;
    add_to_tally();
    const std::uint64_t before = ends_->work();
    const std::uint64_t allowance = *tally_ - shaving_work_;
    if (allowance <= shaving_work_) return true;
    const bool fits = shave(*ends_, before + std::min(allowance - shaving_work_, kLongestShave));
    shaving_work_ += ends_->work() - before;
    return fits;
  }

  std::shared_ptr<HeadsAndTails> ends_;
  std::shared_ptr<WorkTally> tally_;
  std::uint64_t tallied_ = 0;
  std::uint64_t shaving_work_ = 0;
};

class NotNextFilter : public MoveFilter {
 public:
  NotNextFilter(std::shared_ptr<HeadsAndTails> ends, const Layout& layout)
      : ends_(std::move(ends)), layout_(layout) {}

  void filter(const Candidate& state, Moves& moves) override {
    if (!ends_->update(state)) return moves.movers.clear();
    const std::span<const Readiness::Next> candidates = ends_->readiness().next();
    // Whichever task is next, all the others start no earlier.
    OneMachine::Time deadline = INT32_MAX;
    for (const auto& next : candidates) deadline = std::min(deadline, latest_start(next.task));
    for (const auto& next : candidates) {
      const Tasks::Task& task = ends_->tasks().list[next.task];
      if (layout_.location(state.words, task.process) != task.at) continue;
      if (ends_->head(next.task) > deadline || !may_be_first(next.task, task.machine)) {
        moves.movers.erase(index_of(task.process));
      }
    }
  }

 private:
  OneMachine::Time latest_start(std::size_t task) const {
    return ends_->horizon() - ends_->tail(task) - ends_->duration(task);
  }

  // The next task is also the first on its machine, so the others there must be able to wait.
  bool may_be_first(std::size_t task, std::size_t machine) const {
    if (machine == Tasks::kNone || ends_->tasks().machines[machine].units.size() > 1) return true;
    const OneMachine::Time end = ends_->head(task) + ends_->duration(task);
    return std::ranges::all_of(ends_->pending_on(machine), [&](std::size_t other) {
      return other == task || end <= latest_start(other);
    });
  }

  std::shared_ptr<HeadsAndTails> ends_;
  const Layout& layout_;
};

}  // namespace

void add_edge_finding(const std::shared_ptr<HeadsAndTails>& ends, std::shared_ptr<WorkTally> tally,
                      const Layout& layout, GuideKit& kit) {
  kit.costly_bounds.push_back(std::make_unique<FittingBound>(ends, std::move(tally)));
  kit.filters.push_back(std::make_unique<NotNextFilter>(ends, layout));
}

}  // namespace optempo

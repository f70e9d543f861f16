#include "guides/lateness.hpp"

#include <algorithm>

#include "guides/hinges.hpp"
#include "guides/outlook.hpp"

namespace optempo {
namespace {

const int kExtra = getenv("EXTRA") ? atoi(getenv("EXTRA")) : 3;
const int kQueue = getenv("QUEUE") ? atoi(getenv("QUEUE")) : 1;

class LatenessBound : public CostBound {
 public:
  LatenessBound(std::shared_ptr<const Tasks> tasks, const std::vector<Component>& components,
                const Workshop& workshop)
      : outlook_(std::move(tasks), components, workshop) {}

  Estimate estimate(const Candidate& state) override {
    if (!outlook_.read(state)) return {state.paid + outlook_.suffix_floor(outlook_.suffix())};
    const Tasks& tasks = outlook_.tasks();
    hinges_.clear();
    queue_.clear();
    fixed_ = state.paid;
    range_ = outlook_.last_start().time;
    hinges_.charge_before(outlook_.last_start().cheapest, outlook_.last_start().rate);

    Cost floor;
    std::size_t next = outlook_.pending().next(0);
    // A shorter suffix knows less, but its first tasks may be late by more than it allowed for.
    for (std::size_t suffix = outlook_.suffix(), tries = 0; true; ++suffix) {
      for (; next < tasks.first_of_component[suffix]; next = outlook_.pending().next(next + 1)) {
        if (!count(tasks.list[next])) return {Cost::infinite()};
      }
      const Cost rest = fixed_ + outlook_.suffix_floor(suffix);
      floor = std::max(floor, rest + hinges_.at(hinges_.best_time(range_)));
      if (floor >= state.ceiling) break;
      if (kQueue && queue_.size() > 1) floor = std::max(floor, rest + queueing_cost());
      if (floor >= state.ceiling || suffix == outlook_.components() || (int)++tries > kExtra) break;
      if (next == BitSet::kNone || !may_be_late(tasks.list[next])) break;
    }
    return {floor};
  }

 private:
  struct Queued {
    const Tasks::Task* task;
    std::int64_t gap;
  };

  bool shares_last_start(const Tasks::Task& task) const {
    return task.machine == outlook_.last_start().machine && task.machine != Tasks::kNone;
  }
  std::int64_t gap_after_last(const Tasks::Task& task) const {
    return outlook_.tasks().machines[task.machine].separation(outlook_.last_start().kind,
                                                              task.kind);
  }

  bool may_be_late(const Tasks::Task& task) const {
    if (!shares_last_start(task)) return outlook_.ready(task) > task.target;
    const auto ahead = static_cast<std::int64_t>(queue_.size());
    return outlook_.last_start().cheapest + (ahead + 1) * gap_after_last(task) > task.target;
  }

  /// Returns false if the task can no longer start in time.
  bool count(const Tasks::Task& task) {
    const std::int64_t ready = outlook_.ready(task);
    if (ready > task.latest) return false;
    if (!shares_last_start(task)) {
      fixed_ += task.late_rate * std::max<std::int64_t>(0, ready - task.target);
      return true;
    }
    hinges_.charge_after(task.target - gap_after_last(task), task.late_rate);
    range_.high = std::min(range_.high, task.latest - gap_after_last(task));
    if (queue_.size() < kLongestQueue && task.late_rate > Cost{} && may_be_late(task)) {
      queue_.push_back({&task, gap_after_last(task)});
    }
    return true;
  }

  // A task's penalty is at least `late_rate * (start - target)`, and it starts at least its least
  // gap after the one before it in the queue. Smith's rule gives the best order for such a sum.
  Cost queueing_cost() {
    const Outlook::LastStart& last = outlook_.last_start();
    const Tasks::Machine& machine = outlook_.tasks().machines[last.machine];
    for (Queued& own : queue_) {
      for (const Queued& other : queue_) {
        if (&other == &own) continue;
        own.gap = std::min(own.gap, machine.separation(other.task->kind, own.task->kind));
      }
    }
    std::ranges::sort(queue_, [](const Queued& a, const Queued& b) {
      return b.task->late_rate * a.gap < a.task->late_rate * b.gap;
    });
    Cost slope;
    Cost sum;
    std::int64_t wait = 0;
    for (const Queued& queued : queue_) {
      wait += queued.gap;
      slope += queued.task->late_rate;
      sum += queued.task->late_rate * (wait - queued.task->target);
    }
    const std::int64_t start =
        slope < last.rate ? std::min(last.cheapest, range_.high) : range_.low;
    return sum + slope * start + last.rate * (last.cheapest - start);
  }

  static constexpr std::size_t kLongestQueue = 24;

  Outlook outlook_;
  Hinges hinges_;
  std::vector<Queued> queue_;
  Cost fixed_;
  Range range_;
};

}  // namespace

GuideMaker lateness_bound(std::shared_ptr<const Tasks> tasks, std::vector<Component> components) {
  return [tasks = std::move(tasks), components = std::move(components)](const Workshop& workshop,
                                                                        GuideKit& kit) {
    kit.bounds.push_back(std::make_unique<LatenessBound>(tasks, components, workshop));
  };
}

}  // namespace optempo

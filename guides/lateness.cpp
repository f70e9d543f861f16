#include "guides/lateness.hpp"

#include <algorithm>

#include "guides/hinges.hpp"
#include "guides/outlook.hpp"

namespace optempo {
namespace {

constexpr std::size_t kShorterSuffixes = 6;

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
    forced_ = {};
    range_ = outlook_.last_start().time;
    hinges_.charge_before(outlook_.last_start().cheapest, outlook_.last_start().rate);

    std::size_t next = outlook_.pending().next(0);
    if (!count_up_to(outlook_.suffix(), next)) return {Cost::infinite()};
    Cost floor = least_with(outlook_.suffix(), state.ceiling);

    // A shorter suffix knows less, but its first tasks may be late by more than it allowed for.
    const std::size_t shortest =
        std::min(outlook_.components(), outlook_.suffix() + kShorterSuffixes);
    for (std::size_t suffix = outlook_.suffix() + 1;
         suffix <= shortest && floor < state.ceiling && next != BitSet::kNone &&
         may_be_late(tasks.list[next]);
         ++suffix) {
      if (!count_up_to(suffix, next)) return {Cost::infinite()};
      floor = std::max(floor, least_with(suffix, state.ceiling));
    }
    return {floor, floor, static_cast<std::int64_t>(outlook_.suffix())};
  }

 private:
  struct Queued {
    Cost rate;
    std::int64_t gap;
    std::int64_t target;
    std::size_t kind;
  };

  /// Counts the pending tasks from `next` on that come before the suffix.
  bool count_up_to(std::size_t suffix, std::size_t& next) {
    const Tasks& tasks = outlook_.tasks();
    for (; next < tasks.first_of_component[suffix]; next = outlook_.pending().next(next + 1)) {
      if (!count(tasks.list[next])) return false;
    }
    return true;
  }

  Cost least_with(std::size_t suffix, Cost ceiling) {
    const Cost rest = outlook_.suffix_floor(suffix) + fixed_;
    const Cost floor = rest + forced_ + hinges_.at(hinges_.best_time(range_));
    if (floor >= ceiling || queue_.size() < 2) return floor;
    return std::max(floor, rest + queueing_cost());
  }

  bool queues(const Tasks::Task& task) const {
    return task.machine == outlook_.last_start().machine && task.machine != Tasks::kNone &&
           outlook_.tasks().machines[task.machine].units.size() == 1;
  }

  bool may_be_late(const Tasks::Task& task) const {
    if (!queues(task)) return outlook_.ready(task) > task.target;
    const auto ahead = static_cast<std::int64_t>(queue_.size());
    return outlook_.last_start().cheapest + (ahead + 1) * outlook_.gap_after_last(task) >
           task.target;
  }

  /// Returns false if the task can no longer start in time.
  bool count(const Tasks::Task& task) {
    const std::int64_t ready = outlook_.ready(task);
    if (ready > task.latest) return false;
    const std::int64_t due = std::max(ready, task.target);
    const std::int64_t gap = outlook_.gap_after_last(task);
    if (due - gap < range_.high) hinges_.charge_after(due - gap, task.late_rate);
    const bool is_queued = queues(task) && queue_.size() < kLongestQueue &&
                           task.late_rate > Cost{} && may_be_late(task);
    if (is_queued) enqueue(task, gap);
    (is_queued ? forced_ : fixed_) += task.late_rate * (due - task.target);
    range_.high = std::min(range_.high, task.latest - gap);
    return true;
  }

  /// Keeps each task's least gap after any other, and the queue in the order of Smith's rule.
  void enqueue(const Tasks::Task& task, std::int64_t gap) {
    const Tasks::Machine& machine = outlook_.tasks().machines[task.machine];
    for (Queued& other : queue_) {
      gap = std::min(gap, machine.separation(other.kind, task.kind));
      other.gap = std::min(other.gap, machine.separation(task.kind, other.kind));
    }
    queue_.push_back({task.late_rate, gap, task.target, task.kind});
  }

  // A task's penalty is at least `late_rate * (start - target)`, and it starts at least its least
  // gap after the one before it in the queue. Smith's rule gives the best order for such a sum.
  Cost queueing_cost() {
    const Outlook::LastStart& last = outlook_.last_start();
    // An insertion sort, since the queue was in order before its latest member came.
    for (std::size_t next = 1; next < queue_.size(); ++next) {
      for (std::size_t at = next;
           at > 0 && queue_[at].rate * queue_[at - 1].gap > queue_[at - 1].rate * queue_[at].gap;
           --at) {
        std::swap(queue_[at], queue_[at - 1]);
      }
    }
    Cost slope;
    Cost sum;
    std::int64_t wait = 0;
    for (const Queued& queued : queue_) {
      wait += queued.gap;
      slope += queued.rate;
      sum += queued.rate * (wait - queued.target);
    }
    const std::int64_t start =
        slope < last.rate ? std::min(last.cheapest, range_.high) : range_.low;
    return sum + slope * start + last.rate * (last.cheapest - start);
  }

  static constexpr std::size_t kLongestQueue = 24;

  Outlook outlook_;
  Hinges hinges_;
  std::vector<Queued> queue_;
  /// What is paid whenever the last start was: by the tasks in the queue, and by all else.
  Cost forced_;
  Cost fixed_;
  Range range_;
};

}  // namespace

GuideMaker lateness_bound(std::shared_ptr<const Tasks> tasks, std::vector<Component> components) {
  return [tasks = std::move(tasks), components = std::move(components)](const Workshop& workshop,
                                                                        GuideKit& kit) {
    kit.costly_bounds.push_back(std::make_unique<LatenessBound>(tasks, components, workshop));
  };
}

}  // namespace optempo

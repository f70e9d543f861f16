#include "guides/machine_bound.hpp"

#include <algorithm>
#include <cmath>

namespace optempo {
namespace {

// These two were tuned on job shops of 10 to 20 jobs.
/// A machine counts for less, by a factor of e, for each such share that it is behind the longest.
constexpr double kSoftness = 0.08;
constexpr double kWeightOfPaths = 0.3;

class MachineBound : public CostBound {
 public:
  MachineBound(std::shared_ptr<HeadsAndTails> ends, bool updates)
      : ends_(std::move(ends)), updates_(updates), one_machine_(ends_->tasks().list.size()) {}

  Estimate estimate(const Candidate& state) override {
    if (updates_ && !ends_->update(state)) return {state.ceiling, state.ceiling};
    const HeadsAndTails& ends = *ends_;
    std::int64_t longest = 0;
    for (const Readiness::Next& next : ends.readiness().next()) {
      longest = std::max<std::int64_t>(longest, path_through(next.task));
    }
    bounds_.clear();
    for (std::size_t machine = 0; machine < ends.tasks().machines.size(); ++machine) {
      if (ends.pending_on(machine).empty()) continue;
      bounds_.push_back(bound_of(machine));
      longest = std::max(longest, bounds_.back());
    }
    const Cost floor = ends.cost_of(longest);
    return {floor, floor + ends.cost_of(crowding(longest))};
  }

 private:
  /// Most states of a layer share their longest machine. The better ones have fewer machines that
  /// come close to it, and shorter paths through their tasks.
  std::int64_t crowding(std::int64_t longest) const {
    if (longest == 0 || bounds_.empty()) return 0;
    const double scale = kSoftness * static_cast<double>(longest);
    double weights = 0;
    for (const std::int64_t bound : bounds_) {
      weights += std::exp(static_cast<double>(bound - longest) / scale);
    }
    std::int64_t paths = 0;
    std::int64_t count = 0;
    ends_->readiness().pending().for_each([&](std::size_t task) {
      paths += path_through(task);
      ++count;
    });
    const double mean_path = static_cast<double>(paths) / static_cast<double>(count);
    return std::llround(scale * std::log(weights) + kWeightOfPaths * mean_path);
  }

  OneMachine::Time path_through(std::size_t task) const {
    return ends_->head(task) + ends_->duration(task) + ends_->tail(task);
  }

  std::int64_t bound_of(std::size_t machine) {
    const HeadsAndTails& ends = *ends_;
    const std::int64_t units = std::ssize(ends.tasks().machines[machine].units);
    if (units == 1) {
      ends.load(machine, one_machine_);
      return one_machine_.preemptive_bound();
    }
    // Some unit does at least its share of the work, between the least head and the least tail.
    OneMachine::Time head = INT32_MAX;
    OneMachine::Time tail = INT32_MAX;
    std::int64_t work = 0;
    for (const std::uint32_t task : ends.pending_on(machine)) {
      head = std::min(head, ends.head(task));
      tail = std::min(tail, ends.tail(task));
      work += ends.duration(task);
    }
    return head + (work + units - 1) / units + tail;
  }

  std::shared_ptr<HeadsAndTails> ends_;
  bool updates_;
  OneMachine one_machine_;
  /// Of the machines that have work left.
  std::vector<std::int64_t> bounds_;
};

}  // namespace

std::unique_ptr<CostBound> machine_bound(std::shared_ptr<HeadsAndTails> ends, bool updates) {
  return std::make_unique<MachineBound>(std::move(ends), updates);
}

}  // namespace optempo

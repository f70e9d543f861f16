#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "guides/tasks.hpp"

namespace optempo {

/// Reads from a state when its jobs and machines are free again. A job is the tasks of one process.
/// A moment is given as the least cost that a plan has paid by then. Each thread needs its own.
class Readiness {
 public:
  struct Next {
    std::size_t task;
    /// Its job, its machine and its own window allow it no sooner.
    Cost ready;
  };

  /// The cost must grow by at least `rate` a time unit. If that is 0, moments count the time
  /// instead, and mean something only on a ray.
  Readiness(std::shared_ptr<const Tasks> tasks, Cost rate, const Workshop& workshop);

  void read(const Candidate& state);

  const BitSet& pending() const { return pending_; }
  /// The first pending task of each job that has one.
  std::span<const Next> next() const { return next_; }
  /// When the first of its units is free.
  Cost machine_free(std::size_t machine) const { return machine_free_[machine]; }
  /// When the table's clock reaches the task's `earliest`.
  Cost released(const Tasks::Task& task) { return moment(tasks_->clock, task.earliest); }
  /// Whether the zone is one cheapest valuation and those that it reaches by waiting. Moments are
  /// then exact: what has been paid, plus the wait from that valuation at `price_of_time`.
  bool is_ray() const { return is_ray_; }
  Cost price_of_time() const { return std::max(rate_, Cost{1}); }

 private:
  Cost moment(Clock clock, std::int64_t value);

  std::shared_ptr<const Tasks> tasks_;
  Cost rate_;
  Infimum& infimum_;
  ZoneView zone_{nullptr, 0};
  Cost paid_;
  bool is_ray_ = false;
  /// Right for the clocks in the zone; stale for the others.
  IdVector<Clock, Slot> slots_;
  BitSet pending_;
  std::vector<Next> next_;
  std::vector<Cost> machine_free_;
};

}  // namespace optempo

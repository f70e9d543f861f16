#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "guides/one_machine.hpp"
#include "guides/precedences.hpp"
#include "guides/readiness.hpp"

namespace optempo {

/// For each pending task of a state, what has been paid at least when it starts, and what is left
/// to pay at least when it ends. The cost must grow by a least rate until every task has ended, so
/// that costs order a plan's tasks as times do. Each thread needs its own.
///
/// Costs are counted in grains, rounded down, which only relaxes them. A grain is 1 unless the
/// tasks' work would not fit in 32 bits.
class HeadsAndTails {
 public:
  using Time = OneMachine::Time;
  enum Side : std::uint8_t { kHead, kTail };

  /// With `narrows`, they hold only for plans below the ceiling. They always respect `kept`.
  HeadsAndTails(std::shared_ptr<const Tasks> tasks, Cost rate, bool narrows,
                std::shared_ptr<const Precedences> kept, const Workshop& workshop);

  /// How many notes a state needs, so that its successors can go on from where it got to.
  std::uint32_t notes() const { return static_cast<std::uint32_t>(spare_notes_.size()); }

  /// Returns false if the state has no completion below its ceiling. All that follows is about the
  /// last state for which it returned true.
  bool update(const Candidate& state);

  const Tasks& tasks() const { return *tasks_; }
  const Readiness& readiness() const { return readiness_; }
  std::span<const std::uint32_t> pending_on(std::size_t machine) const {
    return std::span(pending_).subspan(queues_[machine].first, queues_[machine].size);
  }
  Time head(std::size_t task) const { return ends_[kHead][task]; }
  Time duration(std::size_t task) const { return items_[task].duration; }
  Time tail(std::size_t task) const { return ends_[kTail][task]; }
  /// No head, duration and tail add up to more.
  Time horizon() const { return horizon_; }
  Time slack(std::size_t task) const { return horizon_ - head(task) - duration(task) - tail(task); }
  /// Whether there is a ceiling to narrow against, and no order is being kept.
  bool is_worth_probing() const { return horizon_ != kNoHorizon && kept_->empty(); }
  Cost cost_of(std::int64_t grains) const { return grain_ * grains; }
  /// Puts the machine's pending tasks in, in the order of `pending_on`.
  void load(std::size_t machine, OneMachine& into) const;

  /// Whether the tasks still seem to fit if this one runs within `width` of that side of its
  /// window. It changes nothing.
  bool may_run_within(Side side, std::size_t task, Time width);
  /// Takes `width` off that side of the task's window. Returns false if the tasks no longer fit.
  bool cut(Side side, std::size_t task, Time width);
  /// How many pairs of tasks it has compared.
  std::uint64_t work() const { return work_; }

 private:
  static constexpr std::uint32_t kNoItem = UINT32_MAX;
  static constexpr Time kNoHorizon = 2 * OneMachine::kMaxTime;

  /// A task, in few bytes.
  struct Item {
    Time duration;
    /// Only if that has a single unit.
    std::uint32_t machine;
    /// The task of its job to which its head passes on, and the one to which its tail does.
    std::array<std::uint32_t, 2> onward;
  };
  struct Queue {
    std::size_t first;
    std::size_t size;
  };

  Time grains(Cost cost) const;
  bool take_notes(const Candidate& state);
  void list_pending();
  void apply_readiness();
  void raise(Side side, std::size_t task, Time least) {
    if (least > ends_[side][task]) set(side, task, least);
  }
  void set(Side side, std::size_t task, Time value);
  void pass_on(Side side);
  void narrow(std::size_t machine);
  /// Narrows to a fixed point, and returns whether the tasks fit.
  bool settle();

  std::shared_ptr<const Tasks> tasks_;
  std::shared_ptr<const Precedences> kept_;
  bool narrows_;
  bool has_releases_ = false;
  Cost grain_;
  std::vector<Item> items_;
  Readiness readiness_;
  OneMachine one_machine_;
  std::vector<Time> spare_notes_;

  Time horizon_ = 0;
  std::array<std::span<Time>, 2> ends_;
  bool fits_ = true;
  /// The tasks in `listed_`, machine by machine.
  std::vector<std::uint32_t> pending_;
  BitSet listed_;
  std::vector<Queue> queues_;
  /// The tasks whose head, or tail, has risen without their neighbours knowing.
  std::array<std::vector<std::uint32_t>, 2> risen_;
  /// The machines on which something has changed since they were last narrowed.
  BitSet changed_;
  std::array<std::vector<Time>, 2> saved_;
  std::uint64_t work_ = 0;
};

}  // namespace optempo

#pragma once

#include <memory>
#include <vector>

#include "guides/suffix.hpp"
#include "guides/tasks.hpp"

namespace optempo {

/// What a state means for the tasks that have targets: which are pending, how soon each can
/// start, and what is known of the suffix that has not moved. Each thread needs its own.
class Outlook {
 public:
  /// The most recent start of a task. The cost may fall the later that was, while the lateness
  /// that it forces rises, so the two must be minimised together.
  struct LastStart {
    std::size_t machine = Tasks::kNone;
    std::size_t unit = 0;
    std::size_t kind = 0;
    Range time;
    /// The cost is at least the zone's least, plus `rate` for each unit of time before `cheapest`.
    Cost rate;
    std::int64_t cheapest = 0;
  };

  /// A task of kind k cannot start on the unit before `since`, plus `gaps[k]` if there are gaps.
  struct UnitState {
    std::int64_t since;
    const std::int64_t* gaps;
    /// Of the last task, if there are gaps.
    std::size_t kind;
  };

  Outlook(std::shared_ptr<const Tasks> tasks, const std::vector<Component>& components,
          const Workshop& workshop);

  /// Returns false if the state no longer has the table's clock, and so tells nothing.
  bool read(const Candidate& state);

  const Tasks& tasks() const { return *tasks_; }
  const BitSet& pending() const { return pending_; }
  /// How many components come before the suffix that has not moved.
  std::size_t suffix() const { return suffix_; }
  std::size_t components() const { return floors_.size() - 1; }
  Cost suffix_floor(std::size_t component) const { return floors_[component]; }
  const LastStart& last_start() const { return last_start_; }
  std::int64_t now() const { return now_; }
  std::span<const UnitState> units(std::size_t machine) const { return units_[machine]; }
  /// Whether the task's process would start it with its next move.
  bool is_next(std::size_t number, const Word* state) const {
    const Tasks::Task& task = tasks_->list[number];
    return layout_.location(state, task.process) == task.at;
  }

  /// The task cannot start sooner than this after the last start.
  std::int64_t gap_after_last(const Tasks::Task& task) const {
    if (task.machine != last_start_.machine || task.machine == Tasks::kNone) return 0;
    const std::vector<UnitState>& units = units_[task.machine];
    return units.size() == 1 ? units[0].gaps[task.kind] : 0;
  }

  /// The task cannot start earlier.
  std::int64_t ready(const Tasks::Task& task) const {
    const std::int64_t own = std::max(now_, task.earliest);
    if (task.machine == Tasks::kNone) return own;
    std::int64_t soonest = INT64_MAX;
    for (const UnitState& unit : units_[task.machine]) {
      soonest = std::min(soonest, unit.since + (unit.gaps != nullptr ? unit.gaps[task.kind] : 0));
    }
    return std::max(own, soonest);
  }

 private:
  void read_machine(std::size_t number, const Candidate& state, Slot time);
  void price_last_start(const Candidate& state, Slot time);

  std::shared_ptr<const Tasks> tasks_;
  const Layout& layout_;
  PricedSteps& steps_;
  const std::vector<Cost>& floors_;
  SuffixFinder finder_;
  BitSet pending_;
  std::size_t suffix_ = 0;
  std::int64_t now_ = 0;
  std::vector<std::vector<UnitState>> units_;
  LastStart last_start_;
  Slot last_slot_ = 0;
};

}  // namespace optempo

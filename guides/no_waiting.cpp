#include "guides/no_waiting.hpp"

#include <algorithm>
#include <optional>

// Of a state's cheapest completions that the other filters allow, take the one whose first task has
// the earliest turn. No task with an earlier turn can be moved to the front of it, and its first
// task starts as soon as it is ready. Every rule here keeps that task. None looks at how the state
// was reached, so a state that covers another loses nothing that the other had.
namespace optempo {
namespace {

/// When a task starts. The table's order breaks ties.
struct Turn {
  Cost moment;
  /// The task's number plus one, so that 0 comes before all tasks.
  std::size_t rank = 0;

  auto operator<=>(const Turn&) const = default;
};

class NoWaitingFilter : public MoveFilter {
 public:
  NoWaitingFilter(std::shared_ptr<const Tasks> tasks, std::shared_ptr<const HeadsAndTails> ends,
                  const Workshop& workshop)
      : tasks_(std::move(tasks)),
        ends_(std::move(ends)),
        layout_(workshop.compiled.layout),
        examined_(tasks_->list.size()) {
    if (!ends_) own_readiness_.emplace(tasks_, Cost{}, workshop);
  }

  void filter(const Candidate& state, Moves& moves) override {
    if (moves.movers.next(0) == BitSet::kNone) return;
    if (own_readiness_) own_readiness_->read(state);
    // Elsewhere each valuation would have its own order of turns.
    if (!readiness().is_ray()) return;
    list_startable(state, moves);
    Turn last{Cost::infinite()};
    for (const Startable& task : startable_) last = std::min(last, last_turn_beside(task));
    for (const Startable& task : startable_) {
      if (task.turn > last) moves.movers.erase(index_of(task.process));
    }
  }

 private:
  struct Startable {
    Turn turn;
    Cost end;
    ProcessId process;
    std::size_t machine;
  };

  const Readiness& readiness() const { return ends_ ? ends_->readiness() : *own_readiness_; }
  Cost head(std::size_t task) const { return ends_ ? ends_->cost_of(ends_->head(task)) : Cost{}; }

  void list_startable(const Candidate& state, Moves& moves) {
    startable_.clear();
    examined_.clear();
    for (const Readiness::Next& next : readiness().next()) {
      const Tasks::Task& task = tasks_->list[next.task];
      if (layout_.location(state.words, task.process) != task.at) continue;
      if (head(next.task) > next.ready) {
        // If it were first on its machine it could start when ready, which its head rules out.
        moves.movers.erase(index_of(task.process));
        examined_.insert(next.task);
      } else if (moves.movers.contains(index_of(task.process))) {
        const Cost end = next.ready + readiness().price_of_time() * task.duration;
        startable_.push_back({{next.ready, next.task + 1}, end, task.process, task.machine});
        examined_.insert(next.task);
      }
    }
  }

  /// The first task's turn is no later than this. A later one passes over `task`, which could be
  /// moved to the front unless a rival takes its machine before it would have ended.
  Turn last_turn_beside(const Startable& task) const {
    if (task.machine == Tasks::kNone) return task.turn;
    const Tasks::Machine& machine = tasks_->machines[task.machine];
    const auto may_cut_in = [&](std::size_t rival) {
      return readiness().pending().contains(rival) && !examined_.contains(rival) &&
             head(rival) < task.end;
    };
    if (machine.units.size() > 1 || std::ranges::any_of(machine.tasks, may_cut_in)) {
      return std::max(task.turn, Turn{task.end});
    }
    // A startable rival that is first on the machine could be moved to the front itself.
    Turn last = task.turn;
    for (const Startable& rival : startable_) {
      if (rival.machine == task.machine && rival.turn.moment < task.end) {
        last = std::max(last, rival.turn);
      }
    }
    return last;
  }

  std::shared_ptr<const Tasks> tasks_;
  std::shared_ptr<const HeadsAndTails> ends_;
  std::optional<Readiness> own_readiness_;
  const Layout& layout_;
  std::vector<Startable> startable_;
  /// The startable tasks, and those that cannot be first on their machine.
  BitSet examined_;
};

}  // namespace

std::unique_ptr<MoveFilter> no_waiting_filter(std::shared_ptr<const Tasks> tasks,
                                              std::shared_ptr<const HeadsAndTails> ends,
                                              const Workshop& workshop) {
  return std::make_unique<NoWaitingFilter>(std::move(tasks), std::move(ends), workshop);
}

}  // namespace optempo

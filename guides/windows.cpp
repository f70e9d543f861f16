#include <algorithm>

#include "guides/hinges.hpp"
#include "guides/lateness.hpp"
#include "guides/outlook.hpp"

namespace optempo {
namespace {

class PenaltyWindows : public MoveFilter {
 public:
  PenaltyWindows(std::shared_ptr<const Tasks> tasks, const std::vector<Component>& components,
                 const Workshop& workshop)
      : outlook_(std::move(tasks), components, workshop),
        single_task_processes_(workshop.compiled.processes.size()),
        kept_(single_task_processes_) {
    const Tasks& table = outlook_.tasks();
    opens_from_.assign(table.list.size() + 1, INT64_MAX);
    for (std::size_t number = table.list.size(); number-- > 0;) {
      const Tasks::Task& task = table.list[number];
      opens_from_[number] = std::min(opens_from_[number + 1], task.earliest);
      if (is_all_of_its_process(task, workshop.compiled.network)) {
        single_task_processes_.insert(index_of(task.process));
      } else {
        last_other_task_ = std::max(last_other_task_, number + 1);
      }
    }
  }

  void filter(const Candidate& state, Moves& moves) override {
    if (!outlook_.read(state)) return;
    const Tasks& tasks = outlook_.tasks();
    kept_.clear();
    pending_.clear();
    next_pending_ = outlook_.pending().next(0);
    for (std::size_t number = next_pending_; number != BitSet::kNone;
         number = outlook_.pending().next(number + 1)) {
      const Tasks::Task& task = tasks.list[number];
      const std::size_t process = index_of(task.process);
      if (number >= last_other_task_ && none_can_start_from(number, state)) break;
      if (!moves.movers.contains(process) || !outlook_.is_next(number, state.words)) {
        continue;
      }
      if (const std::optional<Range> window =
              window_of(number, moves.window(task.process), state)) {
        kept_.insert(process);
        moves.narrow(task.process, tasks.clock, *window);
      } else {
        moves.movers.erase(process);
      }
    }
    const std::span<Word> movers = moves.movers.words();
    for (std::size_t word = 0; word < movers.size(); ++word) {
      movers[word] &= kept_.words()[word] | ~single_task_processes_.words()[word];
    }
  }

 private:
  static bool is_all_of_its_process(const Tasks::Task& task, const Network& network) {
    return std::ranges::all_of(network.processes[task.process].edges,
                               [&](const Edge& edge) { return edge.source == task.at; });
  }

  /// The pending tasks before the given component's.
  std::span<const Tasks::Task* const> pending_before(std::size_t component) {
    const Tasks& tasks = outlook_.tasks();
    const std::size_t end = tasks.first_of_component[component];
    for (; next_pending_ < end; next_pending_ = outlook_.pending().next(next_pending_ + 1)) {
      pending_.push_back(&tasks.list[next_pending_]);
    }
    std::size_t count = pending_.size();
    while (count > 0 && pending_[count - 1] >= tasks.list.data() + end) --count;
    return std::span(pending_).first(count);
  }

  /// Whether every task from this one on opens too late for the pending tasks before them.
  bool none_can_start_from(std::size_t number, const Candidate& state) {
    const std::int64_t time = opens_from_[number];
    if (time <= outlook_.now()) return false;
    const std::size_t suffix =
        std::max(outlook_.suffix() + 1, outlook_.tasks().list[number].components_through) - 1;
    Cost floor = state.paid + outlook_.suffix_floor(suffix);
    for (const Tasks::Task* other : pending_before(suffix)) {
      if (time > other->latest) return true;
      floor += other->late_rate * std::max<std::int64_t>(0, time - other->target);
    }
    return floor >= state.ceiling;
  }

  std::optional<Range> window_of(std::size_t number, Range given, const Candidate& state) {
    const Tasks::Task& task = outlook_.tasks().list[number];
    std::optional<Range> window =
        Range{std::max(given.low, outlook_.ready(task)), std::min(given.high, task.latest)};
    // Either its own penalty counts, or the optimum of a suffix that has it in.
    const std::size_t after = outlook_.tasks().list[number].components_through;
    if (after > outlook_.suffix()) window = narrow(*window, task, false, outlook_.suffix(), state);
    if (window) window = narrow(*window, task, true, std::max(after, outlook_.suffix()), state);
    return window;
  }

  std::optional<Range> narrow(Range window, const Tasks::Task& task, bool with_own_penalty,
                              std::size_t suffix, const Candidate& state) {
    const Tasks::Machine* machine =
        task.machine == Tasks::kNone ? nullptr : &outlook_.tasks().machines[task.machine];
    const bool is_bottleneck = machine != nullptr && machine->units.size() == 1;
    Cost fixed = state.paid + outlook_.suffix_floor(suffix);
    hinges_.clear();
    for (const Tasks::Task* other : pending_before(suffix)) {
      if (other == &task) continue;
      std::int64_t gap = 0;
      if (is_bottleneck && other->machine == task.machine) {
        gap = machine->kinds > 0 ? machine->separation(task.kind, other->kind) : task.duration;
      }
      const std::int64_t due = std::max(other->target, outlook_.ready(*other));
      fixed += other->late_rate * (due - other->target);
      hinges_.charge_after(due - gap, other->late_rate);
      if (other->latest < kMaxClockValue) window.high = std::min(window.high, other->latest - gap);
    }
    if (window.low > window.high) return {};
    if (state.ceiling.is_infinite()) return window;
    if (with_own_penalty) {
      hinges_.charge_before(task.target, task.early_rate);
      hinges_.charge_after(task.target, task.late_rate);
    }
    const Outlook::LastStart& last = outlook_.last_start();
    hinges_.charge_before(last.cheapest + outlook_.gap_after_last(task), last.rate);
    return hinges_.below(state.ceiling - fixed, window);
  }

  Outlook outlook_;
  /// Processes that can do nothing but start their task are ruled out a word at a time.
  BitSet single_task_processes_;
  std::size_t last_other_task_ = 0;
  /// The earliest start of any task from each one on.
  std::vector<std::int64_t> opens_from_;
  BitSet kept_;
  std::vector<const Tasks::Task*> pending_;
  std::size_t next_pending_ = 0;
  Hinges hinges_;
};

}  // namespace

GuideMaker penalty_windows(std::shared_ptr<const Tasks> tasks, std::vector<Component> components) {
  return [tasks = std::move(tasks), components = std::move(components)](const Workshop& workshop,
                                                                        GuideKit& kit) {
    kit.filters.push_back(std::make_unique<PenaltyWindows>(tasks, components, workshop));
  };
}

}  // namespace optempo

#include "guides/exchange.hpp"

#include <algorithm>

#include "guides/suffix.hpp"
#include "guides/swaps.hpp"

namespace optempo {
namespace {

/// While `waiting` is pending, no cheapest plan starts some other task within `times`. Such a swap
/// gains strictly, so these rules agree with any other.
struct Swap {
  std::size_t waiting;
  Range times;
  /// The rule holds only while `waiting` cannot afford a penalty of this much.
  Cost unaffordable;
};

/// What holds for the one task of a process.
struct Rules {
  std::size_t task = Tasks::kNone;
  /// The tasks that always go before it.
  BitSet before;
  std::vector<Swap> swaps;
};

using RuleBook = IdVector<ProcessId, Rules>;

/// The least time between the starts of two such tasks.
std::int64_t gap_within_kind(const Tasks& tasks, const Tasks::Task& task) {
  if (task.machine == Tasks::kNone || tasks.clock == Clock::kZero) return 0;
  const Tasks::Machine& machine = tasks.machines[task.machine];
  if (machine.units.size() > 1) return 0;
  return machine.kinds > 0 ? machine.separation(task.kind, task.kind) : task.duration;
}

Rules find_rules(const Tasks& tasks, std::size_t number) {
  // Tasks that are further apart seldom compete, and each rule costs time in every state.
  constexpr std::size_t kNeighbours = 24;
  const Tasks::Task& task = tasks.list[number];
  const std::int64_t gap = gap_within_kind(tasks, task);
  Rules rules{number, BitSet(tasks.list.size()), {}};
  for (std::size_t waiting = 0; waiting < tasks.list.size(); ++waiting) {
    const Tasks::Task& other = tasks.list[waiting];
    if (waiting == number || !are_alike(other, task)) continue;
    if (always_precedes(tasks, waiting, number)) {
      rules.before.insert(waiting);
      continue;
    }
    if (gap == 0 || always_precedes(tasks, number, waiting) ||
        std::max(waiting, number) - std::min(waiting, number) > kNeighbours) {
      continue;
    }
    // After a swap the starter takes the other's time, which its own window may not allow.
    const Cost unaffordable =
        other.latest <= task.latest
            ? Cost::infinite()
            : other.late_rate * std::max<std::int64_t>(0, task.latest - other.target);
    if (const auto times = times_to_swap(task, other, gap, std::min(other.latest, task.latest))) {
      rules.swaps.push_back({waiting, *times, unaffordable});
    }
  }
  std::ranges::sort(rules.swaps, {}, [](const Swap& swap) { return swap.times.low; });
  return rules;
}

class ExchangeFilter : public MoveFilter {
 public:
  ExchangeFilter(std::shared_ptr<const Tasks> tasks, std::shared_ptr<const RuleBook> rules,
                 const std::vector<Component>& components, const Workshop& workshop)
      : tasks_(std::move(tasks)),
        rules_(std::move(rules)),
        layout_(workshop.compiled.layout),
        floors_(workshop.suffix_floors),
        finder_(components, workshop.compiled),
        pending_(tasks_->list.size()) {}

  void filter(const Candidate& state, Moves& moves) override {
    tasks_->pending.read(state.words, pending_);
    suffix_ = finder_.find(state.words);
    const std::size_t first_word = pending_.next(0) / kWordBits;
    moves.movers.for_each([&](std::size_t process) {
      const auto id = id_at<ProcessId>(process);
      const Rules& rules = (*rules_)[id];
      if (rules.task == Tasks::kNone) return;
      if (layout_.location(state.words, id) != tasks_->list[rules.task].at) return;
      const std::span<const Word> before = rules.before.words();
      for (std::size_t word = first_word; word < before.size(); ++word) {
        if ((before[word] & pending_.words()[word]) != 0) return moves.movers.erase(process);
      }
      if (!rules.swaps.empty()) narrow(rules, state, moves);
    });
  }

 private:
  bool applies(const Swap& swap, const Candidate& state) const {
    if (!pending_.contains(swap.waiting)) return false;
    if (swap.unaffordable.is_infinite()) return true;
    const std::size_t suffix = std::max(suffix_, tasks_->list[swap.waiting].components_through);
    return state.paid + floors_[suffix] + swap.unaffordable >= state.ceiling;
  }

  /// A window is one run of times, so it loses only what lies at its ends.
  void narrow(const Rules& rules, const Candidate& state, Moves& moves) const {
    const Tasks::Task& task = tasks_->list[rules.task];
    const Slot time = state.zone.find(tasks_->clock);
    if (time == kAbsent) return;
    Range window = moves.window(task.process);
    window.low = std::max({window.low, task.earliest, state.zone.least(time)});
    window.high = std::min(window.high, task.latest);
    for (bool changed = true; changed;) {
      changed = false;
      for (const Swap& swap : rules.swaps) {
        if (swap.times.low > window.high) break;
        const bool cuts_low = swap.times.contains(window.low);
        const bool cuts_high = swap.times.contains(window.high);
        if (!(cuts_low || cuts_high) || !applies(swap, state)) continue;
        if (cuts_low && cuts_high) return moves.movers.erase(index_of(task.process));
        const Range narrower =
            cuts_low ? Range{swap.times.high, window.high} : Range{window.low, swap.times.low};
        changed |= std::exchange(window, narrower) != narrower;
      }
    }
    moves.narrow(task.process, tasks_->clock, window);
  }

  std::shared_ptr<const Tasks> tasks_;
  std::shared_ptr<const RuleBook> rules_;
  const Layout& layout_;
  const std::vector<Cost>& floors_;
  SuffixFinder finder_;
  BitSet pending_;
  std::size_t suffix_ = 0;
};

}  // namespace

GuideMaker exchange_order(std::shared_ptr<const Tasks> tasks, std::vector<Component> components,
                          std::size_t processes) {
  auto rules = std::make_shared<RuleBook>(processes);
  for (std::size_t number = 0; number < tasks->list.size(); ++number) {
    const Tasks::Task& task = tasks->list[number];
    if (task.stands_alone()) (*rules)[task.process] = find_rules(*tasks, number);
  }
  return [tasks = std::move(tasks), components = std::move(components), rules](
             const Workshop& workshop, GuideKit& kit) {
    kit.filters.push_back(std::make_unique<ExchangeFilter>(tasks, rules, components, workshop));
  };
}

}  // namespace optempo

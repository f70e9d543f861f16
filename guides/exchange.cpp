#include "guides/exchange.hpp"

namespace optempo {
namespace {

bool stands_alone(const Tasks::Task& task) {
  return task.previous == Tasks::kNone && task.next == Tasks::kNone;
}

// The difference of their penalties, a's less b's, never falls with time. So of two starts, a is
// the one that should have the earlier.
bool may_go_first(const Tasks::Task& a, const Tasks::Task& b) {
  return a.kind == b.kind && a.machine == b.machine && a.target <= b.target &&
         a.earliest <= b.earliest && a.latest <= b.latest && a.early_rate <= b.early_rate &&
         a.late_rate >= b.late_rate && a.duration == b.duration && stands_alone(a);
}

struct TaskOrder {
  std::shared_ptr<const Tasks> tasks;
  /// For each process with one task, the tasks that go before it. Empty for the other processes.
  std::vector<BitSet> before;
};

class ExchangeFilter : public MoveFilter {
 public:
  ExchangeFilter(std::shared_ptr<const TaskOrder> order, const Layout& layout)
      : order_(std::move(order)), layout_(layout), pending_(order_->tasks->list.size()) {
    starts_at_.resize(order_->before.size());
    for (const Tasks::Task& task : order_->tasks->list) starts_at_[task.process] = task.at;
  }

  void filter(const Candidate& state, Moves& moves) override {
    order_->tasks->pending.read(state.words, pending_);
    const std::size_t first_word = pending_.next(0) / kWordBits;
    moves.movers.for_each([&](std::size_t process) {
      const auto id = id_at<ProcessId>(process);
      if (layout_.location(state.words, id) != starts_at_[id]) return;
      const std::span<const Word> before = order_->before[process].words();
      for (std::size_t word = first_word; word < before.size(); ++word) {
        if ((before[word] & pending_.words()[word]) != 0) return moves.movers.erase(process);
      }
    });
  }

 private:
  std::shared_ptr<const TaskOrder> order_;
  const Layout& layout_;
  IdVector<ProcessId, LocationId> starts_at_;
  BitSet pending_;
};

}  // namespace

GuideMaker exchange_order(std::shared_ptr<const Tasks> tasks, std::size_t processes) {
  const std::vector<Tasks::Task>& list = tasks->list;
  auto order =
      std::make_shared<TaskOrder>(TaskOrder{std::move(tasks), std::vector<BitSet>(processes)});
  for (std::size_t later = 0; later < list.size(); ++later) {
    if (!stands_alone(list[later])) continue;
    BitSet& before = order->before[index_of(list[later].process)] = BitSet(list.size());
    for (std::size_t first = 0; first < list.size(); ++first) {
      // Twins keep the order of the table.
      if (may_go_first(list[first], list[later]) &&
          (first < later || !may_go_first(list[later], list[first]))) {
        before.insert(first);
      }
    }
  }
  return [order](const Workshop& workshop, GuideKit& kit) {
    kit.filters.push_back(std::make_unique<ExchangeFilter>(order, workshop.compiled.layout));
  };
}

}  // namespace optempo

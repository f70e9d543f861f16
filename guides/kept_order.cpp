#include "guides/kept_order.hpp"

#include <algorithm>
#include <cmath>

// A partial order schedule, relaxed as by Godard, Laborie and Nuijten (2005).
namespace optempo {
namespace {

class KeptOrder : public Neighbourhood {
 public:
  KeptOrder(std::shared_ptr<const Tasks> tasks, std::shared_ptr<Precedences> kept,
            const CompiledNetwork& compiled)
      : tasks_(std::move(tasks)),
        kept_(std::move(kept)),
        compiled_(compiled),
        first_tasks_(compiled.processes.size(), Tasks::kNone),
        pending_(tasks_->list.size()),
        is_free_(tasks_->list.size()),
        fronts_(tasks_->machines.size()) {
    for (std::size_t number = 0; number < tasks_->list.size(); ++number) {
      const Tasks::Task& task = tasks_->list[number];
      if (task.previous == Tasks::kNone) first_tasks_[task.process] = number;
      has_chains_ |= task.previous != Tasks::kNone;
    }
  }

  /// Single tasks that are freed all over a plan seldom meet, so they only get the window.
  std::size_t shapes() const override { return has_chains_ ? kShapes : 1; }

  void focus(const Run& plan, std::size_t shape, double freedom, std::mt19937_64& random) override {
    list_starts(plan);
    is_free_.clear();
    Stretch window{0, starts_.size()};
    if (shape == kWindow) {
      window = pick_stretch(freedom, random);
      for (std::size_t i = window.first; i < window.end; ++i) is_free_.insert(starts_[i]);
    } else if (shape == kJobs) {
      free_jobs(freedom, random);
    } else {
      free_machines(freedom, random);
    }
    keep_order(window);
  }

  void release() override { kept_->clear(); }

  void filter(const Candidate& state, Moves& moves) override {
    tasks_->pending.read(state.words, pending_);
    const auto is_pending = [&](std::size_t task) { return pending_.contains(task); };
    pending_.for_each([&](std::size_t number) {
      const Tasks::Task& task = tasks_->list[number];
      if (compiled_.layout.location(state.words, task.process) == task.at &&
          std::ranges::any_of(kept_->earlier(number), is_pending)) {
        moves.movers.erase(index_of(task.process));
      }
    });
  }

 private:
  enum Shape : std::uint8_t { kWindow, kJobs, kMachines, kShapes };

  /// Positions in `starts_`.
  struct Stretch {
    std::size_t first;
    std::size_t end;
  };
  /// The tasks that the next one on a machine has to follow.
  struct Front {
    std::size_t last_kept = Tasks::kNone;
    std::size_t last_before_window = Tasks::kNone;
    std::vector<std::size_t> freed;
  };

  void list_starts(const Run& plan) {
    starts_.clear();
    next_tasks_ = first_tasks_;
    for (const Run::Step& step : plan.steps) {
      for (const Move& move : step.moves) {
        std::size_t& next = next_tasks_[move.process];
        const Edge& edge = compiled_.network.processes[move.process].edges[move.edge];
        if (next == Tasks::kNone || tasks_->list[next].at != edge.source) continue;
        starts_.push_back(std::exchange(next, tasks_->list[next].next));
      }
    }
  }

  /// It may hang over either end, so that the first and last tasks are freed often enough.
  Stretch pick_stretch(double freedom, std::mt19937_64& random) const {
    const std::size_t size = starts_.size();
    const std::size_t length = share_of(size, freedom, random);
    const std::size_t overhang = length / 4;
    const std::size_t shifted = random() % (size - length + 2 * overhang + 1);
    const std::size_t first = std::min(shifted - std::min(shifted, overhang), size - length);
    return {first, first + length};
  }

  /// Rounds at random, and is at least 1 unless `count` is 0.
  static std::size_t share_of(std::size_t count, double freedom, std::mt19937_64& random) {
    const double chance = std::ldexp(static_cast<double>(random()), -64);
    const auto share = static_cast<std::size_t>(static_cast<double>(count) * freedom + chance);
    return std::min(count, std::max<std::size_t>(share, 1));
  }

  /// Leaves a random share of `choices_`.
  void draw(double freedom, std::mt19937_64& random) {
    const std::size_t count = share_of(choices_.size(), freedom, random);
    for (std::size_t i = 0; i < count; ++i) {
      std::swap(choices_[i], choices_[i + random() % (choices_.size() - i)]);
    }
    choices_.resize(count);
  }

  void free_jobs(double freedom, std::mt19937_64& random) {
    choices_.assign(first_tasks_.begin(), first_tasks_.end());
    std::erase(choices_, Tasks::kNone);
    draw(freedom, random);
    for (std::size_t task : choices_) {
      for (; task != Tasks::kNone; task = tasks_->list[task].next) is_free_.insert(task);
    }
  }

  void free_machines(double freedom, std::mt19937_64& random) {
    choices_.clear();
    for (std::size_t machine = 0; machine < fronts_.size(); ++machine) choices_.push_back(machine);
    draw(freedom, random);
    for (const std::size_t machine : choices_) {
      for (const std::size_t task : tasks_->machines[machine].tasks) is_free_.insert(task);
    }
  }

  /// Freed tasks stay behind what starts before the window, and ahead of what starts after it.
  void keep_order(Stretch window) {
    kept_->clear();
    std::ranges::fill(fronts_, Front{});
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      const std::size_t task = starts_[i];
      if (tasks_->list[task].machine == Tasks::kNone) continue;
      Front& front = fronts_[tasks_->list[task].machine];
      const bool is_free = is_free_.contains(task);
      const std::size_t ahead = is_free ? front.last_before_window : front.last_kept;
      if (ahead != Tasks::kNone) kept_->add(ahead, task);
      if (is_free) {
        front.freed.push_back(task);
        continue;
      }
      front.last_kept = task;
      if (i < window.first) front.last_before_window = task;
      if (i < window.end) continue;
      for (const std::size_t freed : front.freed) kept_->add(freed, task);
      front.freed.clear();
    }
  }

  std::shared_ptr<const Tasks> tasks_;
  std::shared_ptr<Precedences> kept_;
  const CompiledNetwork& compiled_;
  IdVector<ProcessId, std::size_t> first_tasks_;
  bool has_chains_ = false;
  BitSet pending_;

  /// The tasks in the order in which the plan starts them.
  std::vector<std::size_t> starts_;
  IdVector<ProcessId, std::size_t> next_tasks_;
  std::vector<std::size_t> choices_;
  BitSet is_free_;
  std::vector<Front> fronts_;
};

}  // namespace

std::unique_ptr<Neighbourhood> kept_order(std::shared_ptr<const Tasks> tasks,
                                          std::shared_ptr<Precedences> kept,
                                          const CompiledNetwork& compiled) {
  return std::make_unique<KeptOrder>(std::move(tasks), std::move(kept), compiled);
}

}  // namespace optempo

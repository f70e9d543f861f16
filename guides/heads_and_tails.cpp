#include "guides/heads_and_tails.hpp"

#include <algorithm>

namespace optempo {
namespace {

/// For the work of all tasks, and for a moment that is read from a state.
constexpr OneMachine::Time kMaxGrains = OneMachine::kMaxTime / 2;
/// The notes are the horizon that they were made for, a gap, the heads and the tails.
constexpr std::size_t kFirstHeadNote = 2;

Cost grain_for(const Tasks& tasks, Cost rate) {
  Cost work;
  for (const Tasks::Task& task : tasks.list) work += rate * task.duration;
  return Cost{work.amount() / kMaxGrains + 1};
}

}  // namespace

HeadsAndTails::HeadsAndTails(std::shared_ptr<const Tasks> tasks, Cost rate, bool narrows,
                             std::shared_ptr<const Precedences> kept, const Workshop& workshop)
    : tasks_(std::move(tasks)),
      kept_(std::move(kept)),
      narrows_(narrows),
      grain_(grain_for(*tasks_, rate)),
      readiness_(tasks_, rate, workshop),
      one_machine_(tasks_->list.size()),
      spare_notes_(kFirstHeadNote + 2 * tasks_->list.size()),
      pending_(tasks_->list.size()),
      listed_(tasks_->list.size()),
      changed_(tasks_->machines.size()) {
  const auto item = [](std::size_t number) {
    return number == Tasks::kNone ? kNoItem : static_cast<std::uint32_t>(number);
  };
  for (const Tasks::Task& task : tasks_->list) {
    const bool is_exclusive =
        task.machine != Tasks::kNone && tasks_->machines[task.machine].units.size() == 1;
    items_.push_back({grains(rate * task.duration),
                      is_exclusive ? item(task.machine) : kNoItem,
                      {item(task.next), item(task.previous)}});
    has_releases_ |= task.earliest > 0;
  }
  std::size_t first = 0;
  for (const Tasks::Machine& machine : tasks_->machines) {
    queues_.push_back({first, 0});
    first += machine.tasks.size();
  }
}

HeadsAndTails::Time HeadsAndTails::grains(Cost cost) const {
  const std::int64_t whole = grain_ == Cost{1} ? cost.amount() : cost.amount() / grain_.amount();
  return static_cast<Time>(std::min<std::int64_t>(whole, kMaxGrains));
}

// Every completion of a state completes its parent too, so what the parent knew still holds.
// Returns whether the notes are a fixed point for this horizon.
bool HeadsAndTails::take_notes(const Candidate& state) {
  horizon_ =
      narrows_ && !state.ceiling.is_infinite() ? grains(state.ceiling - Cost{1}) : kMaxGrains;
  if (horizon_ == kMaxGrains) horizon_ = kNoHorizon;
  const std::span<Time> notes = state.notes.empty() ? spare_notes_ : state.notes;
  const bool is_blank = state.notes.empty() || notes[0] == 0 || notes[0] < horizon_;
  if (is_blank) std::ranges::fill(notes, 0);
  ends_ = {notes.subspan(kFirstHeadNote, items_.size()), notes.last(items_.size())};
  return std::exchange(notes[0], horizon_) == horizon_ && !is_blank;
}

// States that follow one another differ in few tasks, so most machines keep their lists.
void HeadsAndTails::list_pending() {
  const BitSet& is_pending = readiness_.pending();
  for (std::size_t word = 0; word < listed_.words().size(); ++word) {
    listed_.words()[word] ^= is_pending.words()[word];
  }
  changed_.clear();
  listed_.for_each([&](std::size_t task) {
    if (tasks_->list[task].machine != Tasks::kNone) changed_.insert(tasks_->list[task].machine);
  });
  listed_ = is_pending;
  changed_.for_each([&](std::size_t machine) {
    std::uint32_t* const first = pending_.data() + queues_[machine].first;
    std::size_t size = 0;
    for (const std::size_t task : tasks_->machines[machine].tasks) {
      first[size] = static_cast<std::uint32_t>(task);
      size += is_pending.contains(task) ? 1 : 0;
    }
    queues_[machine].size = size;
  });
  changed_.clear();
}

void HeadsAndTails::set(Side side, std::size_t task, Time value) {
  const Item& item = items_[task];
  if (value + item.duration > horizon_ - ends_[1 - side][task]) {
    fits_ = false;
    return;
  }
  ends_[side][task] = value;
  risen_[side].push_back(static_cast<std::uint32_t>(task));
  if (item.machine != kNoItem) changed_.insert(item.machine);
}

void HeadsAndTails::apply_readiness() {
  for (const Readiness::Next& next : readiness_.next()) raise(kHead, next.task, grains(next.ready));
  for (std::size_t machine = 0; machine < queues_.size(); ++machine) {
    const Time free = grains(readiness_.machine_free(machine));
    for (const std::uint32_t task : pending_on(machine)) raise(kHead, task, free);
  }
  if (!has_releases_) return;
  readiness_.pending().for_each([&](std::size_t task) {
    raise(kHead, task, grains(readiness_.released(tasks_->list[task])));
  });
}

void HeadsAndTails::pass_on(Side side) {
  const BitSet& is_pending = readiness_.pending();
  std::vector<std::uint32_t>& risen = risen_[side];
  for (std::size_t i = 0; i < risen.size() && fits_; ++i) {
    const std::uint32_t task = risen[i];
    const Item& item = items_[task];
    const Time reach = ends_[side][task] + item.duration;
    const std::uint32_t onward = item.onward[side];
    if (onward != kNoItem && is_pending.contains(onward)) raise(side, onward, reach);
    if (kept_->empty() || item.machine == kNoItem) continue;
    for (const std::uint32_t other : side == kHead ? kept_->later(task) : kept_->earlier(task)) {
      if (is_pending.contains(other)) raise(side, other, reach);
    }
  }
  risen.clear();
}

void HeadsAndTails::load(std::size_t machine, OneMachine& into) const {
  into.clear();
  for (const std::uint32_t task : pending_on(machine)) {
    into.add(head(task), duration(task), tail(task));
  }
}

void HeadsAndTails::narrow(std::size_t machine) {
  changed_.erase(machine);
  const std::span<const std::uint32_t> queue = pending_on(machine);
  if (queue.size() < 2) return;
  work_ += queue.size() * queue.size();
  load(machine, one_machine_);
  fits_ = one_machine_.narrow(horizon_);
  for (std::size_t i = 0; i < queue.size() && fits_; ++i) {
    raise(kHead, queue[i], one_machine_.head(i));
    raise(kTail, queue[i], one_machine_.tail(i));
  }
}

bool HeadsAndTails::update(const Candidate& state) {
  readiness_.read(state);
  list_pending();
  fits_ = true;
  if (!take_notes(state)) {
    readiness_.pending().for_each([&](std::size_t task) {
      fits_ &= head(task) + duration(task) <= horizon_ - tail(task);
      for (auto& risen : risen_) risen.push_back(static_cast<std::uint32_t>(task));
      if (items_[task].machine != kNoItem) changed_.insert(items_[task].machine);
    });
  }
  apply_readiness();
  return settle();
}

bool HeadsAndTails::cut(Side side, std::size_t task, Time width) {
  raise(side, task, ends_[side][task] + width);
  return settle();
}

bool HeadsAndTails::may_run_within(Side side, std::size_t task, Time width) {
  for (const Side each : {kHead, kTail})
    saved_[each].assign(ends_[each].begin(), ends_[each].end());
  const bool fits = cut(side == kHead ? kTail : kHead, task, slack(task) - width);
  for (const Side each : {kHead, kTail}) std::ranges::copy(saved_[each], ends_[each].begin());
  changed_.clear();
  fits_ = true;
  return fits;
}

bool HeadsAndTails::settle() {
  for (std::size_t machine = 0; true; ++machine) {
    pass_on(kHead);
    pass_on(kTail);
    if (!fits_ || horizon_ == kNoHorizon) break;
    machine = changed_.next(machine);
    if (machine == BitSet::kNone) machine = changed_.next(0);
    if (machine == BitSet::kNone) break;
    narrow(machine);
  }
  return fits_;
}

}  // namespace optempo

#include "guides/relaxed_sequence.hpp"

#include <cmath>
#include <numeric>

#include "guides/swaps.hpp"

namespace optempo {
namespace {

constexpr std::int64_t kMostCells = 12'000;
/// A finer grid gains little, since each start loses less than one cell.
constexpr std::int64_t kCellsPerSeparation = 64;
constexpr RelaxedSequence::Value kLargestPenalty = 1 << 28;

}  // namespace

RelaxedSequence::RelaxedSequence(const Tasks& tasks, std::vector<std::size_t> members, bool swaps)
    : tasks_(tasks),
      machine_(tasks.machines[tasks.list[members[0]].machine]),
      members_(std::move(members)),
      swaps_(swaps),
      group_of_kind_(machine_.kinds, Tasks::kNone),
      prizes_(members_.size()) {
  for (std::size_t member = 0; member < members_.size(); ++member) {
    const std::size_t kind = tasks.list[members_[member]].kind;
    if (group_of_kind_[kind] == Tasks::kNone) {
      group_of_kind_[kind] = kinds_.size();
      kinds_.push_back(kind);
      group_members_.emplace_back();
      group_windows_.push_back({INT64_MAX, INT64_MIN});
    }
    group_members_[group_of_kind_[kind]].push_back(member);
  }
}

std::unique_ptr<RelaxedSequence> RelaxedSequence::make(const Tasks& tasks,
                                                       std::vector<std::size_t> members, Cost cost,
                                                       bool swaps) {
  std::unique_ptr<RelaxedSequence> made(new RelaxedSequence(tasks, std::move(members), swaps));
  if (!made->lay_grid(cost)) return nullptr;
  for (const std::size_t number : made->members_) made->add_member(tasks.list[number]);
  for (std::size_t member = 0; member < made->members_.size(); ++member) {
    const Member& own = made->details_[member];
    std::vector<GridCell>& followers = made->followers_.emplace_back();
    for (GridCell block = own.window.low / made->block_; block <= own.window.high / made->block_;
         ++block) {
      for (const std::size_t next : made->group_members_[own.group]) {
        followers.push_back(made->earliest_follower(member, next, block));
      }
    }
  }
  return made;
}

bool RelaxedSequence::lay_grid(Cost cost) {
  Range separations{INT64_MAX, 0};
  for (const std::size_t first : kinds_) {
    for (const std::size_t later : kinds_) {
      const std::int64_t separation = machine_.separation(first, later);
      separations = {std::min(separations.low, separation), std::max(separations.high, separation)};
    }
  }
  // Hardly a task of a good plan starts further from its target than a queue of all is long.
  const std::int64_t reach = separations.high * std::ssize(members_) / 2;
  Range span{INT64_MAX, INT64_MIN};
  for (const std::size_t number : members_) {
    const Tasks::Task& task = tasks_.list[number];
    const std::int64_t aim = std::min(std::max(task.target, task.earliest), task.latest);
    span.low = std::min(span.low, std::max(task.earliest, aim - reach));
    span.high = std::max(span.high, std::min(task.latest, aim + reach));
  }
  if (span.low > span.high) return false;
  origin_ = span.low;
  step_ = std::max(separations.low / kCellsPerSeparation, (span.high - span.low) / kMostCells + 1);
  if (separations.low < step_) return false;
  cells_ = (span.high - span.low) / step_ + 1;
  block_ = std::min(separations.low / step_, kLongestBlock);
  for (const std::size_t first : kinds_) {
    for (const std::size_t later : kinds_) {
      gaps_.push_back(std::min(machine_.separation(first, later) / step_, cells_));
    }
  }
  stride_ = static_cast<std::size_t>(cells_ + 2 * kLongestBlock + std::ranges::max(gaps_));
  table_.assign((free_row() + 1) * stride_, kNever);
  // The longest sequence must not collect more prizes than a Value holds.
  largest_prize_ = static_cast<Value>(kLargestPenalty / (cells_ / block_ + 2));
  while ((cost.amount() >> shift_) > largest_prize_) ++shift_;
  return true;
}

void RelaxedSequence::add_member(const Tasks::Task& task) {
  const auto least_penalty = [&](Range times) {
    times = {std::max(times.low, task.earliest), std::min(times.high, task.latest)};
    if (times.low > times.high) return kLargestPenalty;
    const Cost least = penalty(task, std::clamp(task.target, times.low, times.high));
    return static_cast<Value>(std::min<std::int64_t>(least.amount() >> shift_, kLargestPenalty));
  };
  // A start outside the grid must not pay off, so that sequences can do without it.
  const Value outside = std::min(least_penalty({0, origin_ - 1}),
                                 least_penalty({times_of(cells_).low, kMaxClockValue}));
  const Range window{std::min(cell_of(task.earliest), cells_ - 1),
                     std::min(cell_of(task.latest), cells_ - 1)};
  Member member{.task = &task,
                .group = group_of_kind_[task.kind],
                .window = window,
                .first_block = window.low / block_ * block_,
                .highest_prize = std::min(largest_prize_, outside)};
  for (GridCell begin = member.first_block; begin <= window.high; begin += block_) {
    for (GridCell cell = begin; cell < begin + block_; ++cell) {
      member.penalties.push_back(window.contains(cell) ? least_penalty(times_of(cell)) : kNever);
    }
    member.penalties.insert(member.penalties.end(), padded_block() - block_, kNever);
  }
  Range& shared = group_windows_[member.group];
  shared = {std::min(shared.low, member.window.low), std::max(shared.high, member.window.high)};
  details_.push_back(std::move(member));
}

RelaxedSequence::GridCell RelaxedSequence::earliest_follower(std::size_t member, std::size_t next,
                                                             GridCell block) const {
  if (next == member) return cells_;
  if (!swaps_) return 0;
  const Tasks::Task& first = *details_[member].task;
  const Range starts{times_of(block * block_).low, times_of((block + 1) * block_ - 1).high};
  return cell_of(first_time_to_keep_order(
      first, *details_[next].task, starts, machine_.separation(first.kind, first.kind),
      always_precedes(tasks_, members_[next], members_[member])));
}

double RelaxedSequence::floor_with(std::span<double> prizes) {
  double floor = 0;
  for (std::size_t member = 0; member < members_.size(); ++member) {
    prizes[member] =
        std::clamp<double>(prizes[member], -largest_prize_, details_[member].highest_prize);
    floor += prizes_[member] = static_cast<Value>(std::floor(prizes[member]));
  }
  return floor + static_cast<double>(machine_.units.size()) * sweep();
}

// Subgradient ascent with Polyak's step, and a direction that remembers the earlier ones.
void RelaxedSequence::optimise(Cost cost, std::vector<double>& prizes) {
  constexpr int kMostRounds = 36;
  constexpr int kPatience = 2;
  constexpr double kMemory = 0.7;
  const auto units = static_cast<double>(machine_.units.size());
  const double aim = std::ldexp(static_cast<double>(cost.amount()), -shift_);
  std::vector<double> trial;
  for (const std::size_t number : members_) trial.push_back(std::ldexp(prizes[number], -shift_));
  std::vector<double> best_trial = trial;
  std::vector<double> direction(members_.size());
  std::vector<int> starts(members_.size());
  double best = -HUGE_VAL;
  double pace = 0.3;
  for (int round = 0, stalled = 0; round < kMostRounds && best < aim; ++round) {
    const double floor = floor_with(trial);
    if (floor > best) {
      best = floor;
      best_trial = trial;
      stalled = 0;
    } else if (++stalled > kPatience) {
      pace *= 0.7;
      stalled = 0;
    }
    count_starts(starts);
    for (std::size_t i = 0; i < direction.size(); ++i) {
      direction[i] = kMemory * direction[i] + (1 - kMemory) * (1 - units * starts[i]);
    }
    const double norm =
        std::inner_product(direction.begin(), direction.end(), direction.begin(), 1e-3);
    for (std::size_t i = 0; i < trial.size(); ++i) {
      trial[i] += pace * (aim - floor) / norm * direction[i];
    }
  }
  floor_with(best_trial);
  fill_continuations();
  for (std::size_t member = 0; member < members_.size(); ++member) {
    prizes[members_[member]] = std::ldexp(best_trial[member], shift_);
  }
}

}  // namespace optempo

#include "guides/relaxed_sequence.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "guides/swaps.hpp"
#include "pta/zone/vectorised.hpp"

namespace optempo {
namespace {

using GridValue = RelaxedSequence::Value;

constexpr std::int64_t kMostCells = 12'000;
/// A finer grid gains little, since each start loses less than one cell.
constexpr std::int64_t kCellsPerSeparation = 64;
constexpr std::int64_t kLongestBlock = 64;
constexpr GridValue kLargestPenalty = GridValue{1} << 28U;

[[gnu::always_inline]] inline void lower_to(GridValue* __restrict values,
                                            const GridValue* __restrict others,
                                            std::int64_t count) {
  for (std::int64_t i = 0; i < count; ++i) values[i] = std::min(values[i], others[i]);
}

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
  stride_ = static_cast<std::size_t>(cells_ + block_ + std::ranges::max(gaps_) + 1);
  table_.assign((free_row() + 1) * stride_, kNever);
  std::fill(row(after_row(0)), row(free_row()) + stride_, 0);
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
  Member member{
      &task,
      group_of_kind_[task.kind],
      {std::min(cell_of(task.earliest), cells_ - 1), std::min(cell_of(task.latest), cells_ - 1)},
      {},
      std::min(largest_prize_, outside)};
  for (GridCell cell = member.window.low; cell <= member.window.high; ++cell) {
    member.penalties.push_back(least_penalty(times_of(cell)));
  }
  details_.push_back(std::move(member));
}

RelaxedSequence::GridCell RelaxedSequence::earliest_follower(std::size_t member, std::size_t next,
                                                             GridCell block) const {
  if (next == member) return cells_;
  if (!swaps_) return 0;
  const Tasks::Task& first = *details_[member].task;
  const Range starts{times_of(block * block_).low, times_of((block + 1) * block_ - 1).high};
  return cell_of(first_time_to_keep_order(first, *details_[next].task, starts,
                                          machine_.separation(first.kind, first.kind),
                                          members_[next] < members_[member]));
}

__attribute__((optimize("O3"))) OPTEMPO_VECTORISED void RelaxedSequence::sweep_block(
    GridCell begin) {
  const GridCell count = block_;
  std::array<Value, kLongestBlock> other_kinds;
  for (std::size_t group = 0; group < groups(); ++group) {
    std::fill_n(other_kinds.begin(), count, 0);
    for (std::size_t later = 0; later < groups(); ++later) {
      if (later == group) continue;
      lower_to(other_kinds.data(), row(group_row(later)) + begin + gap(group, later), count);
    }
    const GridCell own_gap = gap(group, group);
    Value* after_group = row(after_row(group)) + begin;
    std::copy_n(other_kinds.begin(), count, after_group);
    lower_to(after_group, row(group_row(group)) + begin + own_gap, count);

    const std::vector<std::size_t>& alike = group_members_[group];
    std::fill_n(row(group_row(group)) + begin, count, kNever);
    for (const std::size_t member : alike) {
      const Member& own = details_[member];
      if (begin > own.window.high) continue;
      Value* starting = row(member) + begin;
      Value* least = row(least_row(member)) + begin;
      if (begin + count <= own.window.low) {
        std::fill_n(least, count, least[count]);
      } else {
        std::array<Value, kLongestBlock> onward = other_kinds;
        const GridCell* follower =
            &followers_[member][(begin / count - own.window.low / count) * alike.size()];
        for (const std::size_t next : alike) {
          const GridCell from = *follower++;
          if (from > details_[next].window.high) continue;
          const Value* values = row(least_row(next));
          if (from < begin + count + own_gap) {
            lower_to(onward.data(), values + begin + own_gap, count);
          } else {
            const Value value = values[from];
            for (GridCell i = 0; i < count; ++i) onward[i] = std::min(onward[i], value);
          }
        }
        const GridCell low = std::max<GridCell>(0, own.window.low - begin);
        const GridCell end = std::min(count, own.window.high + 1 - begin);
        const Value prize = prizes_[member];
        const Value* penalties = own.penalties.data();
        const GridCell skipped = begin - own.window.low;
        for (GridCell i = low; i < end; ++i)
          starting[i] = onward[i] + penalties[skipped + i] - prize;
        Value lowest = least[count];
        for (GridCell i = count; i-- > 0;) least[i] = lowest = std::min(lowest, starting[i]);
      }
      lower_to(row(group_row(group)) + begin, least, count);
    }
  }
}

void RelaxedSequence::sweep() {
  for (GridCell begin = (cells_ - 1) / block_ * block_; begin >= 0; begin -= block_) {
    sweep_block(begin);
  }
}

// Follows the cheapest sequence by looking for the terms that make up each value.
void RelaxedSequence::count_starts(std::vector<int>& starts) const {
  std::ranges::fill(starts, 0);
  std::size_t last = Tasks::kNone;
  GridCell last_cell = 0;
  while (true) {
    Value best = 0;
    std::size_t chosen = Tasks::kNone;
    GridCell cell = 0;
    for (std::size_t next = 0; next < members_.size(); ++next) {
      GridCell from = 0;
      if (last != Tasks::kNone) {
        from = last_cell + gap(details_[last].group, details_[next].group);
        if (details_[last].group == details_[next].group) {
          from = std::max(from, earliest_follower(last, next, last_cell / block_));
        }
      }
      if (row(least_row(next))[from] >= best) continue;
      best = row(least_row(next))[from];
      chosen = next;
      cell = from;
    }
    if (chosen == Tasks::kNone) return;
    while (row(chosen)[cell] != best) ++cell;
    ++starts[chosen];
    last = chosen;
    last_cell = cell;
  }
}

// Subgradient ascent with Polyak's step, and a direction that remembers the earlier ones.
void RelaxedSequence::optimise(Cost cost, std::vector<double>& prizes) {
  static const int kMostRounds = getenv("ROUNDS") ? atoi(getenv("ROUNDS")) : 100;
  static const int kPatience = getenv("PAT") ? atoi(getenv("PAT")) : 4;
  static const double kPace = getenv("PACE") ? atof(getenv("PACE")) : 0.3;
  constexpr double kMemory = 0.7;
  const auto units = static_cast<double>(machine_.units.size());
  const double unit = std::ldexp(1.0, shift_);
  const double aim = static_cast<double>(cost.amount()) / unit;
  std::vector<double> direction(members_.size());
  std::vector<int> starts(members_.size());
  std::vector<Value> best_prizes;
  double best = -HUGE_VAL;
  double pace = kPace;
  for (int round = 0, stalled = 0; round < kMostRounds && best < aim; ++round) {
    double floor = 0;
    for (std::size_t member = 0; member < members_.size(); ++member) {
      double& prize = prizes[members_[member]];
      prize =
          std::clamp<double>(prize / unit, -largest_prize_, details_[member].highest_prize) * unit;
      floor += prizes_[member] = static_cast<Value>(std::floor(prize / unit));
    }
    sweep();
    Value cheapest = 0;
    for (std::size_t group = 0; group < groups(); ++group) {
      cheapest = std::min(cheapest, row(group_row(group))[0]);
    }
    floor += units * cheapest;
    if (floor > best) {
      best = floor;
      best_prizes = prizes_;
      stalled = 0;
    } else if (++stalled > kPatience) {
      pace *= 0.75;
      stalled = 0;
    }
    count_starts(starts);
    for (std::size_t member = 0; member < members_.size(); ++member) {
      direction[member] =
          kMemory * direction[member] + (1 - kMemory) * (1 - units * starts[member]);
    }
    const double norm =
        std::inner_product(direction.begin(), direction.end(), direction.begin(), 1e-3);
    for (std::size_t member = 0; member < members_.size(); ++member) {
      prizes[members_[member]] += unit * pace * (aim - floor) / norm * direction[member];
    }
  }
  if (getenv("TRACE"))
    fprintf(stderr, "  relax %zu..%zu cells=%ld floor=%.0f aim=%.0f\n", members_[0],
            members_.back(), cells_, best * unit, aim * unit);
  prizes_ = best_prizes;
  for (std::size_t member = 0; member < members_.size(); ++member) {
    prizes[members_[member]] = prizes_[member] * unit;
  }
  sweep();
  for (std::size_t group = 0; group < groups(); ++group) {
    lower_to(row(free_row()), row(group_row(group)), cells_);
  }
}

}  // namespace optempo

#include <array>
#include <cstring>

#include "guides/relaxed_sequence.hpp"
#include "pta/zone/vectorised.hpp"

// The cheapest sequences of a RelaxedSequence, worked out backwards in time, a block at once.
namespace optempo {
namespace {

using GridValue = RelaxedSequence::Value;
using GridLanes = GridValue __attribute__((vector_size(32)));

constexpr std::size_t kLanes = RelaxedSequence::kLanes;
static_assert(sizeof(GridLanes) == kLanes * sizeof(GridValue));

/// Writes a whole block: for each cell, the least of `constant` and of the rows' values.
OPTEMPO_VECTORISED void least_of_rows(std::span<const GridValue* const> rows, GridValue constant,
                                      GridValue* out) {
  std::array<GridLanes, RelaxedSequence::kLongestBlock / kLanes> least;
  least.fill(GridLanes{} + constant);
  for (const GridValue* row : rows) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < least.size(); ++i) {
      GridLanes values;
      std::memcpy(&values, row + i * kLanes, sizeof values);
      least[i] = values < least[i] ? values : least[i];
    }
  }
  std::memcpy(out, least.data(), sizeof least);
}

/// Adds the penalties less the prize to `values`, and writes the least from each cell on, where
/// `beyond` is the least after them all. `count` is a multiple of the lanes.
OPTEMPO_VECTORISED void add_and_scan(GridValue* values, const GridValue* penalties, GridValue prize,
                                     std::size_t count, GridValue beyond, GridValue* least) {
  GridLanes lowest = GridLanes{} + beyond;
  for (std::size_t at = count; at > 0;) {
    at -= kLanes;
    GridLanes sum;
    GridLanes other;
    std::memcpy(&sum, values + at, sizeof sum);
    std::memcpy(&other, penalties + at, sizeof other);
    sum += other - prize;
    std::memcpy(values + at, &sum, sizeof sum);
    other = GridLanes{sum[1], sum[2], sum[3], sum[4], sum[5], sum[6], sum[7], sum[7]};
    sum = other < sum ? other : sum;
    other = GridLanes{sum[2], sum[3], sum[4], sum[5], sum[6], sum[7], sum[7], sum[7]};
    sum = other < sum ? other : sum;
    other = GridLanes{sum[4], sum[5], sum[6], sum[7], sum[7], sum[7], sum[7], sum[7]};
    sum = other < sum ? other : sum;
    sum = lowest < sum ? lowest : sum;
    std::memcpy(least + at, &sum, sizeof sum);
    lowest = GridLanes{} + sum[0];
  }
}

}  // namespace

// A row of least values is constant before its window opens, and has nothing after it closes.
void RelaxedSequence::offer(const Value* least, Range window, GridCell from, Value& constant) {
  if (from + block_ <= window.low) {
    constant = std::min(constant, least[from]);
  } else if (from <= window.high) {
    sources_.push_back(least + from);
  }
}

void RelaxedSequence::follow_by_groups(std::size_t group, GridCell begin, bool with_own,
                                       Value* out) {
  Value constant = 0;
  sources_.clear();
  for (std::size_t later = 0; later < groups(); ++later) {
    if (later == group && !with_own) continue;
    offer(row(group_row(later)), group_windows_[later], begin + gap(group, later), constant);
  }
  least_of_rows(sources_, constant, out);
}

void RelaxedSequence::sweep_member(std::size_t member, GridCell begin, const Value* other_kinds) {
  const Member& own = details_[member];
  const std::vector<std::size_t>& alike = group_members_[own.group];
  const GridCell soonest = begin + gap(own.group, own.group);
  const auto block =
      static_cast<std::uint32_t>(begin - own.first_block) / static_cast<std::uint32_t>(block_);
  const GridCell* follower = &followers_[member][block * alike.size()];
  Value constant = 0;
  sources_.assign(1, other_kinds);
  for (const std::size_t next : alike) {
    const GridCell from = *follower++;
    const Range& window = details_[next].window;
    if (from > window.high) continue;
    if (from < soonest + block_) {
      offer(row(least_row(next)), window, soonest, constant);
    } else {
      constant = std::min(constant, row(least_row(next))[from]);
    }
  }
  std::array<Value, kLongestBlock> onward;
  least_of_rows(sources_, constant, onward.data());

  Value* least = row(least_row(member));
  std::array<Value, kLongestBlock> scanned;
  add_and_scan(onward.data(), &own.penalties[block * padded_block()], prizes_[member],
               padded_block(), least[begin + block_], scanned.data());
  std::copy_n(onward.begin(), block_, row(member) + begin);
  std::copy_n(scanned.begin(), block_, least + begin);
  if (block == 0) std::fill(least, least + begin, scanned[0]);
}

void RelaxedSequence::sweep_group(std::size_t group, GridCell begin) {
  const auto is_open = [&](Range window) {
    return begin <= window.high && begin + block_ > window.low;
  };
  if (!is_open(group_windows_[group])) return;
  std::array<Value, kLongestBlock> values;
  follow_by_groups(group, begin, false, values.data());
  for (const std::size_t member : group_members_[group]) {
    if (is_open(details_[member].window)) sweep_member(member, begin, values.data());
  }
  Value constant = kNever;
  sources_.clear();
  for (const std::size_t member : group_members_[group]) {
    offer(row(least_row(member)), details_[member].window, begin, constant);
  }
  least_of_rows(sources_, constant, values.data());
  Value* least = row(group_row(group));
  std::copy_n(values.begin(), block_, least + begin);
  if (begin <= group_windows_[group].low) std::fill(least, least + begin, values[0]);
}

RelaxedSequence::Value RelaxedSequence::sweep() {
  for (GridCell begin = (cells_ - 1) / block_ * block_; begin >= 0; begin -= block_) {
    for (std::size_t group = 0; group < groups(); ++group) sweep_group(group, begin);
  }
  Value cheapest = 0;
  for (std::size_t group = 0; group < groups(); ++group) {
    cheapest = std::min(cheapest, row(group_row(group))[0]);
  }
  return cheapest;
}

// Forwards, so that each block overwrites what the one before wrote past its end.
void RelaxedSequence::fill_continuations() {
  for (GridCell begin = 0; begin <= cells_; begin += block_) {
    for (std::size_t group = 0; group < groups(); ++group) {
      follow_by_groups(group, begin, true, row(after_row(group)) + begin);
    }
    sources_.clear();
    for (std::size_t group = 0; group < groups(); ++group) {
      sources_.push_back(row(group_row(group)) + begin);
    }
    least_of_rows(sources_, 0, row(free_row()) + begin);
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

}  // namespace optempo

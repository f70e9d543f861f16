#include <array>
#include <cstring>

#include "guides/relaxed_sequence.hpp"
#include "pta/zone/vectorised.hpp"

// The cheapest sequences of a RelaxedSequence, worked out backwards in time, a block at once.
namespace optempo {
namespace {

using GridValue = RelaxedSequence::Value;
using GridLanes = GridValue __attribute__((vector_size(32)));

/// Writes a whole block: for each cell, the least of `constant` and of the rows' values.
OPTEMPO_VECTORISED void least_of_rows(std::span<const GridValue* const> rows, GridValue constant,
                                      GridValue* out) {
  constexpr std::size_t kLanes = sizeof(GridLanes) / sizeof(GridValue);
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
  const GridCell* follower =
      &followers_[member][(begin / block_ - own.window.low / block_) * alike.size()];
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

  Value* starting = row(member);
  Value* least = row(least_row(member));
  const Value* penalties = own.penalties.data();
  const Value prize = prizes_[member];
  const GridCell opens = own.window.low;
  GridCell cell = std::min(begin + block_ - 1, own.window.high);
  Value lowest = least[cell + 1];
  for (const GridCell low = std::max(begin, opens); cell >= low; --cell) {
    starting[cell] = onward[cell - begin] + penalties[cell - opens] - prize;
    least[cell] = lowest = std::min(lowest, starting[cell]);
  }
  if (begin <= opens) std::fill(least, least + opens, lowest);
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

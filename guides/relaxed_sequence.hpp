#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "guides/tasks.hpp"

namespace optempo {

/// A Lagrangian relaxation of some tasks of one machine (Abdul-Razaq and Potts, 1988). The rule
/// that each task starts exactly once gives way to a prize for every start, and a unit then takes
/// its cheapest sequence on a grid of times. Whatever the prizes are, the pending tasks' prizes
/// plus each unit's cheapest sequence from now on are a floor under what those tasks will pay.
/// Floating point only suggests the prizes; the floor is worked out in integers.
class RelaxedSequence {
 public:
  /// Costs in the relaxation's own, coarser unit.
  using Value = std::int32_t;
  using GridCell = std::int64_t;
  static constexpr GridCell kLongestBlock = 64;
  static constexpr std::size_t kLanes = 8;

  /// `members` are task numbers, and `cost` is about what they pay. With `swaps`, tasks of one kind
  /// are interchangeable. Nothing if the separations are too short for any affordable grid.
  static std::unique_ptr<RelaxedSequence> make(const Tasks& tasks, std::vector<std::size_t> members,
                                               Cost cost, bool swaps);

  /// Raises the floor towards `cost`. `prizes`, by task number, are where it starts and ends.
  void optimise(Cost cost, std::vector<double>& prizes);

  std::span<const std::size_t> members() const { return members_; }
  Value prize(std::size_t member) const { return prizes_[member]; }
  Cost to_cost(std::int64_t value) const { return Cost{value} * (std::int64_t{1} << shift_); }

  /// Times outside the grid fall on its first cell, or on the one after its last.
  GridCell cell_of(std::int64_t time) const {
    return std::clamp<GridCell>(step_ == 1 ? time - origin_ : (time - origin_) / step_, 0, cells_);
  }
  Range times_of(GridCell cell) const {
    return {origin_ + cell * step_, origin_ + (cell + 1) * step_ - 1};
  }
  GridCell cells() const { return cells_; }

  /// By cell: the cheapest sequence that starts no earlier.
  const Value* from() const { return row(free_row()); }
  /// By cell: the cheapest sequence after a start of this kind. Null if no member is of the kind.
  const Value* after(std::size_t kind) const {
    return group_of_kind_[kind] == Tasks::kNone ? nullptr : row(after_row(group_of_kind_[kind]));
  }
  /// By cell: the cheapest sequence that starts with the member there.
  const Value* starting_with(std::size_t member) const { return row(member); }
  /// The same for starting with the member there or later.
  const Value* least_with(std::size_t member) const { return row(least_row(member)); }

 private:
  static constexpr Value kNever = Value{1} << 30U;

  struct Member {
    const Tasks::Task* task;
    std::size_t group;
    /// The cells of its window, and the first cell of the block in which that opens.
    Range window;
    GridCell first_block;
    /// For each block from there on, padded to whole vectors.
    std::vector<Value> penalties;
    Value highest_prize;
  };

  RelaxedSequence(const Tasks& tasks, std::vector<std::size_t> members, bool swaps);
  bool lay_grid(Cost cost);
  void add_member(const Tasks::Task& task);
  GridCell earliest_follower(std::size_t member, std::size_t next, GridCell block) const;

  /// Sets the prizes, as far as they are allowed, and gives the floor under all members.
  double floor_with(std::span<double> prizes);
  /// Returns the value of the cheapest sequence.
  Value sweep();
  void sweep_group(std::size_t group, GridCell begin);
  void sweep_member(std::size_t member, GridCell begin, const Value* other_kinds);
  /// Writes a block of the cheapest sequences that may follow a start of the group.
  void follow_by_groups(std::size_t group, GridCell begin, bool with_own, Value* out);
  /// Adds a block of a row to `sources_`, or to `constant` if it is flat.
  void offer(const Value* least, Range window, GridCell from, Value& constant);
  void fill_continuations();
  void count_starts(std::vector<int>& starts) const;

  GridCell gap(std::size_t group, std::size_t later) const {
    return gaps_[group * groups() + later];
  }
  std::size_t padded_block() const { return (block_ + kLanes - 1) / kLanes * kLanes; }
  std::size_t groups() const { return kinds_.size(); }
  /// Rows: each member's `starting_with`, its least from each cell on, the least of each group of
  /// one kind, what may come after each group, and `from`.
  std::size_t least_row(std::size_t member) const { return members_.size() + member; }
  std::size_t group_row(std::size_t group) const { return 2 * members_.size() + group; }
  std::size_t after_row(std::size_t group) const { return group_row(groups()) + group; }
  std::size_t free_row() const { return after_row(groups()); }
  Value* row(std::size_t number) { return &table_[number * stride_]; }
  const Value* row(std::size_t number) const { return &table_[number * stride_]; }

  const Tasks& tasks_;
  const Tasks::Machine& machine_;
  std::vector<std::size_t> members_;
  bool swaps_;
  std::vector<Member> details_;
  std::vector<std::size_t> kinds_;
  std::vector<std::size_t> group_of_kind_;
  std::vector<std::vector<std::size_t>> group_members_;
  std::vector<Range> group_windows_;
  std::vector<GridCell> gaps_;

  std::int64_t origin_ = 0;
  std::int64_t step_ = 1;
  GridCell cells_ = 0;
  /// No two starts fall within a block, so its cells can be worked out together.
  GridCell block_ = 1;
  std::size_t stride_ = 0;
  int shift_ = 0;
  Value largest_prize_ = 0;
  /// The first cell in which a task may follow one of its kind: by member, then by block within
  /// the member's window, then by member of its group.
  std::vector<std::vector<GridCell>> followers_;
  std::vector<Value> prizes_;
  std::vector<Value> table_;
  std::vector<const Value*> sources_;
};

}  // namespace optempo

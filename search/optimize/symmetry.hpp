#pragma once

#include <span>
#include <vector>

#include "search/store/node.hpp"

namespace optempo {

/// Sorts interchangeable processes by their own state, so that states which differ only in who is
/// who are mostly stored as one. Each thread needs its own.
class SymmetrySorter {
 public:
  /// The processes of a group must have locations, arcs, variables and clocks that match one to
  /// one.
  SymmetrySorter(const CompiledNetwork& compiled,
                 const std::vector<std::vector<ProcessId>>& groups);

  /// The result, and `renamings`, stay valid until the next call.
  StateView sort(StateView state);
  std::span<const Renaming> renamings() const { return renamings_; }

 private:
  struct Member {
    ProcessId process;
    /// Its location, then its variables.
    std::vector<BitField> fields;
    std::vector<Clock> clocks;
  };

  /// Leaves the members' positions in `order_`, and says whether any has moved.
  bool find_order(const std::vector<Member>& group, StateView state);

  std::vector<std::vector<Member>> groups_;
  std::vector<Renaming> renamings_;
  std::vector<Word> words_;
  PricedZone zone_;
  IdVector<Clock, Slot> slots_;
  std::vector<ClockSource> sources_;
  std::vector<std::size_t> order_;
};

}  // namespace optempo

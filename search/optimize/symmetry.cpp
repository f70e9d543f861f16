#include "search/optimize/symmetry.hpp"

#include <algorithm>

namespace optempo {

SymmetrySorter::SymmetrySorter(const CompiledNetwork& compiled,
                               const std::vector<std::vector<ProcessId>>& groups)
    : words_(compiled.layout.words()), slots_(compiled.clocks.clocks(), kAbsent) {
  if (groups.empty()) return;
  const Network& network = compiled.network;
  IdVector<ProcessId, Member> members;
  for (const ProcessId id : network.processes.ids())
    members.add({id, {compiled.layout.of(id)}, {}});
  for (const CellId id : network.cells.ids()) {
    const Cell& cell = network.cells[id];
    const std::optional<ProcessId>& owner = network.objects[cell.object].owner;
    if (!owner) continue;
    if (cell.kind == Cell::Kind::kVariable)
      members[*owner].fields.push_back(compiled.layout.of(id));
    if (cell.kind == Cell::Kind::kClock) {
      members[*owner].clocks.push_back(clock_of(static_cast<ClockId>(cell.number)));
    }
  }
  for (const std::vector<ProcessId>& group : groups) {
    std::vector<Member>& sorted = groups_.emplace_back();
    for (const ProcessId id : group) sorted.push_back(members[id]);
  }
}

bool SymmetrySorter::find_order(const std::vector<Member>& group, StateView state) {
  const auto age = [&](Clock clock) {
    return slots_[clock] == kAbsent ? INT64_MAX : state.zone.least(slots_[clock]);
  };
  const auto precedes = [&](const Member& a, const Member& b) {
    for (std::size_t i = 0; i < a.fields.size(); ++i) {
      const std::int64_t lead = a.fields[i].get(state.words) - b.fields[i].get(state.words);
      if (lead != 0) return lead < 0;
    }
    for (std::size_t i = 0; i < a.clocks.size(); ++i) {
      if (age(a.clocks[i]) != age(b.clocks[i])) return age(a.clocks[i]) < age(b.clocks[i]);
    }
    return false;
  };
  // An insertion sort, since one step moves few members.
  bool moved = false;
  order_.resize(group.size());
  for (std::size_t member = 0; member < group.size(); ++member) {
    std::size_t at = member;
    for (; at > 0 && precedes(group[member], group[order_[at - 1]]); --at) {
      order_[at] = order_[at - 1];
      moved = true;
    }
    order_[at] = member;
  }
  return moved;
}

StateView SymmetrySorter::sort(StateView state) {
  renamings_.clear();
  if (groups_.empty()) return state;
  sources_.clear();
  for (Slot slot = 0; slot < state.zone.size(); ++slot) {
    slots_[state.zone.clock(slot)] = slot;
    sources_.push_back({state.zone.clock(slot), slot});
  }
  std::copy_n(state.words, words_.size(), words_.begin());
  for (const std::vector<Member>& group : groups_) {
    if (!find_order(group, state)) continue;
    for (std::size_t position = 0; position < group.size(); ++position) {
      if (order_[position] == position) continue;
      const Member& to = group[position];
      const Member& from = group[order_[position]];
      renamings_.push_back({to.process, from.process});
      for (std::size_t i = 0; i < to.fields.size(); ++i) {
        to.fields[i].set(words_.data(), from.fields[i].get(state.words));
      }
      for (std::size_t i = 0; i < to.clocks.size(); ++i) {
        const Slot slot = slots_[from.clocks[i]];
        if (slot != kAbsent) sources_[slot].clock = to.clocks[i];
      }
    }
  }
  for (Slot slot = 0; slot < state.zone.size(); ++slot) slots_[state.zone.clock(slot)] = kAbsent;
  if (renamings_.empty()) return state;
  std::ranges::sort(sources_, {}, &ClockSource::clock);
  zone_.assign(state.zone, sources_);
  return {words_.data(), zone_};
}

}  // namespace optempo

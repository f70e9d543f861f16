#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

#include "pta/symbolic/priced_steps.hpp"
#include "search/store/arena.hpp"

namespace optempo {

/// After a step, process `to` of the stored state plays the part that `from` had.
struct Renaming {
  ProcessId to;
  ProcessId from;
};

/// A symbolic state and the step that led to it. The step, the discrete state, the zone and the
/// guides' notes follow it in memory, in that order.
struct Node {
  const Node* parent;
  /// Among the stored nodes that may cover one another.
  Node* next;
  std::uint64_t hash;
  /// The least cost in the zone.
  Cost paid;
  /// No plan through this node costs less.
  Cost floor;
  /// What a beam ranks by: a guess at the cost of the best plan through this node.
  Cost promise;
  /// From the ordering guides; breaks ties.
  std::int64_t order;
  std::uint32_t depth;
  std::uint32_t arc_count;
  std::uint32_t word_count;
  Slot zone_size;
  std::uint32_t renaming_count;
  /// Even.
  std::uint32_t note_count;
  /// Another node covers it, so it need not be explored.
  bool is_covered;
  /// A known path goes through its discrete state, so a beam keeps it on top of its width.
  bool is_on_known_path;

  Transition transition() const { return {reinterpret_cast<const ArcId*>(this + 1), arc_count}; }
  std::span<const Renaming> renamings() const {
    return {reinterpret_cast<const Renaming*>(bytes() + renamings_offset()), renaming_count};
  }
  const Word* words() const { return reinterpret_cast<const Word*>(bytes() + trail_bytes()); }
  ZoneView zone() const { return {bytes() + zone_offset(), zone_size}; }
  StateView state() const { return {words(), zone()}; }

  /// Whoever is refining or expanding the node may write them.
  std::span<std::int32_t> notes() const {
    return {reinterpret_cast<std::int32_t*>(const_cast<std::byte*>(bytes()) + notes_offset()),
            note_count};
  }

  /// `header` must have its counts set. The notes are left unwritten.
  static Node* make(Arena& arena, const Node& header, Transition transition,
                    std::span<const Renaming> renamings, StateView state) {
    std::byte* memory = arena.allocate(header.total_bytes());
    std::memcpy(memory, &header, sizeof header);
    std::ranges::copy(transition, reinterpret_cast<ArcId*>(memory + sizeof header));
    std::ranges::copy(renamings, reinterpret_cast<Renaming*>(memory + header.renamings_offset()));
    std::memcpy(memory + header.trail_bytes(), state.words, header.word_count * sizeof(Word));
    std::memcpy(memory + header.zone_offset(), state.zone.data(), state.zone.bytes());
    return reinterpret_cast<Node*>(memory);
  }

  Node* copy(Arena& arena) const { return copy_first(total_bytes(), arena); }
  /// Enough to trace a plan back: the copy has no state.
  Node* copy_trail(Arena& arena) const {
    Node* trail = copy_first(trail_bytes(), arena);
    trail->word_count = 0;
    trail->zone_size = 0;
    trail->note_count = 0;
    return trail;
  }
  bool has_state() const { return zone_size > 0; }

 private:
  const std::byte* bytes() const { return reinterpret_cast<const std::byte*>(this); }
  std::size_t renamings_offset() const {
    return sizeof(Node) + (arc_count + arc_count % 2) * sizeof(ArcId);
  }
  std::size_t trail_bytes() const { return renamings_offset() + renaming_count * sizeof(Renaming); }
  std::size_t zone_offset() const { return trail_bytes() + word_count * sizeof(Word); }
  std::size_t notes_offset() const {
    return zone_offset() + (has_state() ? ZoneView::bytes_for(zone_size) : 0);
  }
  std::size_t total_bytes() const { return notes_offset() + note_count * sizeof(std::int32_t); }
  Node* copy_first(std::size_t count, Arena& arena) const {
    return static_cast<Node*>(std::memcpy(arena.allocate(count), this, count));
  }
};

}  // namespace optempo

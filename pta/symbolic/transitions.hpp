#pragma once

#include <span>
#include <vector>

#include "pta/symbolic/bit_set.hpp"
#include "pta/symbolic/compiled_network.hpp"
#include "pta/symbolic/machine.hpp"

namespace optempo {

/// The arcs of one step: the sender first, then the receivers in the order of their processes.
using Transition = std::span<const ArcId>;

/// What a discrete state asks of time.
struct Stay {
  std::vector<Constraint> invariant;
  Cost rate;
  bool may_delay = true;
};

/// The discrete half of the semantics: which arcs can be taken together, and where they lead.
/// Each thread needs its own.
class Transitions {
 public:
  explicit Transitions(const CompiledNetwork& compiled);

  /// Lists the transitions whose guards hold apart from their clock constraints, and in which only
  /// `movers` take part. They stay valid until the next call.
  std::size_t list(const Word* state, const BitSet& movers);
  Transition operator[](std::size_t position) const {
    return {arcs_.data() + starts_[position], arcs_.data() + starts_[position + 1]};
  }

  /// Turns `state` into the transition's target. The effects stay valid until the next call.
  const Effects& take(Transition transition, Word* state);

  /// Returns false if an invariant fails whatever the clocks are.
  bool describe(const Word* state, Stay& stay);

  Machine& machine() { return machine_; }

 private:
  ChannelId channel_of(const Arc& arc, const Word* state);
  bool is_enabled(const Arc& arc, const Word* state);
  void find_listeners(const Arc& sender, ChannelId channel, const Word* state);
  void add_broadcasts(std::size_t listener, const BitSet& movers);
  void add_chosen();
  bool is_committed(ArcId id) const;
  bool has_urgent_step(const Word* state);

  const CompiledNetwork& compiled_;
  Machine machine_;
  Effects effects_;
  std::vector<ArcId> arcs_;
  std::vector<std::size_t> starts_;
  std::vector<ArcId> listeners_;
  std::vector<ArcId> chosen_;
  bool only_committed_ = false;
};

}  // namespace optempo

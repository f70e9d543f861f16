#include "pta/symbolic/transitions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace optempo {

Transitions::Transitions(const CompiledNetwork& compiled)
    : compiled_(compiled), machine_(compiled.program) {}

ChannelId Transitions::channel_of(const Arc& arc, const Word* state) {
  if (arc.channel_address == Code::kNone) return arc.channel;
  const auto cell = static_cast<CellId>(machine_.evaluate(arc.channel_address, state));
  return static_cast<ChannelId>(compiled_.network.cells[cell].number);
}

bool Transitions::is_enabled(const Arc& arc, const Word* state) {
  return compiled_.layout.location(state, arc.process) == arc.source &&
         machine_.holds(arc.guard.test, state);
}

bool Transitions::is_committed(ArcId id) const {
  const Arc& arc = compiled_.arcs[id];
  return compiled_.processes[arc.process].locations[arc.source].kind == Location::Kind::kCommitted;
}

void Transitions::find_listeners(const Arc& sender, ChannelId channel, const Word* state) {
  listeners_.clear();
  for (const ArcId id : compiled_.receivers[channel]) {
    const Arc& arc = compiled_.arcs[id];
    if (arc.process != sender.process && is_enabled(arc, state) &&
        channel_of(arc, state) == channel) {
      listeners_.push_back(id);
    }
  }
}

void Transitions::add_chosen() {
  if (only_committed_ &&
      std::ranges::none_of(chosen_, [&](ArcId id) { return is_committed(id); })) {
    return;
  }
  for (const ArcId id : chosen_) arcs_.push_back(id);
  starts_.push_back(arcs_.size());
}

// Every process that can listen must, each with any one of its arcs.
void Transitions::add_broadcasts(std::size_t listener, const BitSet& movers) {
  if (listener == listeners_.size()) return add_chosen();
  const ProcessId process = compiled_.arcs[listeners_[listener]].process;
  if (!movers.contains(index_of(process))) return;
  std::size_t end = listener;
  while (end < listeners_.size() && compiled_.arcs[listeners_[end]].process == process) ++end;
  for (; listener < end; ++listener) {
    chosen_.push_back(listeners_[listener]);
    add_broadcasts(end, movers);
    chosen_.pop_back();
  }
}

std::size_t Transitions::list(const Word* state, const BitSet& movers) {
  const auto location_of = [&](ProcessId process) -> const CompiledLocation& {
    return compiled_.processes[process].locations[compiled_.layout.location(state, process)];
  };
  only_committed_ = std::ranges::any_of(compiled_.committing_processes, [&](ProcessId process) {
    return location_of(process).kind == Location::Kind::kCommitted;
  });
  arcs_.clear();
  starts_.assign(1, 0);
  movers.for_each([&](std::size_t process) {
    for (const ArcId id : location_of(id_at<ProcessId>(process)).initiating) {
      const Arc& arc = compiled_.arcs[id];
      if (!machine_.holds(arc.guard.test, state)) continue;
      chosen_.assign(1, id);
      if (arc.sync == Edge::Sync::kNone) {
        add_chosen();
        continue;
      }
      const ChannelId channel = channel_of(arc, state);
      find_listeners(arc, channel, state);
      if (compiled_.network.channels[channel].broadcast) {
        add_broadcasts(0, movers);
        continue;
      }
      chosen_.push_back(id);
      for (const ArcId listener : listeners_) {
        chosen_.back() = listener;
        if (movers.contains(index_of(compiled_.arcs[listener].process))) add_chosen();
      }
    }
  });
  return starts_.size() - 1;
}

const Effects& Transitions::take(Transition transition, Word* state) {
  effects_.clear();
  for (const ArcId id : transition) {
    const Arc& arc = compiled_.arcs[id];
    machine_.update(arc.update, state, effects_);
    compiled_.layout.move(state, arc.process, arc.target);
  }
  machine_.update(compiled_.after_update, state, effects_);
  return effects_;
}

bool Transitions::has_urgent_step(const Word* state) {
  return std::ranges::any_of(compiled_.urgent_senders, [&](ArcId id) {
    const Arc& arc = compiled_.arcs[id];
    if (!is_enabled(arc, state)) return false;
    const ChannelId channel = channel_of(arc, state);
    const Channel& declared = compiled_.network.channels[channel];
    if (!declared.urgent || declared.broadcast) return declared.urgent;
    find_listeners(arc, channel, state);
    return !listeners_.empty();
  });
}

bool Transitions::describe(const Word* state, Stay& stay) {
  const Network& network = compiled_.network;
  stay.invariant.clear();
  stay.may_delay = true;
  for (const ProcessId id : compiled_.timed_processes) {
    const CompiledLocation& location =
        compiled_.processes[id].locations[compiled_.layout.location(state, id)];
    if (!machine_.holds(location.invariant.test, state)) return false;
    machine_.all_constraints(location.invariant, state, [&](const Constraint& constraint) {
      stay.invariant.push_back(constraint);
      return true;
    });
    stay.may_delay &= location.kind == Location::Kind::kNormal;
  }
  stay.may_delay = stay.may_delay && !has_urgent_step(state);
  if (compiled_.problem.objective == Objective::kTime) {
    stay.rate = Cost{1};
    return true;
  }
  stay.rate = Cost{network.base_rate};
  for (const ProcessId id : compiled_.timed_processes) {
    const LocationId at = compiled_.layout.location(state, id);
    const Code code = compiled_.processes[id].locations[at].rate;
    if (code == Code::kNone) continue;
    const std::int64_t rate = machine_.evaluate(code, state);
    if (rate < 0) {
      const Process& process = network.processes[id];
      throw network.sources.error(process.locations[at].rate.place(),
                                  fmt::format("negative rate: cost' is {} in {}.{}", rate,
                                              process.name, process.locations[at].name));
    }
    stay.rate += Cost{rate};
  }
  return true;
}

}  // namespace optempo

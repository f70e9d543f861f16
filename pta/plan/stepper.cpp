#include "pta/plan/stepper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <map>

namespace optempo {
namespace {

constexpr std::size_t kMaxReadings = 6;

void keep_listed(std::vector<ProcessId>& list, ProcessId process, bool wanted) {
  const auto at = std::ranges::lower_bound(list, process);
  const bool listed = at != list.end() && *at == process;
  if (wanted && !listed) list.insert(at, process);
  if (!wanted && listed) list.erase(at);
}

/// Whether the expression can name a channel with this flag.
bool may_be(const Expr& channel, bool Type::*flag) {
  if (channel.op() != Op::kConditional) return channel.type().*flag;
  return may_be(channel.operand(1), flag) || may_be(channel.operand(2), flag);
}

void collect_cells(const Network& network, const Expr& expr, std::vector<CellId>& cells) {
  const std::optional<CellId> cell = network.fixed_cell(expr);
  if (!cell) {
    for (const Expr& operand : expr.operands()) collect_cells(network, operand, cells);
  } else if (!expr.type().is_compound() && cells.size() < kMaxReadings &&
             std::ranges::find(cells, *cell) == cells.end()) {
    cells.push_back(*cell);
  }
}

}  // namespace

std::string step_fault(std::size_t step, Fraction time, const std::string& reason) {
  return fmt::format("step {}, at time {}: {}", step + 1, time.text(), reason);
}

std::string end_fault(Fraction time, const std::string& reason) {
  return fmt::format("the end of the plan, at time {}: {}", time.text(), reason);
}

Stepper::Stepper(const Network& network) : network_(&network), state_(network) {
  ExitTable table;
  for (const Process& process : network.processes) {
    auto& exits = table.emplace_back(process.locations.size());
    for (const EdgeId id : process.edges.ids()) {
      const Edge& edge = process.edges[id];
      if (edge.sync == Edge::Sync::kNone) continue;
      if (may_be(edge.channel, &Type::urgent)) exits[edge.source].urgent.push_back(id);
      if (edge.sync == Edge::Sync::kReceive && may_be(edge.channel, &Type::broadcast)) {
        exits[edge.source].listening.push_back(id);
      }
    }
  }
  exits_ = std::make_shared<const ExitTable>(std::move(table));
  for (const ProcessId process : network.processes.ids()) update_lists(process);
}

Fault Stepper::broken_invariant() {
  for (const ProcessId process : with_invariant_) {
    const Location& location = location_of(process);
    if (state_.holds(location.invariant)) continue;
    return fmt::format("the invariant of {}.{} does not hold{}", name_of(process), location.name,
                       readings(location.invariant));
  }
  return {};
}

Fault Stepper::wait_until(Fraction time) {
  const Fraction delay = time - state_.now();
  if (delay == Fraction{}) return {};
  if (delay < Fraction{}) {
    return fmt::format("time runs backwards, for it is already {}",
                       (state_.now() / Fraction{network_->time_scale}).text());
  }
  if (Fault reason = time_stopped()) return "no time may pass before it, since " + *reason;

  Fraction rate{network_->base_rate};
  for (const ProcessId process : with_rate_) rate = rate + Fraction{state_.rate(process)};
  state_.wait(delay);
  // An invariant is convex, so it holds throughout the wait if it holds at both ends.
  if (Fault broken = broken_invariant()) return "the wait is too long: " + *broken;
  cost_ = cost_ + rate * delay;
  return {};
}

Fault Stepper::disabled(Move move) {
  const Edge& edge = edge_of(move);
  if (state_.location(move.process) != edge.source) {
    return fmt::format("{} is in {}, not in {}", name_of(move.process),
                       location_of(move.process).name,
                       network_->processes[move.process].locations[edge.source].name);
  }
  if (state_.holds(edge.guard)) return {};
  return fmt::format("the guard of {} does not hold{}", name_of(move), readings(edge.guard));
}

Fault Stepper::take(std::span<const Move> moves) {
  if (moves.empty()) return "no process moves";
  for (const Move move : moves) {
    if (index_of(move.process) >= network_->processes.size() ||
        index_of(move.edge) >= network_->processes[move.process].edges.size()) {
      return "the model has no such edge";
    }
    if (Fault fault = disabled(move)) return fault;
  }
  if (Fault fault = bad_synchronisation(moves)) return fault;
  if (Fault fault = ignores_committed(moves)) return fault;

  for (const Move move : moves) {
    cost_ = cost_ + state_.take(move.process, move.edge);
    update_lists(move.process);
  }
  cost_ = cost_ + state_.finish_step();
  if (Fault broken = broken_invariant()) return "afterwards " + *broken;
  return {};
}

Fault Stepper::finish(Fraction time, const Expr& goal) {
  if (Fault fault = wait_until(time)) return fault;
  if (state_.holds(goal)) return {};
  // Of a long conjunction, only the part that fails is of interest.
  const Expr* unmet = &goal;
  while (unmet->op() == Op::kAnd) {
    unmet = &*std::ranges::find_if(unmet->operands(),
                                   [this](const Expr& part) { return !state_.holds(part); });
  }
  if (unmet->op() != Op::kAtLocation) return "the goal does not hold" + readings(*unmet);
  const auto process = id_at<ProcessId>(unmet->value());
  return fmt::format("the goal does not hold, since {} is still in {}", name_of(process),
                     location_of(process).name);
}

Fault Stepper::time_stopped() {
  if (timeless_.empty()) return urgent_synchronisation();
  const Location& location = location_of(timeless_.front());
  return fmt::format("{}.{} is {}", name_of(timeless_.front()), location.name,
                     location.kind == Location::Kind::kUrgent ? "urgent" : "committed");
}

Fault Stepper::urgent_synchronisation() {
  // The first process that is ready at each end of each channel. One is enough, since a later
  // process finds it, and processes are visited one after the other.
  std::map<std::pair<ChannelId, bool>, ProcessId> ready;
  for (const ProcessId process : with_urgent_edge_) {
    for (const EdgeId id : exits_of(process).urgent) {
      const Edge& edge = edge_of({process, id});
      if (!state_.holds(edge.guard)) continue;
      const ChannelId channel = state_.channel(edge.channel);
      if (!network_->channels[channel].urgent) continue;
      const bool sends = edge.sync == Edge::Sync::kSend;
      const auto partner = ready.find({channel, !sends});
      if ((sends && network_->channels[channel].broadcast) ||
          (partner != ready.end() && partner->second != process)) {
        return fmt::format("{} can synchronise on the urgent channel {}", name_of(process),
                           name_of(channel));
      }
      ready.try_emplace({channel, sends}, process);
    }
  }
  return {};
}

Fault Stepper::bad_synchronisation(std::span<const Move> moves) {
  const Edge& first = edge_of(moves[0]);
  channel_.reset();
  if (first.sync == Edge::Sync::kNone) {
    if (moves.size() == 1) return {};
    return fmt::format("{} has no channel, so it must be the only move", name_of(moves[0]));
  }
  const ChannelId channel = state_.channel(first.channel);
  channel_ = channel;
  if (first.sync == Edge::Sync::kReceive) {
    return fmt::format("{} receives on {}, but the first move must be the sender's",
                       name_of(moves[0]), name_of(channel));
  }
  for (std::size_t i = 1; i < moves.size(); ++i) {
    const ProcessId process = moves[i].process;
    if (process == moves[0].process || process == moves[i - 1].process) {
      return fmt::format("{} moves twice", name_of(process));
    }
    if (i > 1 && process < moves[i - 1].process) return "the receivers are out of order";
    const Edge& edge = edge_of(moves[i]);
    if (edge.sync != Edge::Sync::kReceive || state_.channel(edge.channel) != channel) {
      return fmt::format("{} does not receive on {}", name_of(moves[i]), name_of(channel));
    }
  }
  if (network_->channels[channel].broadcast) return missing_listener(moves);
  if (moves.size() == 2) return {};
  return fmt::format("{} needs exactly one receiver, but has {}", name_of(channel),
                     moves.size() - 1);
}

Fault Stepper::missing_listener(std::span<const Move> moves) {
  for (const ProcessId process : listening_) {
    if (process == moves[0].process ||
        std::ranges::binary_search(moves.subspan(1), process, {}, &Move::process)) {
      continue;
    }
    for (const EdgeId id : exits_of(process).listening) {
      const Edge& edge = edge_of({process, id});
      if (state_.holds(edge.guard) && state_.channel(edge.channel) == channel_) {
        return fmt::format("{} can receive the broadcast on {}, so it must take part",
                           name_of(process), name_of(*channel_));
      }
    }
  }
  return {};
}

Fault Stepper::ignores_committed(std::span<const Move> moves) const {
  const auto committed = [this](ProcessId process) {
    return location_of(process).kind == Location::Kind::kCommitted;
  };
  if (std::ranges::any_of(moves, committed, &Move::process)) return {};
  const auto waiting = std::ranges::find_if(timeless_, committed);
  if (waiting == timeless_.end()) return {};
  return fmt::format("{}.{} is committed, so the step must leave a committed location",
                     name_of(*waiting), location_of(*waiting).name);
}

void Stepper::update_lists(ProcessId process) {
  const Location& location = location_of(process);
  const Exits& exits = exits_of(process);
  keep_listed(with_invariant_, process, static_cast<bool>(location.invariant));
  keep_listed(with_rate_, process, static_cast<bool>(location.rate));
  keep_listed(timeless_, process, location.kind != Location::Kind::kNormal);
  keep_listed(with_urgent_edge_, process, !exits.urgent.empty());
  keep_listed(listening_, process, !exits.listening.empty());
}

const Edge& Stepper::edge_of(Move move) const {
  return network_->processes[move.process].edges[move.edge];
}

const Location& Stepper::location_of(ProcessId process) const {
  return network_->processes[process].locations[state_.location(process)];
}

const Stepper::Exits& Stepper::exits_of(ProcessId process) const {
  return (*exits_)[process][state_.location(process)];
}

const std::string& Stepper::name_of(ProcessId process) const {
  return network_->processes[process].name;
}

std::string Stepper::name_of(Move move) const {
  const Process& process = network_->processes[move.process];
  const Edge& edge = process.edges[move.edge];
  return fmt::format("{}'s edge {} -> {}", process.name, process.locations[edge.source].name,
                     process.locations[edge.target].name);
}

std::string Stepper::name_of(ChannelId channel) const {
  return network_->cell_name(network_->channels[channel].cell);
}

std::string Stepper::readings(const Expr& condition) const {
  std::vector<CellId> cells;
  collect_cells(*network_, condition, cells);
  std::vector<std::string> parts;
  for (const CellId id : cells) {
    const Cell& cell = network_->cells[id];
    const Fraction value = cell.kind == Cell::Kind::kClock
                               ? state_.clock(id_at<ClockId>(cell.number))
                               : Fraction{state_.variable(id)};
    parts.push_back(fmt::format("{} = {}", network_->cell_name(id), value.text()));
  }
  return parts.empty() ? "" : fmt::format(" ({})", boost::join(parts, ", "));
}

}  // namespace optempo

#include "guides/outlook.hpp"

#include <array>

namespace optempo {

Outlook::Outlook(std::shared_ptr<const Tasks> tasks, const std::vector<Component>& components,
                 const Workshop& workshop)
    : tasks_(std::move(tasks)),
      layout_(workshop.compiled.layout),
      steps_(workshop.steps),
      floors_(workshop.suffix_floors),
      finder_(components, workshop.compiled),
      pending_(tasks_->list.size()) {
  for (const Tasks::Machine& machine : tasks_->machines) units_.emplace_back(machine.units.size());
}

void Outlook::read_machine(std::size_t number, const Candidate& state, Slot time) {
  const Tasks::Machine& machine = tasks_->machines[number];
  const ZoneView& zone = state.zone;
  for (std::size_t i = 0; i < machine.units.size(); ++i) {
    const Tasks::Unit& unit = machine.units[i];
    UnitState& known = units_[number][i];
    known = {};
    const Slot slot = zone.find(unit.clock);
    if (slot == kAbsent || zone.at(slot, time).is_none()) continue;
    const std::int64_t zero_at = -zone.at(slot, time).value();
    if (unit.last == Code::kNone) {
      known.since = zero_at + unit.free_at;
      continue;
    }
    const auto kind = static_cast<std::size_t>(steps_.machine().evaluate(unit.last, state.words));
    if (kind >= machine.kinds) continue;
    known = {zero_at, &machine.separations[kind * machine.kinds], kind};
    if (last_start_.machine == Tasks::kNone || zero_at > last_start_.time.low) {
      const std::int64_t latest = std::min(zone.at(time, slot).value(), kMaxClockValue);
      last_start_ = {number, i, kind, {zero_at, latest}, Cost{}, zero_at};
      last_slot_ = slot;
    }
  }
}

// Lagrange: if the cost plus `rate * start` is never below `least`, then the cost is never below
// `least - rate * start`.
void Outlook::price_last_start(const Candidate& state, Slot time) {
  const Cost rate = state.zone.rate(last_slot_);
  const std::int64_t earliest = last_start_.time.low;
  if (rate <= Cost{} || last_start_.time.high == earliest) return;
  const std::array<Term, 2> start{{{time, rate}, {last_slot_, -rate}}};
  if (const std::optional<Cost> least = steps_.infimum().of_cost_plus(state.zone, start)) {
    last_start_.rate = rate;
    last_start_.cheapest += (*least - state.paid - rate * earliest).amount() / rate.amount();
  }
}

bool Outlook::read(const Candidate& state) {
  tasks_->pending.read(state.words, pending_);
  suffix_ = finder_.find(state.words);
  const Slot time = state.zone.find(tasks_->clock);
  if (time == kAbsent) return false;
  now_ = state.zone.least(time);
  last_start_ = {};
  for (std::size_t machine = 0; machine < units_.size(); ++machine) {
    read_machine(machine, state, time);
  }
  if (last_start_.machine != Tasks::kNone) price_last_start(state, time);
  return true;
}

}  // namespace optempo

#include "guides/readiness.hpp"

#include <algorithm>
#include <array>

namespace optempo {
namespace {

bool is_ray_rising_by(ZoneView zone, Cost rate) {
  if (zone.size() == 1) return true;
  if (-zone.rate(0) < rate || zone.at(0, 1).is_strict()) return false;
  for (Slot slot = 2; slot < zone.size(); ++slot) {
    if (zone.at(1, slot) + zone.at(slot, 1) != Bound::zero()) return false;
  }
  return true;
}

}  // namespace

Readiness::Readiness(std::shared_ptr<const Tasks> tasks, Cost rate, const Workshop& workshop)
    : tasks_(std::move(tasks)),
      rate_(rate),
      infimum_(workshop.steps.infimum()),
      slots_(workshop.compiled.clocks.clocks(), kAbsent),
      pending_(tasks_->list.size()),
      machine_free_(tasks_->machines.size()) {}

Cost Readiness::moment(Clock clock, std::int64_t value) {
  const Slot slot = slots_[clock];
  // A clock that the zone lacks holds nothing back any more.
  if (slot >= zone_.size() || zone_.clock(slot) != clock || zone_.least(slot) >= value) {
    return paid_;
  }
  if (is_ray_) return paid_ + price_of_time() * (value - zone_.least(slot));
  const std::optional<Cost> least = infimum_.of_cost_plus(zone_, std::array{Term{slot, -rate_}});
  return least ? std::max(paid_, *least + rate_ * value) : paid_;
}

void Readiness::read(const Candidate& state) {
  zone_ = state.zone;
  paid_ = state.paid;
  is_ray_ = is_ray_rising_by(zone_, rate_);
  for (Slot slot = 1; slot < zone_.size(); ++slot) slots_[zone_.clock(slot)] = slot;

  for (std::size_t machine = 0; machine < machine_free_.size(); ++machine) {
    Cost soonest = Cost::infinite();
    for (const Tasks::Unit& unit : tasks_->machines[machine].units) {
      soonest = std::min(soonest, moment(unit.clock, unit.free_at));
    }
    machine_free_[machine] = soonest;
  }
  tasks_->pending.read(state.words, pending_);
  next_.clear();
  pending_.for_each([&](std::size_t number) {
    const Tasks::Task& task = tasks_->list[number];
    if (task.previous != Tasks::kNone && pending_.contains(task.previous)) return;
    Cost ready = released(task);
    if (task.machine != Tasks::kNone) ready = std::max(ready, machine_free_[task.machine]);
    if (task.previous != Tasks::kNone) {
      const Tasks::Task& running = tasks_->list[task.previous];
      ready = std::max(ready, moment(running.clock, running.duration));
    }
    next_.push_back({number, ready});
  });
}

}  // namespace optempo

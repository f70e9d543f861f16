#include "pta/symbolic/priced_steps.hpp"

#include <algorithm>

namespace optempo {

PricedSteps::PricedSteps(const CompiledNetwork& compiled, const ClockLeeway& leeway,
                         Pricing pricing)
    : compiled_(compiled),
      leeway_(leeway),
      pricing_(pricing),
      transitions_(compiled),
      splitter_(pricing),
      widening_(compiled.clocks, pricing),
      slots_(compiled.clocks.clocks(), kAbsent) {}

bool PricedSteps::start(const Word* state, ZoneList& pieces) {
  const Network& network = compiled_.network;
  std::vector<Effects::Reset> values;
  for (const ClockId id : network.clocks.ids()) {
    values.push_back({clock_of(id), network.cells[network.clocks[id]].initial});
  }
  pieces.clear();
  pieces.add(PricedZone{});
  return transitions_.describe(state, stay_) && arrive(state, values, pieces);
}

void PricedSteps::leave(StateView source) {
  source_ = source;
  for (const Clock clock : slotted_) slots_[clock] = kAbsent;
  slotted_.clear();
  for (Slot slot = 0; slot < source.zone.size(); ++slot) {
    slotted_.push_back(source.zone.clock(slot));
    slots_[slotted_.back()] = slot;
  }
}

bool PricedSteps::apply_guards(Transition transition, std::span<const Constraint> window,
                               ZoneList& pieces) {
  pieces.clear();
  PricedZone& zone = pieces.add(source_.zone);
  const auto apply = [&](const Constraint& constraint) {
    const Slot left = slots_[constraint.left];
    const Slot right = slots_[constraint.right];
    return left != kAbsent && (right == kAbsent || zone.constrain(left, right, constraint.bound));
  };
  return std::ranges::all_of(window, apply) && std::ranges::all_of(transition, [&](ArcId id) {
           return machine().all_constraints(compiled_.arcs[id].guard, source_.words, apply);
         });
}

void PricedSteps::charge(PricedZone& zone) {
  std::size_t next = 0;
  for (const Effects::Price& price : effects_->prices) {
    terms_.clear();
    for (; next < price.rates_end; ++next) {
      terms_.push_back({slots_[effects_->rates[next].clock], effects_->rates[next].rate});
    }
    const std::optional<Cost> least = terms_.empty() ? Cost{} : infimum_.of(zone, terms_);
    if (!least || *least + price.constant < Cost{}) {
      throw compiled_.network.sources.error(price.place,
                                            "negative price: this edge would lower the cost");
    }
    zone.add_cost(price.constant);
    for (const Term& term : terms_) zone.add_rate(term.slot, 0, term.rate);
  }
}

bool PricedSteps::enter(Transition transition, std::span<const Constraint> window, Word* target,
                        ZoneList& pieces) {
  // Updates run only once the guards are known to hold, or they could fail for no reason.
  if (!apply_guards(transition, window, pieces)) return false;
  std::copy_n(source_.words, compiled_.layout.words(), target);
  effects_ = &transitions_.take(transition, target);
  if (!transitions_.describe(target, stay_)) return false;
  if (compiled_.problem.objective == Objective::kCost) charge(pieces[0]);
  return arrive(target, effects_->resets, pieces);
}

bool PricedSteps::arrive(const Word* state, std::span<const Effects::Reset> resets,
                         ZoneList& pieces) {
  const ZoneView zone = pieces[0];
  sources_.assign(1, {Clock::kZero, 0});
  released_.clear();
  fresh_.clear();
  for (Slot slot = 1; slot < zone.size(); ++slot) {
    const Clock clock = zone.clock(slot);
    const bool is_reset = std::ranges::find(resets, clock, &Effects::Reset::clock) != resets.end();
    if (is_reset || zone.at(0, slot) <= compiled_.clocks.horizon(clock, state)) {
      released_.push_back(slot);
    } else {
      sources_.push_back({clock, slot});
    }
  }
  for (const Effects::Reset& reset : resets) {
    if (Bound::at_most(-reset.value) <= compiled_.clocks.horizon(reset.clock, state)) continue;
    sources_.insert(std::ranges::upper_bound(sources_, reset.clock, {}, &ClockSource::clock),
                    {reset.clock, 0, reset.value});
    fresh_.push_back(reset.clock);
  }
  splitter_.release(pieces, released_);
  for (std::size_t i = pieces.size(); i-- > 0;) {
    if (!released_.empty() || !fresh_.empty()) pieces.reshape(i, sources_);
    const auto apply = [&](const Constraint& constraint) {
      return pieces[i].constrain(constraint);
    };
    if (!std::ranges::all_of(stay_.invariant, apply)) pieces.remove(i);
  }
  return !pieces.empty();
}

void PricedSteps::settle(const Word* state, ZoneList& pieces) {
  if (stay_.may_delay) {
    const auto gains_by_age = [&](Clock clock) { return leeway_[clock].more; };
    if (!fresh_.empty() && std::ranges::all_of(fresh_, gains_by_age)) {
      splitter_.keep_earliest(pieces, fresh_, stay_.rate);
    }
    splitter_.delay(pieces, stay_.rate, stay_.invariant);
  }
  if (!compiled_.is_acyclic) widening_.apply(pieces, state);
}

void PricedSteps::drop(ZoneList& pieces, std::span<const Clock> clocks) {
  sources_.clear();
  released_.clear();
  for (Slot slot = 0; slot < pieces[0].size(); ++slot) {
    if (std::ranges::find(clocks, pieces[0].clock(slot)) == clocks.end()) {
      sources_.push_back({pieces[0].clock(slot), slot});
    } else {
      released_.push_back(slot);
    }
  }
  if (released_.empty()) return;
  splitter_.release(pieces, released_);
  for (std::size_t i = 0; i < pieces.size(); ++i) pieces.reshape(i, sources_);
}

// Minimising over every clock, with only attained costs kept, leaves a piece if a minimum exists.
bool PricedSteps::attains(PricedZone& zone, Cost least) {
  ZoneList pieces;
  pieces.add(zone);
  released_.clear();
  for (Slot slot = 1; slot < zone.size(); ++slot) released_.push_back(slot);
  splitter_.release(pieces, released_);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (pieces[i].offset() == least) return true;
  }
  return false;
}

std::optional<Cost> PricedSteps::goal_cost(StateView state, std::size_t& which) {
  std::optional<Cost> best;
  for (std::size_t i = 0; i < compiled_.goals.size(); ++i) {
    const Condition& goal = compiled_.goals[i];
    if (!machine().holds(goal.test, state.words)) continue;
    scratch_.assign(state.zone);
    const auto apply = [&](const Constraint& constraint) { return scratch_.constrain(constraint); };
    if (!machine().all_constraints(goal, state.words, apply)) continue;
    const Cost least = infimum_.of_cost(scratch_);
    if (best && *best <= least) continue;
    if (pricing_ == Pricing::kAttained && !attains(scratch_, least)) continue;
    best = least;
    which = i;
  }
  return best;
}

}  // namespace optempo

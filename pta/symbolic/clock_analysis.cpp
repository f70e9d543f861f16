#include "pta/symbolic/clock_analysis.hpp"

#include <algorithm>

#include "pta/symbolic/ranges.hpp"

// Location-dependent bounds as in Behrmann, Bouyer, Fleury and Larsen (2003). Each process is
// analysed alone, as if no other one reset its clocks, which errs on the safe side.
namespace optempo {
namespace {

/// With more users than this, looking at each one's location costs more than it saves.
constexpr std::size_t kMaxUsersTracked = 16;

std::int64_t clamp_to_clock(std::int64_t value) {
  return std::clamp(value, -kMaxClockValue, kMaxClockValue);
}

bool read_alike(const Expr& a, const Expr& b) {
  if (!a || !b) return !a && !b;
  return a.op() == b.op() && a.value() == b.value() &&
         std::ranges::equal(a.operands(), b.operands(), read_alike);
}

}  // namespace

ClockAnalysis::ClockAnalysis(const Problem& problem, const Layout& layout)
    : problem_(problem),
      network_(problem.network),
      layout_(layout),
      uses_(network_.clocks.size() + 1),
      horizons_(uses_.size()) {}

std::vector<Clock> ClockAnalysis::clocks_named(const Expr& clock) const {
  std::vector<Clock> clocks;
  if (!clock) return clocks;
  for (const CellId cell : possible_cells(clock, network_)) {
    clocks.push_back(clock_of(static_cast<ClockId>(network_.cells[cell].number)));
  }
  return clocks;
}

// Processes are noted one after the other, so a clock's last user is the current one if any is.
void ClockAnalysis::need(Clock clock, Bound horizon, std::optional<ProcessId> process,
                         LocationId at) {
  Horizons& known = horizons_[clock];
  if (!process) {
    known.everywhere = std::min(known.everywhere, horizon);
    return;
  }
  if (known.local.empty() || known.local.back().process != *process) {
    const std::size_t locations = network_.processes[*process].locations.size();
    known.local.push_back({*process, IdVector<LocationId, Bound>(locations, Bound::none())});
  }
  Bound& entry = known.local.back().at[at];
  entry = std::min(entry, horizon);
}

void ClockAnalysis::note(const Conjunction& conjunction, std::optional<ProcessId> process,
                         LocationId at) {
  for (const ClockCondition& condition : conjunction.clock_conditions) {
    const Range range = value_range(condition.limit, network_);
    const Range limits{clamp_to_clock(range.low), clamp_to_clock(range.high)};
    const bool is_difference = condition.left && condition.right;
    const auto note_side = [&](Clock clock, Bound horizon, std::int64_t size) {
      uses_[clock].in_difference |= is_difference;
      uses_[clock].largest =
          std::max(uses_[clock].largest, is_difference ? std::max(limits.high, -limits.low) : size);
      need(clock, horizon, process, at);
    };
    for (const Clock left : clocks_named(condition.left)) {
      uses_[left].has_upper_bound = true;
      note_side(left, Bound::make(limits.high, condition.strict).negated(), limits.high);
      for (const Clock right : clocks_named(condition.right)) {
        differences_.push_back({left, right, limits});
      }
    }
    for (const Clock right : clocks_named(condition.right)) {
      uses_[right].has_lower_bound = true;
      note_side(right, Bound::make(limits.low, condition.strict), -limits.low);
    }
  }
}

void ClockAnalysis::note_price(const LinearForm& price, std::span<const ClockCondition> known,
                               bool is_first, std::optional<ProcessId> process, LocationId at) {
  const auto may_rise = [&](const LinearForm::Term& term) {
    return value_range(term.factor, network_).high > 0;
  };
  const auto rising = std::ranges::count_if(price.terms, may_rise);
  for (const LinearForm::Term& term : price.terms) {
    const std::optional<CellId> cell = network_.fixed_cell(term.clock);
    const auto caps_it = [&](const ClockCondition& condition) {
      if (condition.when || condition.right) return false;
      return cell ? network_.fixed_cell(condition.left) == cell
                  : is_first && read_alike(condition.left, term.clock);
    };
    const Range factor = value_range(term.factor, network_);
    const bool falls = factor.low < 0 && std::ranges::none_of(known, caps_it);
    // With no other term to make up for it, the price turns negative at some point, which is an
    // error whatever the clock's value beyond it.
    const bool runs_out = falls && rising == (may_rise(term) ? 1 : 0);
    const std::int64_t funds =
        runs_out && price.constant ? value_range(price.constant, network_).high : 0;
    const std::int64_t end = funds / -std::clamp<std::int64_t>(factor.high, -kMaxClockValue, -1);
    for (const Clock clock : clocks_named(term.clock)) {
      Use& use = uses_[clock];
      use.in_price = true;
      use.in_falling_price |= falls && !runs_out;
      use.largest = std::max(use.largest, runs_out ? std::min(end, kMaxClockValue - 1) + 1 : 0);
      need(clock, Bound::impossible(), process, at);
    }
  }
}

void ClockAnalysis::note_prices(const Expr& update, std::span<const ClockCondition> known,
                                bool is_first, std::optional<ProcessId> process, LocationId at) {
  if (!update || !update.has_clock() || problem_.objective == Objective::kTime) return;
  if (update.op() == Op::kPay) {
    note_price(linear_form(update.operand(0), network_.sources), known, is_first, process, at);
    return;
  }
  for (const Expr& part : update.operands()) {
    note_prices(part, known, is_first, process, at);
    is_first = false;
  }
}

void ClockAnalysis::note_resets(const Expr& expr) {
  if (!expr || !expr.has_clock()) return;
  if (expr.op() == Op::kAssign) {
    largest_reset_ =
        std::max(largest_reset_, clamp_to_clock(value_range(expr.operand(1), network_).high));
  }
  for (const Expr& part : expr.operands()) note_resets(part);
}

void ClockAnalysis::note_resets(const Statement& statement) {
  note_resets(statement.expr);
  note_resets(statement.step);
  for (const Statement& inner : statement.body) note_resets(inner);
}

void ClockAnalysis::note_update(const Conjunction& guard, ProcessId process, const Edge& edge) {
  note_resets(edge.update);
  if (!edge.update || !edge.update.has_clock()) return;
  std::vector<ClockCondition> known = guard.clock_conditions;
  if (const Expr& invariant = network_.processes[process].locations[edge.source].invariant) {
    const std::vector<Conjunction> forms = disjunctive_form(invariant, network_.sources);
    known.insert(known.end(), forms[0].clock_conditions.begin(), forms[0].clock_conditions.end());
  }
  // A sender's update comes before a receiver's.
  note_prices(edge.update, known, edge.sync != Edge::Sync::kReceive, process, edge.source);
}

bool ClockAnalysis::surely_resets(const Expr& update, Clock clock) const {
  if (!update || !update.has_clock()) return false;
  if (update.op() == Op::kSequence) {
    return std::ranges::any_of(update.operands(),
                               [&](const Expr& step) { return surely_resets(step, clock); });
  }
  return update.op() == Op::kAssign && network_.fixed_cell(update.operand(0)) ==
                                           network_.clocks[id_at<ClockId>(index_of(clock) - 1)];
}

void ClockAnalysis::propagate(Clock clock, Local& local) const {
  const Process& process = network_.processes[local.process];
  if (process.locations.size() == 1) return;
  std::vector<const Edge*> keeping;
  for (const Edge& edge : process.edges) {
    if (!surely_resets(edge.update, clock)) keeping.push_back(&edge);
  }
  // Models list their edges mostly forwards, and needs flow backwards.
  std::ranges::reverse(keeping);
  for (bool changed = true; changed;) {
    changed = false;
    for (const Edge* edge : keeping) {
      if (local.at[edge->target] >= local.at[edge->source]) continue;
      local.at[edge->source] = local.at[edge->target];
      changed = true;
    }
  }
}

void ClockAnalysis::finish() {
  note_prices(network_.after_update, {}, false, {}, {});
  note_resets(network_.after_update);
  for (const Function& function : network_.functions) note_resets(function.body);

  for (const Clock clock : uses_.ids()) {
    Use& use = uses_[clock];
    // When its partner is reset, a difference turns into a bound on this clock alone.
    if (use.in_difference) use.largest = clamp_to_clock(use.largest + largest_reset_);
    Horizons& known = horizons_[clock];
    const auto harden = [&](Bound& horizon) {
      if (use.is_rigid() && !horizon.is_none()) horizon = Bound::impossible();
    };
    harden(known.everywhere);
    const bool too_many = known.local.size() > kMaxUsersTracked;
    for (Local& local : known.local) {
      if (!too_many) propagate(clock, local);
      std::ranges::for_each(local.at, harden);
      const auto [least, greatest] = std::ranges::minmax(local.at);
      known.everywhere = std::min(known.everywhere, too_many ? least : greatest);
    }
    std::erase_if(known.local, [&](const Local& local) {
      return std::ranges::min(local.at) >= known.everywhere;
    });
  }

  const auto key = [](const Difference& pair) {
    return std::tuple{pair.left, pair.right, pair.limits.low, pair.limits.high};
  };
  std::ranges::sort(differences_, {}, key);
  const auto same = [&](const Difference& a, const Difference& b) { return key(a) == key(b); };
  differences_.erase(std::unique(differences_.begin(), differences_.end(), same),
                     differences_.end());
}

ClockLeeway ClockAnalysis::leeway(bool detect_monotony) const {
  ClockLeeway result(uses_.size());
  // Widening cannot free a priced clock, nor then the clocks that differences tie to it.
  const bool ties_hold =
      std::ranges::any_of(uses_, [](const Use& use) { return use.in_price && use.in_difference; });
  for (const auto& [left, right, limits] : differences_) {
    if (!ties_hold) break;
    result[left].ties.push_back({right, limits});
    result[right].ties.push_back({left, {-limits.high, -limits.low}});
  }
  for (const Clock clock : uses_.ids()) {
    const Use& use = uses_[clock];
    if (clock == Clock::kZero || use.in_falling_price) continue;
    if (use.in_price || (use.in_difference && ties_hold)) {
      // Above its largest constant, such a clock can only make later steps dearer.
      result[clock].less_beyond = Bound::below(-use.largest);
    } else if (detect_monotony && !use.in_difference) {
      result[clock].more = !use.has_upper_bound;
      if (use.has_upper_bound && !use.has_lower_bound) result[clock].less_beyond = Bound::none();
    }
  }
  return result;
}

}  // namespace optempo

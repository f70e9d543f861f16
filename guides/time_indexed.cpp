#include "guides/time_indexed.hpp"

#include <algorithm>

#include "guides/outlook.hpp"
#include "guides/stretches.hpp"

// With whole-number data, the least of paid and remaining cost over a zone lies at whole times, so
// looking only at those loses nothing.
namespace optempo {
namespace {

using GridCell = RelaxedSequence::GridCell;

/// A state, as the relaxation of its stretch sees it.
class StretchReader {
 public:
  StretchReader(std::shared_ptr<const Tasks> tasks, std::shared_ptr<const Stretches> stretches,
                const std::vector<Component>& components, const Workshop& workshop)
      : stretches_(std::move(stretches)), outlook_(std::move(tasks), components, workshop) {}

 protected:
  /// Returns false if no stretch applies.
  bool read(const Candidate& state) {
    if (stretches_->empty() || !outlook_.read(state)) return false;
    const Stretches::Stretch* stretch = stretches_->at(outlook_.pending().next(0));
    if (stretch == nullptr) return false;
    relaxed_ = stretch->relaxed.get();
    std::int64_t prizes = 0;
    for (std::size_t member = 0; member < relaxed_->members().size(); ++member) {
      if (outlook_.pending().contains(relaxed_->members()[member]))
        prizes += relaxed_->prize(member);
    }
    fixed_ = state.paid + relaxed_->to_cost(prizes) +
             outlook_.suffix_floor(std::max(stretch->end, outlook_.suffix()));
    return true;
  }

  std::span<const Outlook::UnitState> units() const {
    return outlook_.units(stretches_->machine());
  }

  /// The cheapest sequence that the unit has before it, if its last start was as early as can be.
  std::int64_t ahead_of(const Outlook::UnitState& unit) const {
    const std::int64_t from_now = relaxed_->from()[relaxed_->cell_of(outlook_.now())];
    const RelaxedSequence::Value* after =
        unit.gaps != nullptr ? relaxed_->after(unit.kind) : nullptr;
    if (after == nullptr || unit.since < relaxed_->times_of(0).low) return from_now;
    return std::max<std::int64_t>(from_now, after[relaxed_->cell_of(unit.since)]);
  }

  /// What the zone charges above its least cost if the last start was at `time` or before.
  Cost surcharge(std::int64_t time) const {
    const Outlook::LastStart& last = outlook_.last_start();
    return last.rate * std::max<std::int64_t>(0, last.cheapest - time);
  }

  std::shared_ptr<const Stretches> stretches_;
  Outlook outlook_;
  const RelaxedSequence* relaxed_ = nullptr;
  /// The paid cost, the pending tasks' prizes, and the optimum of what follows the stretch.
  Cost fixed_;
};

class TimeIndexedBound : public CostBound, StretchReader {
 public:
  using StretchReader::StretchReader;

  Estimate estimate(const Candidate& state) override {
    if (!read(state)) return {};
    std::int64_t ahead = 0;
    for (const Outlook::UnitState& unit : units()) ahead += ahead_of(unit);
    const Cost floor = fixed_ + relaxed_->to_cost(ahead);
    const Outlook::LastStart& last = outlook_.last_start();
    if (floor >= state.ceiling || last.rate == Cost{} || last.machine != stretches_->machine() ||
        last.time.low < relaxed_->times_of(0).low) {
      return {floor};
    }
    // A later last start has cost less, but leaves less room on every unit.
    const RelaxedSequence::Value* after = relaxed_->after(last.kind);
    const RelaxedSequence::Value* from = relaxed_->from();
    if (after == nullptr) after = from;
    const std::int64_t others = std::ssize(units()) - 1;
    const std::int64_t others_ahead = ahead - ahead_of(units()[last.unit]);
    Cost least = Cost::infinite();
    const GridCell first = relaxed_->cell_of(last.time.low);
    for (GridCell cell = relaxed_->cell_of(last.cheapest); cell >= first; --cell) {
      const Cost extra =
          cell == relaxed_->cells() ? Cost{} : surcharge(relaxed_->times_of(cell).high);
      if (extra + relaxed_->to_cost(ahead) >= least) break;
      const std::int64_t value = after[cell] + std::max(others_ahead, others * from[cell]);
      least = std::min(least, extra + relaxed_->to_cost(value));
    }
    return {std::max(floor, fixed_ + least)};
  }
};

class TimeIndexedWindows : public MoveFilter, StretchReader {
 public:
  using StretchReader::StretchReader;

  void filter(const Candidate& state, Moves& moves) override {
    if (state.ceiling.is_infinite() || !read(state)) return;
    // The task takes one unit, and the others still have their sequences ahead.
    others_ahead_ = 0;
    std::int64_t dearest = INT64_MIN;
    for (const Outlook::UnitState& unit : units()) {
      others_ahead_ += ahead_of(unit);
      dearest = std::max(dearest, ahead_of(unit));
    }
    others_ahead_ -= dearest;
    for (std::size_t member = 0; member < relaxed_->members().size(); ++member) {
      const std::size_t number = relaxed_->members()[member];
      const Tasks::Task& task = outlook_.tasks().list[number];
      if (moves.movers.contains(index_of(task.process)) && outlook_.is_next(number, state.words)) {
        narrow(member, task, state.ceiling - fixed_, moves);
      }
    }
  }

 private:
  void narrow(std::size_t member, const Tasks::Task& task, Cost room, Moves& moves) const {
    Range window = moves.window(task.process);
    window = {std::max(window.low, outlook_.ready(task)), std::min(window.high, task.latest)};
    if (window.low > window.high) return;
    GridCell low = relaxed_->cell_of(window.low);
    GridCell high = relaxed_->cell_of(window.high);
    if (window.low < relaxed_->times_of(0).low || high == relaxed_->cells()) return;

    const RelaxedSequence::Value* starting = relaxed_->starting_with(member);
    const std::int64_t others = std::ssize(units()) - 1;
    const std::int64_t gap = outlook_.gap_after_last(task);
    const auto fits = [&](GridCell cell) {
      const Cost ahead = relaxed_->to_cost(
          starting[cell] + std::max(others_ahead_, others * relaxed_->from()[cell]));
      return ahead < room && ahead + surcharge(relaxed_->times_of(cell).high - gap) < room;
    };
    // The least from each cell on only rises.
    const RelaxedSequence::Value* least = relaxed_->least_with(member);
    const auto leaves_room = [&](RelaxedSequence::Value value) {
      return relaxed_->to_cost(value + others_ahead_) < room;
    };
    if (!leaves_room(least[low])) return moves.movers.erase(index_of(task.process));
    high = std::partition_point(least + low, least + high + 1, leaves_room) - least - 1;
    while (low <= high && !fits(low)) ++low;
    if (low > high) return moves.movers.erase(index_of(task.process));
    while (!fits(high)) --high;
    moves.narrow(task.process, outlook_.tasks().clock,
                 {std::max(window.low, relaxed_->times_of(low).low - 1),
                  std::min(window.high, relaxed_->times_of(high).high + 1)});
  }

  std::int64_t others_ahead_ = 0;
};

}  // namespace

GuideMaker time_indexed_bound(std::shared_ptr<const Tasks> tasks, bool swaps, GuideContext& context,
                              Guidance& guidance) {
  const auto separates = [](const Tasks::Machine& machine) { return machine.kinds > 0; };
  const auto machine = std::ranges::find_if(tasks->machines, separates);
  if (machine == tasks->machines.end() || guidance.components.empty()) {
    context.fail("this guide needs a machine with a separation, and a \"sub-networks\" guide");
  }
  auto stretches = std::make_shared<Stretches>(tasks, machine - tasks->machines.begin(), swaps);
  guidance.studies.emplace_back(
      [stretches](const HardSubNetwork& hard) { stretches->study(hard); });
  return [tasks = std::move(tasks), stretches, components = guidance.components](
             const Workshop& workshop, GuideKit& kit) {
    kit.bounds.push_back(
        std::make_unique<TimeIndexedBound>(tasks, stretches, components, workshop));
    kit.filters.push_back(
        std::make_unique<TimeIndexedWindows>(tasks, stretches, components, workshop));
  };
}

}  // namespace optempo

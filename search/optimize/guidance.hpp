#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "pta/plan/run.hpp"
#include "pta/symbolic/bit_set.hpp"
#include "pta/symbolic/priced_steps.hpp"
#include "search/store/state_key.hpp"

// What guides implement. Each worker owns its instances, which may therefore keep scratch memory.
namespace optempo {

/// A state, as a guide is asked about it.
struct Candidate : StateView {
  /// The least cost in the zone.
  Cost paid;
  /// Only plans that cost less are wanted. May be infinite.
  Cost ceiling;
  /// The number of steps that led here. Only costly bounds and filters get it.
  std::uint32_t depth = 0;
  /// What a guide has worked out about all the plans through this state. They start as a copy of
  /// the parent's, or as zeros. Only costly bounds and filters get them, and not always.
  std::span<std::int32_t> notes;
};

struct Estimate {
  /// No plan through the state costs less, paid and remaining cost together. Infinite if there is
  /// no such plan. The ceiling will do for anything at or above it.
  Cost floor;
  /// A guess at the same, by which beams rank states if it is higher. It need not be a bound.
  Cost promise;
  /// Is added to what the ordering guides say.
  std::int64_t order = 0;
};

/// Search prunes with it, so overshooting loses optima.
class CostBound {
 public:
  virtual ~CostBound() = default;
  virtual Estimate estimate(const Candidate& state) = 0;
};

/// The steps that may be taken from a state.
struct Moves {
  /// A step is taken only if all its processes are here.
  BitSet movers;
  /// Steps that a process in `narrowed` starts are taken only within its window.
  BitSet narrowed;
  IdVector<ProcessId, std::array<Constraint, 2>> windows;

  /// All windows are on one clock. kMaxClockValue stands for no end.
  Range window(ProcessId process) const {
    if (!narrowed.contains(index_of(process))) return {0, kMaxClockValue};
    const auto& [from, until] = windows[process];
    return {-from.bound.value(), std::min(until.bound.value(), kMaxClockValue)};
  }
  /// `times` must lie within the present window.
  void narrow(ProcessId process, Clock clock, Range times) {
    narrowed.insert(index_of(process));
    const Bound end = times.high < kMaxClockValue ? Bound::at_most(times.high) : Bound::none();
    windows[process] = {
        {{Clock::kZero, clock, Bound::at_most(-times.low)}, {clock, Clock::kZero, end}}};
  }
};

/// Rules steps out. From every valuation that has a completion below the ceiling, it must keep a
/// cheapest one, or proofs are lost.
class MoveFilter {
 public:
  virtual ~MoveFilter() = default;
  virtual void filter(const Candidate& state, Moves& moves) = 0;
};

/// Replaces a state on arrival by one from which the same steps lead to the goal at the same cost.
class Rewriter {
 public:
  virtual ~Rewriter() = default;
  /// All pieces number their clocks alike, before and after.
  virtual void rewrite(Word* state, ZoneList& pieces) = 0;
};

/// Confines a search to plans like a known one. It may rule out anything: nothing is proved by it.
class Neighbourhood : public MoveFilter {
 public:
  /// How many ways it has to choose the part of a plan that may change.
  virtual std::size_t shapes() const = 0;
  /// `freedom`, from 0 to 1, is about the share of the plan that may change.
  virtual void focus(const Run& plan, std::size_t shape, double freedom,
                     std::mt19937_64& random) = 0;
  /// Must be called before the worker's guides serve a search that is not confined.
  virtual void release() = 0;
};

/// One worker's guides.
struct GuideKit {
  std::vector<std::unique_ptr<Rewriter>> rewriters;
  std::vector<std::unique_ptr<CostBound>> bounds;
  /// Asked only about the states that no other one covers.
  std::vector<std::unique_ptr<CostBound>> costly_bounds;
  /// Run in order, after the neighbourhood if that has a focus.
  std::vector<std::unique_ptr<MoveFilter>> filters;
  std::unique_ptr<Neighbourhood> neighbourhood;
  /// The size of Candidate::notes, which only one guide may use. Even.
  std::uint32_t notes = 0;
};

/// What a worker lends to its guides, for as long as they live.
struct Workshop {
  const CompiledNetwork& compiled;
  PricedSteps& steps;
  /// Entry k is a floor under the optimum of the network without its first k components. It rises
  /// between searches, as the engine solves those networks. No rule may add up two of them.
  const std::vector<Cost>& suffix_floors;
};

/// A process whose removal only relaxes the network. Removed, it starts in `removed`.
struct Component {
  ProcessId process;
  LocationId removed;
};

/// A sub-network that a narrow beam could not solve.
struct HardSubNetwork {
  /// How many components it lacks.
  std::size_t removed;
  /// About its optimum, and more likely above it.
  Cost cost;
  std::span<const Cost> suffix_floors;
};

/// All the guides of one search, compiled for one network.
struct Guidance {
  /// No guides at all.
  explicit Guidance(const CompiledNetwork& compiled);

  ClockLeeway leeway;
  StateKey key;
  /// Whether a state that covers another can also take the very same steps.
  bool covers_simulate = true;

  /// Whether CORA's `remaining` bounds the cost.
  bool use_remaining = false;
  /// States in which one of these is false are left out: without loss, and with it.
  std::vector<Code> reductions;
  std::vector<Code> restrictions;
  /// Their sum ranks states that are otherwise equally promising.
  std::vector<Code> orderings;
  std::vector<std::vector<ProcessId>> symmetric_groups;
  std::vector<Component> components;
  /// Called while no search runs, so that guides can prepare what is too dear for easy cases.
  std::vector<std::function<void(const HardSubNetwork&)>> studies;
  /// Called once for each worker, possibly from several threads.
  std::function<GuideKit(const Workshop&)> make_kit = [](const Workshop&) { return GuideKit{}; };

  /// The names of the guides whose promises the engine has to take on trust.
  std::vector<std::string> assumes;
};

}  // namespace optempo

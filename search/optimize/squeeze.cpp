#include "search/optimize/squeeze.hpp"

#include <algorithm>

#include "search/optimize/neighbourhood_search.hpp"
#include "search/optimize/sweep.hpp"

namespace optempo {
namespace {

/// The methods take turns at least this often, in nodes.
constexpr std::uint64_t kLongestTurn = 100000;
/// Guides spend more on a root as the run goes on, so a smaller sweep is better begun again.
constexpr std::uint64_t kSweepWorthKeeping = 8000;
/// A probe's ceiling is above the bound by one such part of the gap.
constexpr std::int64_t kPartsOfGap = 4;

class Squeeze {
 public:
  Squeeze(Crew& crew, std::uint64_t seed, Record& record)
      : crew_(crew),
        record_(record),
        explorer_(crew, 0),
        neighbourhoods_(crew, seed, record),
        proof_(crew),
        probe_(crew, 0) {}

  void run() {
    beam(1, Cost::infinite());
    const std::uint64_t dive = explorer_.work();
    unsigned idle_turns = 0;
    for (std::uint64_t effort = dive; !is_over();) {
      if (record_.best()) {
        // These are mostly work at the root, which only one thread can do.
        const auto from_below = [&] {
          // With many tasks to a machine, the bound is often the optimum already.
          beam(1 + effort / dive / 16, record_.bound() + Cost{1});
          probe(effort / 8);
        };
        const bool improved =
            neighbourhoods_.improve(effort >> std::min(idle_turns, 2U), from_below);
        idle_turns = improved ? 0 : idle_turns + 1;
      } else {
        beam(1 + effort / dive, Cost::infinite());
        ++idle_turns;
      }
      // While plans keep getting better, a proof would only have to start again.
      prove(idle_turns > 0 ? effort : effort / 8);
      effort = std::max(dive, std::min(effort + effort / 2 + 1, kLongestTurn));
    }
  }

 private:
  bool is_over() { return record_.is_settled() || crew_.watch().poll(true); }

  void beam(std::size_t width, Cost ceiling) {
    if (is_over()) return;
    Incumbent incumbent{ceiling, nullptr};
    Leftover left =
        Beam(explorer_, false).run(explorer_.compiled().layout.initial().data(), width, incumbent);
    left.floor = std::min(left.floor, incumbent.ceiling);
    record_.note(incumbent, left);
  }

  void advance(Sweep& sweep, std::uint64_t work) {
    const Leftover left = sweep.run(work);
    record_.note(sweep.incumbent(), left);
  }

  static bool is_worth_keeping(const Sweep& sweep) {
    return !sweep.is_done() && sweep.work() >= kSweepWorthKeeping;
  }

  void prove(std::uint64_t work) {
    if (is_over()) return;
    const Cost ceiling = record_.target().ceiling;
    if (!is_worth_keeping(proof_) || proof_.incumbent().ceiling != ceiling) proof_.start(ceiling);
    advance(proof_, work);
  }

  void probe(std::uint64_t work) {
    while (!is_over() && record_.best()) {
      const Cost low = record_.bound();
      const Cost high = record_.target().ceiling;
      Cost ceiling = probe_.incumbent().ceiling;
      if (!is_worth_keeping(probe_) || ceiling <= low || ceiling >= high) {
        ceiling = low + Cost{1 + (high - low).amount() / kPartsOfGap};
        if (ceiling >= high) return;
        probe_.start(ceiling);
      }
      const std::uint64_t before = probe_.work();
      advance(probe_, work);
      if (record_.bound() < ceiling || probe_.work() - before >= work) return;
      work -= probe_.work() - before;
    }
  }

  Crew& crew_;
  Record& record_;
  Explorer explorer_;
  NeighbourhoodSearch neighbourhoods_;
  Sweep proof_;
  Sweep probe_;
};

}  // namespace

void squeeze(Crew& crew, std::uint64_t seed, Record& record) { Squeeze(crew, seed, record).run(); }

}  // namespace optempo

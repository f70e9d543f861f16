#include "guides/shaving.hpp"

namespace optempo {
namespace {

using Side = HeadsAndTails::Side;

/// How much can be cut off that side of the task's window.
OneMachine::Time refuted_width(HeadsAndTails& ends, Side side, std::size_t task) {
  if (ends.may_run_within(side, task, 0)) return 0;
  OneMachine::Time refuted = 0;
  OneMachine::Time allowed = ends.slack(task);
  while (allowed - refuted > 1) {
    const OneMachine::Time middle = refuted + (allowed - refuted) / 2;
    (ends.may_run_within(side, task, middle) ? allowed : refuted) = middle;
  }
  return refuted + 1;
}

}  // namespace

bool shave(HeadsAndTails& ends, std::uint64_t until) {
  const BitSet& pending = ends.readiness().pending();
  std::size_t task = pending.next(0);
  // It goes round until it is back at the last task that lost something.
  for (std::size_t last_cut = task; task != BitSet::kNone && ends.work() < until;) {
    for (const Side side : {HeadsAndTails::kHead, HeadsAndTails::kTail}) {
      const OneMachine::Time width = refuted_width(ends, side, task);
      if (width == 0) continue;
      if (!ends.cut(side, task, width)) return false;
      last_cut = task;
    }
    task = pending.next(task + 1);
    if (task == BitSet::kNone) task = pending.next(0);
    if (task == last_cut) break;
  }
  return true;
}

}  // namespace optempo

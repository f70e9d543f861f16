#pragma once

#include <optional>

#include "search/optimize/beam.hpp"
#include "search/optimize/retime.hpp"
#include "search/optimize/solve.hpp"

namespace optempo {

/// What the searches of one run have established together: the best plan, and a floor under all.
class Record {
 public:
  Record(const CompiledNetwork& compiled, const Guidance& guidance, double gap)
      : compiled_(compiled), guidance_(guidance), gap_(gap) {}

  /// What the next search has to beat. With a gap, that is less than the best plan's cost.
  Incumbent target() const;
  const std::optional<TimedRoute>& best() const { return best_; }
  Cost bound() const { return bound_; }

  /// Retimes a path of the whole network. Any thread may call it at any time.
  TimedRoute timed(const Path& path) const;
  /// Keeps it if it is no dearer than the best.
  void offer(const Path& path) { offer(timed(path)); }
  void offer(TimedRoute plan);
  /// Takes in a search of the whole network.
  void note(const Incumbent& found, const Leftover& left);
  void raise_bound(Cost floor) { bound_ = std::max(bound_, floor); }

  /// Whether searching on could change anything that was asked for.
  bool is_settled() const { return exhausted_ || bound_ >= target().ceiling; }

  /// Replays the best plan, and derives the status.
  Outcome outcome() const;

 private:
  InputError broken_promise(std::string_view what) const;

  const CompiledNetwork& compiled_;
  const Guidance& guidance_;
  double gap_;
  std::optional<TimedRoute> best_;
  Cost bound_;
  /// All that the restrictions allow has been searched.
  bool exhausted_ = false;
};

}  // namespace optempo

#pragma once

#include <optional>

#include "pta/plan/run.hpp"
#include "search/optimize/path.hpp"

namespace optempo {

struct TimedRoute {
  Run run;
  /// The infimum over all timings. The run costs this much, unless strict guards forbid it.
  Cost cost;
};

/// The cheapest timing of a fixed sequence of steps, and among those the earliest.
/// Nothing if the steps cannot be timed at all.
std::optional<TimedRoute> retime(const CompiledNetwork& compiled, const Route& route);

}  // namespace optempo

#pragma once

#include <optional>

#include "guides/context.hpp"

namespace optempo {

/// A bound from each process's own cheapest way to its part of the goal. It follows from the
/// network, and so assumes nothing. Nothing if it would always be 0.
std::optional<GuideMaker> automatic_bound(const CompiledNetwork& compiled);

}  // namespace optempo

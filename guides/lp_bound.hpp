#pragma once

#include "guides/context.hpp"
#include "guides/guide_file.hpp"

namespace optempo {

/// Minimises paid cost plus the optimum of the user's linear program over the zone. Floating point
/// only suggests multipliers; they are checked, and the floor is worked out, in integers.
GuideMaker lp_bound(const guide_file::LpBound& guide, GuideContext& context);

}  // namespace optempo

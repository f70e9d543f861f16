#pragma once

#include "guides/context.hpp"
#include "guides/guide_file.hpp"

namespace optempo {

/// Adds `scale` times the rates to `terms`, by the zone's slots. A clock that the zone lacks is
/// left out if that lowers the sum. Otherwise the result is false, with `terms` half done.
bool add_terms(std::span<const ClockRate> rates, std::int64_t scale, ZoneView zone,
               std::vector<Term>& terms);

/// Minimises paid cost plus the user's expressions over the zone.
GuideMaker expression_bound(const guide_file::ExpressionBound& guide, GuideContext& context);

}  // namespace optempo

#pragma once

#include "guides/context.hpp"
#include "guides/guide_file.hpp"

namespace optempo {

/// Wipes out what no longer matters, so that states which differ only in that become one.
GuideMaker forget_rule(const guide_file::Forget& guide, GuideContext& context);

}  // namespace optempo

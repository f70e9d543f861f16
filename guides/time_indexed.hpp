#pragma once

#include <memory>

#include "guides/tasks.hpp"

namespace optempo {

/// Bounds the tasks of a congested stretch by a RelaxedSequence, which it works out whenever a
/// sub-network turns out to be hard, and adds the optimum of the components after the stretch.
/// The same values narrow the tasks' windows. With `swaps`, tasks of one kind are interchangeable.
GuideMaker time_indexed_bound(std::shared_ptr<const Tasks> tasks, bool swaps, GuideContext& context,
                              Guidance& guidance);

}  // namespace optempo

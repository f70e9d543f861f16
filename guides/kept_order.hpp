#pragma once

#include <memory>

#include "guides/precedences.hpp"
#include "guides/tasks.hpp"

namespace optempo {

/// Frees some tasks of a plan, and keeps the order in which the others start on each machine,
/// whichever unit they take. While it has a focus, that order is in `kept`.
std::unique_ptr<Neighbourhood> kept_order(std::shared_ptr<const Tasks> tasks,
                                          std::shared_ptr<Precedences> kept,
                                          const CompiledNetwork& compiled);

}  // namespace optempo

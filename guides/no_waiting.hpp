#pragma once

#include <memory>

#include "guides/heads_and_tails.hpp"

namespace optempo {

/// Keeps active schedules only (Giffler and Thompson, 1960). The model must let a task start as
/// soon as its job, its machine and its window do, and starting earlier must never cost more.
/// It has to be the kit's last filter. `ends` may be null; if not, an earlier filter updates it.
std::unique_ptr<MoveFilter> no_waiting_filter(std::shared_ptr<const Tasks> tasks,
                                              std::shared_ptr<const HeadsAndTails> ends,
                                              const Workshop& workshop);

}  // namespace optempo

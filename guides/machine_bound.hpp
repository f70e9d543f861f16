#pragma once

#include <memory>

#include "guides/heads_and_tails.hpp"

namespace optempo {

/// The bound of the machine that needs longest. With `updates` it brings `ends` up to the state;
/// without, the bound before it in the kit must have.
std::unique_ptr<CostBound> machine_bound(std::shared_ptr<HeadsAndTails> ends, bool updates);

}  // namespace optempo

#pragma once

#include <optional>

#include "plants/bridge/instance.hpp"
#include "plants/broadcast/instance.hpp"
#include "plants/jobshop/instance.hpp"
#include "plants/landing/instance.hpp"

// The optimum of a tiny instance with whole numbers, by trying everything; nothing if there is
// none.
namespace optempo::brute_force {

using Optimum = std::optional<std::int64_t>;

Optimum optimum(const landing::Instance& instance, Objective objective);
Optimum optimum(const jobshop::Instance& instance);
Optimum optimum(const bridge::Instance& instance);
Optimum optimum(const broadcast::Instance& instance);

}  // namespace optempo::brute_force

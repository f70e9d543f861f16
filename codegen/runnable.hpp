#pragma once

#include "pta/plan/plan.hpp"

namespace optempo {

/// Throws InputError if there is no plan, or if an edit has put its times out of order.
void require_runnable(const Plan& plan);

}  // namespace optempo

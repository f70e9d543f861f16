#pragma once

#include <string>

#include "pta/plan/plan.hpp"

namespace optempo {

/// The plant's schedule if the plan has one, and else its steps, as RFC 4180 text in which a
/// spreadsheet finds no formula. Throws InputError if there is no plan.
std::string emit_csv(const Plan& plan);

}  // namespace optempo

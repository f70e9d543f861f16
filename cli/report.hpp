#pragma once

#include <string>

#include "pta/plan/plan.hpp"

// Plans for people to read.
namespace optempo::cli {

/// The plant's schedule if there is one, and else the steps. Empty if there is neither.
std::string plan_table(const Plan& plan);

/// "cost 700, duration 258", of a plan that exists.
std::string totals_text(const Plan& plan);

/// The status and all that qualifies it, in whole lines.
std::string verdict_text(const Plan& plan);

/// "2.5%", rounded up.
std::string gap_text(Fraction cost, Fraction bound);

}  // namespace optempo::cli

#pragma once

#include <string>

#include "pta/plan/plan.hpp"

namespace optempo {

/// A POSIX sh script that runs the plan's shell commands on time.
/// Throws InputError if there is no plan, or if it was made without bindings.
std::string emit_shell(const Plan& plan);

}  // namespace optempo

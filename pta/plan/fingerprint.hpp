#pragma once

#include <string>
#include <vector>

#include "pta/plan/json.hpp"
#include "pta/plan/plan.hpp"

// Short digests that a saved plan carries, by which a reader can tell what was edited since. They
// guard against slips and are no signature.
namespace optempo {

std::string times_fingerprint(const std::vector<Plan::Step>& steps);
std::string moves_fingerprint(const std::vector<Plan::Step>& steps);
/// Blind to the order of keys and the spelling of numbers, which JSON tools change.
std::string json_fingerprint(const Json& value);

}  // namespace optempo

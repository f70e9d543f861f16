#pragma once

#include <memory>

#include "plants/broadcast/instance.hpp"
#include "plants/plant.hpp"
#include "pta/plan/json_reader.hpp"

namespace optempo::broadcast {

/// Reads a plant file. Throws InputError.
Instance read_instance(const JsonReader& root);

std::unique_ptr<Plant> make_plant(Instance instance);

}  // namespace optempo::broadcast

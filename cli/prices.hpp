#pragma once

#include "pta/model/network.hpp"

namespace optempo::cli {

/// Whether any location has a rate or any step a price. The base rate does not count.
bool has_prices(const Network& network);

}  // namespace optempo::cli

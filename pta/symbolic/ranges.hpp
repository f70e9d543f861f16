#pragma once

#include <vector>

#include "pta/model/network.hpp"

// What an expression can come to in any state, found without running it.
namespace optempo {

/// Every value that a clock-free `expr` can take lies within the result.
Range value_range(const Expr& expr, const Network& network);

/// Every first cell that `expr` can name. It must not go through a function's reference parameter.
std::vector<CellId> possible_cells(const Expr& expr, const Network& network);

}  // namespace optempo

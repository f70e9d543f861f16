#pragma once

#include <string>

#include "pta/lang/words.hpp"
#include "pta/model/network.hpp"

// Reading what these write gives a network with the same behaviour, the same names, and the same
// order of processes, locations and edges, so that plans and guides carry over.
namespace optempo {

/// A problem whose objective is time is written with time as its only cost.
std::string write_xta(const Problem& problem);
std::string write_xml(const Problem& problem);
/// The `.q` file with the goal.
std::string write_query(const Problem& problem);

/// An expression as a query writes it.
std::string write_expression(const Expr& expr, const Network& network);

}  // namespace optempo

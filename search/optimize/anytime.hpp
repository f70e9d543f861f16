#pragma once

#include <cstdint>

#include "search/optimize/crew.hpp"
#include "search/optimize/record.hpp"

namespace optempo {

/// The default strategy. Its methods take turns, with growing effort, until the record is settled
/// or the watch stops them. Effort is counted in nodes, so that one thread always does the same.
void search_anytime(Setting& setting, Crew& crew, std::uint64_t seed, Record& record);

}  // namespace optempo

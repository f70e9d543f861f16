#pragma once

#include <cstdint>

#include "search/optimize/crew.hpp"
#include "search/optimize/record.hpp"

namespace optempo {

/// The strategy for a network without cycles whose guides know its tasks. Such guides prune the
/// harder the lower the ceiling is, so it works from both sides: neighbourhood search lowers the
/// best cost, sweeps below low ceilings raise the bound, and a sweep below the best cost ends it.
/// Goes on until the record is settled or the watch stops it.
void squeeze(Crew& crew, std::uint64_t seed, Record& record);

}  // namespace optempo

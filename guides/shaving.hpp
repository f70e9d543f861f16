#pragma once

#include <cstdint>

#include "guides/heads_and_tails.hpp"

namespace optempo {

/// Narrows further than the rules alone do: it supposes that a task runs at one end of its window,
/// and cuts that end off if the tasks then cannot fit (Martin and Shmoys, 1996).
/// Gives up once `ends.work()` reaches `until`. Returns false if the tasks cannot fit at all.
bool shave(HeadsAndTails& ends, std::uint64_t until);

}  // namespace optempo

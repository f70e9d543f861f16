#include "search/store/state_key.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>

namespace optempo {

std::uint64_t StateKey::hash(const Word* state) const {
  std::array<Word, 16> chunk;
  std::uint64_t result = 0;
  for (std::size_t from = 0; from < mask_.size(); from += chunk.size()) {
    const std::size_t count = std::min(chunk.size(), mask_.size() - from);
    for (std::size_t i = 0; i < count; ++i) chunk[i] = state[from + i] & mask_[from + i];
    result = XXH3_64bits_withSeed(chunk.data(), count * sizeof(Word), result);
  }
  return result;
}

}  // namespace optempo

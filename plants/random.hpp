#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace optempo {

/// Seeded draws that are the same with every standard library. The standard fixes the output of
/// its engines, but not that of its distributions or of `shuffle`.
class PortableRandom {
 public:
  explicit PortableRandom(std::uint64_t seed) : engine_(seed) {}

  /// Both ends included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }

  std::size_t below(std::size_t count) { return engine_() % count; }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace optempo

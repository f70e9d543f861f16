#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace optempo {

/// Seeded choices. The standard distributions are not used, since they differ between libraries.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  /// Both ends are included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }
  std::size_t below(std::size_t count) { return engine_() % count; }
  bool percent(int chance) { return between(0, 99) < chance; }
  template <class T>
  T pick(const std::vector<T>& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace optempo

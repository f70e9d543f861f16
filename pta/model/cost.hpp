#pragma once

#include <compare>
#include <cstdint>
#include <limits>

namespace optempo {

/// Throws InputError.
[[noreturn]] void cost_overflow();

/// A whole amount of cost, or of cost per time unit. Arithmetic that overflows is an error.
class Cost {
 public:
  constexpr Cost() = default;
  constexpr explicit Cost(std::int64_t amount) : amount_(amount) {}

  /// Above every cost that arithmetic can reach. Only for comparing.
  static constexpr Cost infinite() { return Cost{std::numeric_limits<std::int64_t>::max()}; }

  constexpr std::int64_t amount() const { return amount_; }
  constexpr bool is_infinite() const { return *this == infinite(); }
  constexpr auto operator<=>(const Cost&) const = default;

  friend Cost operator+(Cost a, Cost b) {
    std::int64_t sum = 0;
    return checked(__builtin_add_overflow(a.amount_, b.amount_, &sum), sum);
  }
  friend Cost operator-(Cost a, Cost b) {
    std::int64_t difference = 0;
    return checked(__builtin_sub_overflow(a.amount_, b.amount_, &difference), difference);
  }
  friend Cost operator*(Cost a, std::int64_t times) {
    std::int64_t product = 0;
    return checked(__builtin_mul_overflow(a.amount_, times, &product), product);
  }
  Cost operator-() const { return Cost{} - *this; }
  Cost& operator+=(Cost other) { return *this = *this + other; }
  Cost& operator-=(Cost other) { return *this = *this - other; }

 private:
  static Cost checked(bool overflowed, const std::int64_t& amount) {
    if (overflowed || Cost{amount}.is_infinite()) [[unlikely]] {
      cost_overflow();
    }
    return Cost{amount};
  }

  std::int64_t amount_ = 0;
};

}  // namespace optempo

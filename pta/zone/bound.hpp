#pragma once

#include <compare>
#include <cstdint>

namespace optempo {

/// The largest clock value, in the network's whole units. Two bounds then add up within 32 bits.
inline constexpr std::int64_t kMaxClockValue = (std::int64_t{1} << 29) - 1;

/// Throws InputError.
[[noreturn]] void clock_overflow();

/// The right side of `x - y < c` or `x - y <= c`. A tighter bound compares as smaller.
class Bound {
 public:
  Bound() = default;

  static Bound make(std::int64_t value, bool strict) {
    if (value > kMaxClockValue || value < -kMaxClockValue) [[unlikely]] {
      clock_overflow();
    }
    return Bound{static_cast<std::int32_t>(value * 2 + (strict ? 0 : 1))};
  }
  static Bound at_most(std::int64_t value) { return make(value, false); }
  static Bound below(std::int64_t value) { return make(value, true); }
  static constexpr Bound zero() { return Bound{1}; }
  static constexpr Bound none() { return Bound{INT32_MAX}; }
  /// Tighter than every bound in a zone. Only for comparing.
  static constexpr Bound impossible() { return Bound{INT32_MIN}; }

  constexpr std::int64_t value() const { return raw_ >> 1; }
  constexpr bool is_strict() const { return (raw_ & 1) == 0; }
  constexpr bool is_none() const { return raw_ == INT32_MAX; }
  /// Twice the value, plus one if not strict.
  constexpr std::int32_t raw() const { return raw_; }
  constexpr auto operator<=>(const Bound&) const = default;

  /// The bound on `y - x` that holds exactly where this finite one on `x - y` fails.
  constexpr Bound negated() const { return Bound{1 - raw_}; }
  Bound shifted(std::int64_t by) const {
    return is_none() ? *this : make(value() + by, is_strict());
  }
  friend Bound operator+(Bound a, Bound b) {
    if (a.is_none() || b.is_none()) return none();
    return make(a.value() + b.value(), a.is_strict() || b.is_strict());
  }

 private:
  constexpr explicit Bound(std::int32_t raw) : raw_(raw) {}

  std::int32_t raw_;
};

}  // namespace optempo

#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pta/plan/fraction.hpp"

namespace optempo {

/// A time or a price as a user writes it: exact, with at most six decimal places.
class Decimal {
 public:
  static constexpr std::int64_t kOne = 1'000'000;
  /// Says, for messages, which numbers fit.
  static constexpr std::string_view kLimits = "at most 12 digits before the point and 6 after it";

  constexpr Decimal() = default;
  /// `whole` has at most 12 digits.
  constexpr explicit Decimal(std::int64_t whole) : millionths_(whole * kOne) {}
  /// Nothing if the number does not fit.
  static std::optional<Decimal> from(Fraction value);

  constexpr std::int64_t millionths() const { return millionths_; }
  constexpr bool is_whole() const { return millionths_ % kOne == 0; }
  Fraction exact() const { return {millionths_, kOne}; }
  std::string text() const { return exact().text(); }
  constexpr auto operator<=>(const Decimal&) const = default;

 private:
  std::int64_t millionths_ = 0;
};

/// The least power of ten that makes a set of decimals whole.
class Scale {
 public:
  void include(Decimal value) {
    while (value.millionths() % unit_ != 0) unit_ /= 10;
  }

  std::int64_t factor() const { return Decimal::kOne / unit_; }
  /// `value` must have been included.
  std::int64_t whole(Decimal value) const { return value.millionths() / unit_; }
  /// The same for a time. Throws InputError if no clock can count that far.
  std::int64_t ticks(Decimal time) const;

 private:
  std::int64_t unit_ = Decimal::kOne;
};

}  // namespace optempo

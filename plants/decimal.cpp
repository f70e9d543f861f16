#include "plants/decimal.hpp"

#include <fmt/format.h>

#include "pta/model/error.hpp"

namespace optempo {

std::optional<Decimal> Decimal::from(Fraction value) {
  constexpr std::int64_t kTooLarge = 1'000'000'000'000;
  const std::int64_t whole = value.numerator() / value.denominator();
  if (kOne % value.denominator() != 0 || whole >= kTooLarge || whole <= -kTooLarge) return {};
  Decimal result;
  result.millionths_ = value.numerator() * (kOne / value.denominator());
  return result;
}

std::int64_t Scale::ticks(Decimal time) const {
  constexpr std::int64_t kMaxTicks = 1'000'000'000;
  const std::int64_t count = whole(time);
  if (count <= kMaxTicks) return count;
  throw InputError{fmt::format(
      "the time {} is more than {} steps of {}; use an earlier origin or a coarser unit",
      time.text(), kMaxTicks, Fraction(1, factor()).text())};
}

}  // namespace optempo

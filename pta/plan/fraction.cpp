#include "pta/plan/fraction.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "pta/model/error.hpp"

namespace optempo {
namespace {

/// Holds any sum of two products of 64-bit parts, so only a result in lowest terms can overflow.
__extension__ using Wide = __int128;

/// With 19 digits before the point, this many after it still fit in `Wide` when read back.
constexpr int kMaxDecimals = 18;

Wide common_divisor(Wide a, Wide b) {
  while (b != 0) a = std::exchange(b, a % b);
  return a < 0 ? -a : a;
}

bool fits_64_bits(Wide value) { return value >= INT64_MIN && value <= INT64_MAX; }

struct Parts {
  std::int64_t numerator;
  std::int64_t denominator;
};

std::optional<Parts> lowest_terms(Wide numerator, Wide denominator) {
  if (denominator != 1) {
    const Wide divisor = common_divisor(numerator, denominator) * (denominator < 0 ? -1 : 1);
    numerator /= divisor;
    denominator /= divisor;
  }
  if (!fits_64_bits(numerator) || !fits_64_bits(denominator)) return {};
  return Parts{static_cast<std::int64_t>(numerator), static_cast<std::int64_t>(denominator)};
}

Parts checked_parts(Wide numerator, Wide denominator) {
  if (denominator == 0) throw InputError{"division by zero"};
  if (const std::optional<Parts> parts = lowest_terms(numerator, denominator)) return *parts;
  throw InputError{"overflow: an exact time or cost does not fit in 64 bits"};
}

Fraction ratio(Wide numerator, Wide denominator) {
  const Parts parts = checked_parts(numerator, denominator);
  return parts.denominator == 1 ? Fraction{parts.numerator}
                                : Fraction{parts.numerator, parts.denominator};
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return {};
  return value;
}

bool times_ten(Wide& value) { return !__builtin_mul_overflow(value, 10, &value); }

/// Reads digits with an optional point, and multiplies by ten to the `exponent`.
std::optional<Parts> parse_decimal(std::string_view text, std::int64_t exponent) {
  const bool negative = text.starts_with('-');
  std::string digits(text.substr(negative ? 1 : 0));
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<std::int64_t>(digits.size() - point);
  }
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos) return {};
  for (; !digits.empty() && digits.back() == '0'; ++exponent) digits.pop_back();
  if (digits.empty()) return Parts{0, 1};

  Wide numerator = 0;
  Wide denominator = 1;
  for (const char digit : digits) {
    if (!times_ten(numerator) || __builtin_add_overflow(numerator, digit - '0', &numerator)) {
      return {};
    }
  }
  for (std::int64_t i = 0; i < std::abs(exponent); ++i) {
    if (!times_ten(exponent > 0 ? numerator : denominator)) return {};
  }
  return lowest_terms(negative ? -numerator : numerator, denominator);
}

std::optional<Parts> parse_parts(std::string_view text) {
  const std::size_t mark = text.find_first_of("/eE");
  if (mark == std::string_view::npos) return parse_decimal(text, 0);
  std::string_view tail = text.substr(mark + 1);
  if (tail.starts_with('+')) tail.remove_prefix(1);
  const std::optional<std::int64_t> right = parse_whole(tail);
  if (!right) return {};
  if (text[mark] != '/') {
    if (*right < INT32_MIN || *right > INT32_MAX) return {};
    return parse_decimal(text.substr(0, mark), *right);
  }
  const std::optional<std::int64_t> left = parse_whole(text.substr(0, mark));
  if (!left || *right <= 0) return {};
  return lowest_terms(*left, *right);
}

}  // namespace

Fraction::Fraction(std::int64_t numerator, std::int64_t denominator) {
  const Parts parts = checked_parts(numerator, denominator);
  numerator_ = parts.numerator;
  denominator_ = parts.denominator;
}

std::optional<Fraction> Fraction::parse(std::string_view text) {
  const std::optional<Parts> parts = parse_parts(text);
  if (!parts) return {};
  return Fraction{parts->numerator, parts->denominator};
}

double Fraction::approximate() const {
  return static_cast<double>(numerator_) / static_cast<double>(denominator_);
}

std::string Fraction::text() const {
  if (denominator_ == 1) return std::to_string(numerator_);
  std::string decimals;
  Wide rest = numerator_ % denominator_ * (numerator_ < 0 ? -1 : 1);
  for (int i = 0; i < kMaxDecimals && rest != 0; ++i) {
    decimals += static_cast<char>('0' + rest * 10 / denominator_);
    rest = rest * 10 % denominator_;
  }
  if (rest != 0) return fmt::format("{}/{}", numerator_, denominator_);
  return fmt::format("{}{}.{}", numerator_ < 0 ? "-" : "", std::abs(numerator_ / denominator_),
                     decimals);
}

Fraction operator+(Fraction a, Fraction b) {
  return ratio(Wide{a.numerator_} * b.denominator_ + Wide{b.numerator_} * a.denominator_,
               Wide{a.denominator_} * b.denominator_);
}

Fraction operator-(Fraction a, Fraction b) {
  return ratio(Wide{a.numerator_} * b.denominator_ - Wide{b.numerator_} * a.denominator_,
               Wide{a.denominator_} * b.denominator_);
}

Fraction operator*(Fraction a, Fraction b) {
  return ratio(Wide{a.numerator_} * b.numerator_, Wide{a.denominator_} * b.denominator_);
}

Fraction operator/(Fraction a, Fraction b) {
  return ratio(Wide{a.numerator_} * b.denominator_, Wide{a.denominator_} * b.numerator_);
}

std::strong_ordering operator<=>(Fraction a, Fraction b) {
  return Wide{a.numerator_} * b.denominator_ <=> Wide{b.numerator_} * a.denominator_;
}

}  // namespace optempo

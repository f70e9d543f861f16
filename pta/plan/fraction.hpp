#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace optempo {

/// An exact rational number in lowest terms. Arithmetic that overflows throws InputError.
class Fraction {
 public:
  constexpr Fraction() = default;
  constexpr explicit Fraction(std::int64_t whole) : numerator_(whole) {}
  Fraction(std::int64_t numerator, std::int64_t denominator);

  /// Reads "12", "-1.25", "1e3" or "7/3".
  static std::optional<Fraction> parse(std::string_view text);

  std::int64_t numerator() const { return numerator_; }
  std::int64_t denominator() const { return denominator_; }
  double approximate() const;
  /// Exact: "12" or "1.25" if a decimal will do, else "7/3".
  std::string text() const;

  friend Fraction operator+(Fraction a, Fraction b);
  friend Fraction operator-(Fraction a, Fraction b);
  friend Fraction operator*(Fraction a, Fraction b);
  friend Fraction operator/(Fraction a, Fraction b);
  friend std::strong_ordering operator<=>(Fraction a, Fraction b);
  friend bool operator==(Fraction a, Fraction b) = default;

 private:
  std::int64_t numerator_ = 0;
  std::int64_t denominator_ = 1;
};

}  // namespace optempo

#include "pta/lang/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace optempo::lang {

bool same_shape(const Type& a, const Type& b) {
  if (&a == &b || (a.is_number() && b.is_number())) return true;
  if (a.kind != b.kind) return false;
  if (a.kind == Type::Kind::kArray) return a.range == b.range && same_shape(*a.element, *b.element);
  return std::ranges::equal(a.fields, b.fields, [](const Field& left, const Field& right) {
    return left.name == right.name && same_shape(*left.type, *right.type);
  });
}

bool holds_kind(const Type& type, Type::Kind kind) {
  if (type.kind == kind || (type.element && holds_kind(*type.element, kind))) return true;
  return std::ranges::any_of(type.fields,
                             [&](const Field& part) { return holds_kind(*part.type, kind); });
}

bool is_data(const Type& type) {
  return type.kind != Type::Kind::kVoid && !holds_kind(type, Type::Kind::kClock) &&
         !holds_kind(type, Type::Kind::kChannel);
}

std::string describe(const Type& type) {
  switch (type.kind) {
    case Type::Kind::kVoid:
      return "something without a value";
    case Type::Kind::kClock:
      return "a clock";
    case Type::Kind::kChannel:
      return "a channel";
    case Type::Kind::kArray:
      return fmt::format("an array with indices {} to {}", type.range.low, type.range.high);
    case Type::Kind::kStruct:
      return fmt::format("a struct with the field '{}'", type.fields.front().name);
    default:
      return "a number";
  }
}

std::size_t value_count(Range range) {
  if (range.high < range.low) return 0;
  const auto span = static_cast<std::size_t>(range.high) - static_cast<std::size_t>(range.low);
  return span == SIZE_MAX ? span : span + 1;
}

std::size_t capped_product(std::size_t a, std::size_t b) {
  std::size_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

}  // namespace optempo::lang

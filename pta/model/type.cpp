#include "pta/model/type.hpp"

namespace optempo {
namespace {

TypePtr share(Type type) { return std::make_shared<const Type>(std::move(type)); }

}  // namespace

TypePtr void_type() {
  static const TypePtr kType = share({.kind = Type::Kind::kVoid, .cells = 0});
  return kType;
}

TypePtr bool_type() {
  static const TypePtr kType = share({.kind = Type::Kind::kBool, .range = {0, 1}});
  return kType;
}

TypePtr clock_type() {
  static const TypePtr kType = share({.kind = Type::Kind::kClock});
  return kType;
}

TypePtr number_type() {
  static const TypePtr kType = int_type(kInt64Range);
  return kType;
}

TypePtr int_type(Range values) { return share({.kind = Type::Kind::kInt, .range = values}); }

TypePtr channel_type(bool urgent, bool broadcast) {
  return share({.kind = Type::Kind::kChannel, .urgent = urgent, .broadcast = broadcast});
}

TypePtr array_type(TypePtr element, Range indices) {
  const auto cells = element->cells * static_cast<std::size_t>(indices.high - indices.low + 1);
  return share({.kind = Type::Kind::kArray,
                .range = indices,
                .element = std::move(element),
                .cells = cells});
}

TypePtr array_type(TypePtr element, std::size_t length) {
  return array_type(std::move(element), Range{0, static_cast<std::int64_t>(length) - 1});
}

TypePtr struct_type(std::vector<Field> fields) {
  std::size_t cells = 0;
  for (Field& field : fields) {
    field.offset = cells;
    cells += field.type->cells;
  }
  return share({.kind = Type::Kind::kStruct, .fields = std::move(fields), .cells = cells});
}

}  // namespace optempo

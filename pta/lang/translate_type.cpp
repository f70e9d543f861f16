#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "pta/lang/limits.hpp"
#include "pta/lang/shapes.hpp"
#include "pta/lang/translator.hpp"

namespace optempo::lang {
namespace {

int type_nesting(const Type& type) {
  int inner = type.element ? type_nesting(*type.element) : 0;
  for (const Field& part : type.fields) inner = std::max(inner, type_nesting(*part.type));
  return inner + 1;
}

}  // namespace

DeclaredType Translator::type(const Node& node, const Scope& scope) { return type(node, scope, 0); }

DeclaredType Translator::type(const Node& node, const Scope& scope, std::int64_t qualifiers) {
  spend(1, node.place);
  if (node.kind == Node::Kind::kQualified)
    return type(node.part(0), scope, qualifiers | node.value);
  if (node.kind == Node::Kind::kArrayType) {
    DeclaredType array = type(node.part(0), scope, qualifiers);
    const Range bounds = indices(node.part(1), scope);
    check_size(capped_product(array.type->cells, value_count(bounds)), *array.type, node.place);
    array.type = array_type(array.type, bounds);
    return array;
  }

  DeclaredType result;
  if (node.kind == Node::Kind::kName) {
    const Symbol& symbol = lookup(node, scope);
    if (symbol.kind != Symbol::Kind::kType) {
      throw error(node.place, fmt::format("'{}' is not a type", node.name));
    }
    result = symbol.type;
  } else if (node.kind == Node::Kind::kStructType) {
    result.type = record_type(node, scope, qualifiers & Node::kConst);
  } else {
    result.type = basic_type(node, scope, qualifiers);
  }
  result.constant |= (qualifiers & Node::kConst) != 0;
  result.meta |= (qualifiers & Node::kMeta) != 0;
  if ((qualifiers & (Node::kUrgent | Node::kBroadcast)) != 0) {
    if (result.type->kind != Type::Kind::kChannel) {
      throw error(node.place, "only a channel can be urgent or broadcast");
    }
    result.type = channel_type(result.type->urgent || (qualifiers & Node::kUrgent) != 0,
                               result.type->broadcast || (qualifiers & Node::kBroadcast) != 0);
  }
  return result;
}

TypePtr Translator::basic_type(const Node& node, const Scope& scope, std::int64_t qualifiers) {
  if (node.name == "bool") return bool_type();
  if (node.name == "clock") return clock_type();
  if (node.name == "chan") return channel_type();
  if (node.name == "void") return void_type();
  if (node.parts.empty()) {
    return (qualifiers & Node::kConst) != 0 ? number_type() : int_type(kPlainIntRange);
  }
  const Range values = range(node, scope);
  if (values.high < values.low) {
    throw error(node.place, fmt::format("the range {} to {} is empty", values.low, values.high));
  }
  return int_type(values);
}

TypePtr Translator::record_type(const Node& node, const Scope& scope, std::int64_t qualifiers) {
  std::vector<Field> fields;
  std::unordered_set<std::string_view> names;
  std::size_t cells = 0;
  for (NodePtr part : node.parts) {
    if (!names.insert(part->name).second) {
      throw error(part->place, fmt::format("the field '{}' is declared twice", part->name));
    }
    fields.push_back({part->name, type(part->part(0), scope, qualifiers).type});
    cells += fields.back().type->cells;
    check_size(cells, *fields.back().type, part->place);
  }
  return struct_type(std::move(fields));
}

Range Translator::range(const Node& node, const Scope& scope) {
  if (node.kind == Node::Kind::kScalarType) {
    return {0, std::max<std::int64_t>(constant(node.part(0), scope), 0) - 1};
  }
  if (node.kind == Node::Kind::kBasicType && !node.parts.empty()) {
    return {constant(node.part(0), scope), constant(node.part(1), scope)};
  }
  const TypePtr values = type(node, scope).type;
  if (!values->is_number()) {
    throw error(node.place, "expected a range of integers, such as int[0,3]");
  }
  return values->range;
}

Range Translator::indices(const Node& size, const Scope& scope) {
  const Symbol* symbol = size.kind == Node::Kind::kName ? scope.find(size.name) : nullptr;
  const bool is_type = size.kind == Node::Kind::kBasicType ||
                       size.kind == Node::Kind::kScalarType ||
                       (symbol != nullptr && symbol->kind == Symbol::Kind::kType);
  const Range bounds =
      is_type ? range(size, scope) : Range{0, std::max<std::int64_t>(constant(size, scope), 0) - 1};
  if (bounds.high < bounds.low) throw error(size.place, "an array needs at least one element");
  if (bounds.high == INT64_MAX) throw error(size.place, "these indices are too large");
  return bounds;
}

void Translator::check_size(std::size_t cells, const Type& part, Place place) const {
  if (part.kind == Type::Kind::kVoid) throw error(place, "only a function can be void");
  if (cells > kMaxCells) {
    throw error(place, fmt::format("this array or struct is larger than the limit of {} elements",
                                   kMaxCells));
  }
  if (type_nesting(part) > kMaxTypeNesting) {
    throw error(place, fmt::format("arrays and structs are nested deeper than the limit of {}",
                                   kMaxTypeNesting));
  }
}

}  // namespace optempo::lang

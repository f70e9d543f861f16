#include "pta/lang/declarer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pta/lang/limits.hpp"
#include "pta/lang/shapes.hpp"

namespace optempo::lang {
namespace {

Storage storage_of(const DeclaredType& type) {
  if (type.constant) return Storage::kConstant;
  return type.meta ? Storage::kMeta : Storage::kState;
}

}  // namespace

void Declarer::declare(const Node& declaration, Scope& scope) {
  if (declaration.kind == Node::Kind::kFunction) {
    declare_function(declaration, scope, *this);
  } else if (declaration.kind == Node::Kind::kTypedef) {
    declare_typedef(declaration, scope);
    if (!owner_) network_.named_types[declaration.name] = scope.find(declaration.name)->type.type;
  } else {
    declare_variable(declaration, scope);
  }
}

void Declarer::declare_typedef(const Node& declaration, Scope& scope) {
  const DeclaredType type = translator_.type(declaration.part(0), scope);
  add_name(declaration, {.kind = Symbol::Kind::kType, .type = type}, scope);
}

void Declarer::declare_variable(const Node& declaration, Scope& scope) {
  const DeclaredType type = translator_.type(declaration.part(0), scope);
  if ((type.constant || type.meta) && !is_data(*type.type)) {
    throw translator_.error(declaration.place, "a clock or a channel cannot be const or meta");
  }
  if (type.constant && !declaration.parts[1]) {
    throw translator_.error(declaration.place,
                            fmt::format("the constant '{}' needs a value", declaration.name));
  }
  const ObjectId object = add_object(declaration, type.type, storage_of(type));
  const std::vector<Initial> values =
      initials(declaration, object, {&scope, "an initialiser", "an initialiser"});
  for (const Initial& initial : values) {
    if (type.constant && !translator_.effects().of(initial.value).is_constant()) {
      throw translator_.error(initial.value.place(),
                              "this must be a constant, but it depends on a variable");
    }
  }
  initialise(values);
  add_name(declaration, {.object = object}, scope);
}

void Declarer::declare_parameter(const Node& parameter, const DeclaredType& type,
                                 const Expr& argument, Scope& scope) {
  const ObjectId object = add_object(parameter, type.type, storage_of(type));
  const bool narrows = type.type->kind == Type::Kind::kBool;
  const Initial initial{network_.name_of(object),
                        narrows ? binary(Op::kNotEqual, argument, number(0)) : argument};
  initialise({&initial, 1});
  add_name(parameter, {.object = object}, scope);
}

ObjectId Declarer::add_object(const Node& declaration, const TypePtr& type, Storage storage) {
  if (type->kind == Type::Kind::kVoid) {
    throw translator_.error(declaration.place, "only a function can be void");
  }
  const std::size_t first = network_.cells.size();
  if (storage != Storage::kReference && first + type->cells > kMaxCells) {
    throw translator_.error(declaration.place,
                            fmt::format("the model has more than the limit of {} variables and "
                                        "array elements",
                                        kMaxCells));
  }
  const Expr name = network_.declare({declaration.name, type, storage, owner_});
  for (std::size_t i = first; i < network_.cells.size(); ++i) {
    Cell& cell = network_.cells[id_at<CellId>(i)];
    cell.initial = std::clamp<std::int64_t>(0, cell.range.low, cell.range.high);
    if (cell.initial != 0 && storage == Storage::kState &&
        declaration.kind == Node::Kind::kVariable && !declaration.parts[1]) {
      throw translator_.error(
          declaration.place,
          fmt::format("{} needs an initial value, since 0 is outside its range {} to {}",
                      network_.cell_name(id_at<CellId>(i)), cell.range.low, cell.range.high));
    }
  }
  return static_cast<ObjectId>(name.value());
}

void Declarer::add_name(const Node& declaration, Symbol symbol, Scope& scope) const {
  if (scope.add(declaration.name, std::move(symbol))) return;
  throw translator_.error(declaration.place,
                          fmt::format("'{}' is declared twice", declaration.name));
}

std::vector<Declarer::Initial> Declarer::initials(const Node& declaration, ObjectId object,
                                                  const Context& context) {
  std::vector<Initial> result;
  if (declaration.parts[1]) {
    collect(network_.name_of(object, declaration.place), declaration.part(1), context, result);
  }
  return result;
}

void Declarer::collect(const Expr& target, const Node& initialiser, const Context& context,
                       std::vector<Initial>& initials) {
  const Type& type = target.type();
  const Place place = initialiser.place;
  if (initialiser.kind != Node::Kind::kList) {
    const bool is_clock = type.kind == Type::Kind::kClock;
    if (!is_clock && !is_data(type)) {
      throw translator_.error(place,
                              fmt::format("{} cannot be initialised like this", describe(type)));
    }
    const Type& stored = is_clock ? *number_type() : type;
    initials.push_back({target, translator_.converted(stored, initialiser, context)});
    return;
  }
  if (!type.is_compound()) {
    throw translator_.error(place, fmt::format("{} takes one value, not a list", describe(type)));
  }
  const bool is_array = type.kind == Type::Kind::kArray;
  const std::size_t count = is_array ? value_count(type.range) : type.fields.size();
  if (initialiser.parts.size() != count) {
    throw translator_.error(place, fmt::format("this list has {} value(s), but {} are needed",
                                               initialiser.parts.size(), count));
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto index = type.range.low + static_cast<std::int64_t>(i);
    collect(is_array ? element(target, number(index), place) : field(target, i, place),
            initialiser.part(i), context, initials);
  }
}

void Declarer::initialise(std::span<const Initial> initials) {
  for (const Initial& initial : initials) {
    std::size_t next = index_of(*network_.fixed_cell(initial.target));
    for (const std::int64_t value : translator_.evaluate(initial.value)) {
      const auto id = id_at<CellId>(next++);
      Cell& cell = network_.cells[id];
      if (!cell.range.contains(value)) {
        throw translator_.error(
            initial.value.place(),
            fmt::format("the value {} is out of range for {} ({} to {})", value,
                        network_.cell_name(id), cell.range.low, cell.range.high));
      }
      cell.initial = value;
    }
  }
}

}  // namespace optempo::lang

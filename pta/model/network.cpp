#include "pta/model/network.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace optempo {
namespace {

Cell::Kind number_kind(Storage storage) {
  if (storage == Storage::kConstant) return Cell::Kind::kConstant;
  return storage == Storage::kLocal ? Cell::Kind::kLocal : Cell::Kind::kVariable;
}

void add_cells(Network& network, ObjectId object, const Type& type) {
  const auto next = id_at<CellId>(network.cells.size());
  switch (type.kind) {
    case Type::Kind::kArray:
      for (auto index = type.range.low; index <= type.range.high; ++index) {
        add_cells(network, object, *type.element);
      }
      break;
    case Type::Kind::kStruct:
      for (const Field& part : type.fields) add_cells(network, object, *part.type);
      break;
    case Type::Kind::kClock:
      network.cells.add({Cell::Kind::kClock, object,
                         static_cast<std::uint32_t>(network.clocks.add(next)),
                         Range{0, INT64_MAX}});
      break;
    case Type::Kind::kChannel:
      network.cells.add(
          {Cell::Kind::kChannel, object,
           static_cast<std::uint32_t>(network.channels.add({next, type.urgent, type.broadcast}))});
      break;
    default:
      network.cells.add({number_kind(network.objects[object].storage), object, 0, type.range});
  }
}

template <class Id, class Named>
std::optional<Id> find_named(const IdVector<Id, Named>& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Named::name);
  if (found == items.end()) return {};
  return id_at<Id>(found - items.begin());
}

}  // namespace

std::optional<LocationId> Process::find_location(std::string_view location) const {
  return find_named(locations, location);
}

Expr Network::declare(Object object, std::span<const std::int64_t> initial) {
  const std::size_t first = cells.size();
  object.first_cell = id_at<CellId>(first);
  const ObjectId id = objects.add(std::move(object));
  if (objects[id].storage == Storage::kReference) {
    cells.add({Cell::Kind::kLocal, id, 0, kInt64Range});
  } else {
    add_cells(*this, id, *objects[id].type);
  }
  assert(initial.empty() || first + initial.size() == cells.size());
  for (std::size_t i = 0; i < initial.size(); ++i) {
    cells[id_at<CellId>(first + i)].initial = initial[i];
  }
  return name_of(id);
}

Expr Network::name_of(ObjectId object, Place place) const {
  return {Op::kObject, objects[object].type, {}, static_cast<std::int64_t>(object), place};
}

std::optional<CellId> Network::fixed_cell(const Expr& expr) const {
  if (expr.op() == Op::kObject) {
    const Object& object = objects[static_cast<ObjectId>(expr.value())];
    if (object.storage == Storage::kReference) return {};
    return object.first_cell;
  }
  if (expr.op() != Op::kIndex && expr.op() != Op::kField) return {};
  const Type& whole = expr.operand(0).type();
  const std::optional<CellId> base = fixed_cell(expr.operand(0));
  if (!base) return {};
  if (expr.op() == Op::kField) {
    return id_at<CellId>(index_of(*base) + whole.fields[expr.value()].offset);
  }
  const Expr& index = expr.operand(1);
  if (!index.is_constant() || !whole.range.contains(index.value())) return {};
  return id_at<CellId>(index_of(*base) + (index.value() - whole.range.low) * whole.element->cells);
}

std::string Network::cell_name(CellId cell) const {
  const Object& object = objects[cells[cell].object];
  std::string name = object.owner ? processes[*object.owner].name + "." + object.name : object.name;
  if (object.storage == Storage::kReference) return name;
  std::size_t offset = index_of(cell) - index_of(object.first_cell);
  for (const Type* type = object.type.get(); type->is_compound();) {
    if (type->kind == Type::Kind::kArray) {
      const std::size_t stride = type->element->cells;
      name += fmt::format("[{}]", type->range.low + static_cast<std::int64_t>(offset / stride));
      offset %= stride;
      type = type->element.get();
    } else {
      const Field& part = *(std::ranges::upper_bound(type->fields, offset, {}, &Field::offset) - 1);
      name += "." + part.name;
      offset -= part.offset;
      type = part.type.get();
    }
  }
  return name;
}

std::optional<ProcessId> Network::find_process(std::string_view process) const {
  return find_named(processes, process);
}

}  // namespace optempo

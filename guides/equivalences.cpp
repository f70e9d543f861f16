#include "guides/equivalences.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace optempo {
namespace {

/// A list of numbers that is the same for processes that are built alike.
std::vector<std::int64_t> shape_of(ProcessId id, const CompiledNetwork& compiled) {
  const Network& network = compiled.network;
  const CompiledProcess& process = compiled.processes[id];
  std::vector<std::int64_t> shape{static_cast<std::int64_t>(process.locations.size()),
                                  static_cast<std::int64_t>(process.arcs)};
  for (std::size_t k = 0; k < process.arcs; ++k) {
    const Arc& arc = compiled.arcs[id_at<ArcId>(index_of(process.first_arc) + k)];
    shape.insert(shape.end(),
                 {static_cast<std::int64_t>(arc.source), static_cast<std::int64_t>(arc.target),
                  static_cast<std::int64_t>(arc.sync)});
  }
  for (const Object& object : network.objects) {
    if (object.owner != id || object.storage > Storage::kMeta) continue;
    for (std::size_t k = 0; k < object.type->cells; ++k) {
      const Cell& cell = network.cells[id_at<CellId>(index_of(object.first_cell) + k)];
      shape.insert(shape.end(),
                   {static_cast<std::int64_t>(cell.kind), cell.range.low, cell.range.high});
    }
  }
  return shape;
}

}  // namespace

void add_dominance(const guide_file::Dominance& guide, GuideContext& context, Guidance& guidance) {
  const CompiledNetwork& compiled = context.compiled();
  for (const bool more : {true, false}) {
    for (const std::string& name : more ? guide.more_is_no_worse : guide.less_is_no_worse) {
      for (const CellId cell : context.cells(name)) {
        if (compiled.network.cells[cell].kind == Cell::Kind::kVariable) {
          guidance.key.rank(compiled.layout.of(cell), more);
          continue;
        }
        Leeway& leeway =
            guidance.leeway[compiled.program.clock_at(static_cast<std::int64_t>(cell))];
        if (more) {
          leeway.more = true;
        } else {
          leeway.less_beyond = Bound::none();
        }
      }
    }
  }
  guidance.covers_simulate = false;
}

void add_symmetry(const guide_file::Symmetry& guide, GuideContext& context, Guidance& guidance) {
  if (guide.processes.empty()) return;
  const std::vector<std::int64_t> shape =
      shape_of(context.process(guide.processes[0]), context.compiled());
  guidance.symmetric_groups.emplace_back();
  for (const std::string& name : guide.processes) {
    const ProcessId id = context.process(name);
    if (shape_of(id, context.compiled()) != shape) {
      context.fail(fmt::format("{} and {} differ in their locations, edges or declarations",
                               guide.processes[0], name));
    }
    for (const std::vector<ProcessId>& group : guidance.symmetric_groups) {
      if (std::ranges::count(group, id) > 0) context.fail(fmt::format("{} is listed twice", name));
    }
    guidance.symmetric_groups.back().push_back(id);
  }
}

}  // namespace optempo

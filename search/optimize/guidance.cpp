#include "search/optimize/guidance.hpp"

namespace optempo {

Guidance::Guidance(const CompiledNetwork& compiled)
    : leeway(compiled.clocks.leeway(false)), key(compiled.layout) {
  // These travel with a state, but do not tell it from another.
  const Network& network = compiled.network;
  for (const std::optional<CellId>& cell : {network.remaining, network.heur}) {
    if (cell && network.objects[network.cells[*cell].object].storage == Storage::kMeta) {
      key.ignore(compiled.layout.of(*cell));
    }
  }
}

}  // namespace optempo

#include "search/optimize/known_paths.hpp"

namespace optempo {

void KnownPaths::add(const std::shared_ptr<const Path>& path) {
  for (std::size_t position = 0; position < path->nodes().size(); ++position) {
    by_hash_.emplace(path->nodes()[position]->hash, Ending{0, path, position});
  }
}

// If the node has a stand-in for every valuation of the known one, dearer by at most some excess,
// then the known path's remaining steps give a plan that is dearer by at most as much.
std::optional<KnownPaths::Completion> KnownPaths::complete(const Node& node, Cost ceiling,
                                                           Covering& covering) const {
  std::optional<Completion> best;
  const auto [first, last] = by_hash_.equal_range(node.hash);
  for (auto entry = first; entry != last; ++entry) {
    const Ending& ending = entry->second;
    const Node& known = *ending.known->nodes()[ending.position];
    if (!key_.same(node.words(), known.words())) continue;
    const Cost limit = ceiling.is_infinite() ? ceiling : ceiling - ending.known->cost() - Cost{1};
    if (node.paid - known.paid > limit) continue;
    if (const std::optional<Cost> excess = covering.excess(node.zone(), known.zone(), limit)) {
      ceiling = ending.known->cost() + *excess;
      best = {ceiling, ending};
    }
  }
  return best;
}

}  // namespace optempo

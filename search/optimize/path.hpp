#pragma once

#include <memory>
#include <vector>

#include "search/store/node.hpp"

namespace optempo {

class Path;

/// How a node leads to the goal: it is there already, or it goes on like a node of a known path.
struct Ending {
  /// The position in CompiledNetwork::goals.
  std::size_t goal = 0;
  std::shared_ptr<const Path> known;
  /// The position in `known` after which the steps are taken over.
  std::size_t position = 0;
};

/// Steps without times, with the network's own processes in them.
struct Route {
  std::vector<std::vector<ArcId>> steps;
  std::size_t goal = 0;
};

/// A way to the goal. It owns copies of its nodes, and so outlives the search that found it.
class Path {
 public:
  Path(const Node& last, Ending ending, Cost cost);

  /// Some timing of it costs no more.
  Cost cost() const { return cost_; }
  /// From the root, up to where the ending takes over.
  const std::vector<const Node*>& nodes() const { return nodes_; }
  Route route(const CompiledNetwork& compiled) const;

 private:
  Arena arena_;
  std::vector<const Node*> nodes_;
  Ending ending_;
  Cost cost_;
};

}  // namespace optempo

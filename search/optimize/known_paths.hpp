#pragma once

#include <memory>
#include <optional>
#include <unordered_map>

#include "pta/zone/covering.hpp"
#include "search/optimize/path.hpp"
#include "search/store/state_key.hpp"

namespace optempo {

/// The best paths of sub-networks that are solved. A search that comes upon one of their states
/// can stop there, and take over the rest.
class KnownPaths {
 public:
  struct Completion {
    Cost cost;
    Ending ending;
  };

  explicit KnownPaths(const StateKey& key) : key_(key) {}

  /// Its nodes must have their states.
  void add(const std::shared_ptr<const Path>& path);
  bool passes(const Node& node) const { return by_hash_.contains(node.hash); }
  /// The cheapest known way on from the node, if that gives a plan below `ceiling`.
  std::optional<Completion> complete(const Node& node, Cost ceiling, Covering& covering) const;

 private:
  const StateKey& key_;
  std::unordered_multimap<std::uint64_t, Ending> by_hash_;
};

}  // namespace optempo

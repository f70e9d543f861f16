#pragma once

#include <cstdint>
#include <unordered_map>

#include "pta/zone/covering.hpp"
#include "search/store/node.hpp"
#include "search/store/state_key.hpp"

namespace optempo {

/// States that the searches of solved sub-networks went through. None of them led to a plan below
/// that search's floor, which bounds what is left to pay from it in any other search too (Koenig
/// and Likhachev, 2005). So a hard stretch is searched once, and not for every sub-network.
class Precedents {
 public:
  explicit Precedents(const StateKey& key) : key_(key) {}

  /// No plan through the node cost less than `floor`.
  void add(const Node& node, Cost floor);
  /// Whether a precedent shows that no plan through the node is below `ceiling`.
  bool rules_out(const Node& node, Cost ceiling, Covering& covering) const;

  std::size_t reserved_bytes() const { return arena_.reserved_bytes(); }
  void clear();

 private:
  const StateKey& key_;
  Arena arena_;
  /// The newest of each chain. A node's `floor` is that of its search.
  std::unordered_map<std::uint64_t, Node*> by_hash_;
};

}  // namespace optempo

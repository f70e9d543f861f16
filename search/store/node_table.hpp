#pragma once

#include <cstdint>
#include <vector>

#include "pta/zone/covering.hpp"
#include "search/store/node.hpp"
#include "search/store/state_key.hpp"

namespace optempo {

/// The nodes that no other one covers, chained by key. It does not own them.
class NodeTable {
 public:
  explicit NodeTable(const StateKey& key) : key_(&key) { clear(0); }

  void clear(std::size_t expected_keys);

  /// Stores the node unless a stored one covers it, and marks and removes those that it covers.
  /// With `home`, what is stored is a copy made there. Returns what was stored, or null.
  Node* insert(Node& node, Covering& covering, Arena* home);

  void prefetch(const Node& node) const { __builtin_prefetch(&chains_[node.hash & mask_]); }
  std::size_t reserved_bytes() const { return chains_.capacity() * sizeof(Chain); }

 private:
  struct Chain {
    std::uint64_t hash;
    Node* first;
  };

  Chain& find(const Node& node);
  void grow();

  const StateKey* key_;
  std::vector<Chain> chains_;
  std::size_t mask_ = 0;
  std::size_t keys_ = 0;
};

}  // namespace optempo

#include "search/optimize/precedents.hpp"

namespace optempo {

void Precedents::add(const Node& node, Cost floor) {
  Node* copy = node.copy(arena_);
  copy->floor = floor;
  copy->next = std::exchange(by_hash_[node.hash], copy);
}

bool Precedents::rules_out(const Node& node, Cost ceiling, Covering& covering) const {
  const auto chain = by_hash_.find(node.hash);
  if (chain == by_hash_.end() || ceiling.is_infinite()) return false;
  for (const Node* known = chain->second; known != nullptr; known = known->next) {
    const Cost limit = known->floor - ceiling;
    if (known->paid - node.paid <= limit && key_.same(known->words(), node.words()) &&
        key_.is_no_worse(known->words(), node.words()) &&
        covering.excess(known->zone(), node.zone(), limit)) {
      return true;
    }
  }
  return false;
}

void Precedents::clear() {
  by_hash_ = {};
  arena_ = {};
}

}  // namespace optempo

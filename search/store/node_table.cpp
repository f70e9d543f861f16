#include "search/store/node_table.hpp"

#include <bit>

namespace optempo {

void NodeTable::clear(std::size_t expected_keys) {
  chains_.assign(std::bit_ceil(2 * expected_keys + 4), Chain{});
  mask_ = chains_.size() - 1;
  keys_ = 0;
}

NodeTable::Chain& NodeTable::find(const Node& node) {
  for (std::size_t at = node.hash & mask_;; at = (at + 1) & mask_) {
    Chain& chain = chains_[at];
    if (chain.first == nullptr) return chain;
    if (chain.hash == node.hash && key_->same(chain.first->words(), node.words())) return chain;
  }
}

void NodeTable::grow() {
  const std::vector<Chain> old = std::exchange(chains_, std::vector<Chain>(2 * chains_.size()));
  mask_ = chains_.size() - 1;
  for (const Chain& chain : old) {
    if (chain.first == nullptr) continue;
    std::size_t at = chain.hash & mask_;
    while (chains_[at].first != nullptr) at = (at + 1) & mask_;
    chains_[at] = chain;
  }
}

// A chain is in ascending order of least cost. A cover is never dearer than what it covers, so
// only the front of the chain can cover the node, and only the back can be covered by it.
Node* NodeTable::insert(Node& node, Covering& covering, Arena* home) {
  const auto covers = [&](const Node& a, const Node& b) {
    return key_->is_no_worse(a.words(), b.words()) && covering.covers(a.zone(), b.zone());
  };
  Chain& chain = find(node);
  const bool is_new_key = chain.first == nullptr;
  Node** position = &chain.first;
  for (Node* old = chain.first; old != nullptr && old->paid <= node.paid; old = old->next) {
    if (covers(*old, node)) return nullptr;
    if (old->paid < node.paid) position = &old->next;
  }
  Node* stored = home != nullptr ? node.copy(*home) : &node;
  stored->next = *position;
  *position = stored;
  for (Node** link = &stored->next; *link != nullptr;) {
    if (covers(*stored, **link)) {
      (*link)->is_covered = true;
      *link = (*link)->next;
    } else {
      link = &(*link)->next;
    }
  }
  chain.hash = node.hash;
  if (is_new_key && 2 * ++keys_ > chains_.size()) grow();
  return stored;
}

}  // namespace optempo

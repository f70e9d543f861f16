#include "pta/lang/syntax.hpp"

#include <algorithm>

namespace optempo::lang {

NodePtr NodeStore::add(const NodeDraft& draft) {
  static const std::string kNoName;
  std::pmr::polymorphic_allocator<> allocator(memory_.get());
  const std::size_t count = draft.parts.size();
  const std::span parts(count == 0 ? nullptr : allocator.allocate_object<NodePtr>(count), count);
  std::ranges::uninitialized_copy(draft.parts, parts);
  int height = 1;
  for (const NodePtr part : parts) {
    if (part != nullptr) height = std::max(height, part->height + 1);
  }
  const std::string& name = draft.name.empty() ? kNoName : *names_.insert(draft.name).first;
  return allocator.new_object<Node>(
      Node{draft.kind, draft.op, height, draft.place, draft.value, parts, name});
}

bool same_tree(const Node& a, const Node& b) {
  const auto same_part = [](NodePtr left, NodePtr right) {
    return left && right ? same_tree(*left, *right) : left == right;
  };
  return a.kind == b.kind && a.op == b.op && a.value == b.value && a.name == b.name &&
         std::ranges::equal(a.parts, b.parts, same_part);
}

}  // namespace optempo::lang

#include "pta/lang/syntax.hpp"

#include <algorithm>

namespace optempo::lang {

bool same_tree(const Node& a, const Node& b) {
  const auto same_part = [](const NodePtr& left, const NodePtr& right) {
    return left && right ? same_tree(*left, *right) : left == right;
  };
  return a.kind == b.kind && a.op == b.op && a.value == b.value && a.name == b.name &&
         std::ranges::equal(a.parts, b.parts, same_part);
}

}  // namespace optempo::lang

#include "pta/lang/scope.hpp"

#include <algorithm>

namespace optempo::lang {

void Scope::bind(const std::string& name, std::int64_t value) {
  symbols_[name] = {.kind = Symbol::Kind::kAlias, .alias = number(value)};
}

const Symbol* Scope::find(const std::string& name) const {
  for (const Scope* scope = this; scope != nullptr; scope = scope->outer_) {
    const auto found = scope->symbols_.find(name);
    if (found != scope->symbols_.end()) return &found->second;
  }
  return nullptr;
}

std::vector<std::string> Scope::names() const {
  std::vector<std::string> names;
  for (const Scope* scope = this; scope != nullptr; scope = scope->outer_) {
    for (const auto& entry : scope->symbols_) names.push_back(entry.first);
  }
  std::ranges::sort(names);
  return names;
}

const Scope& predeclared_scope() {
  static const Scope kScope = [] {
    Scope scope;
    const auto add = [&](const std::string& type, const std::string& prefix, Range range) {
      scope.add(type, {.kind = Symbol::Kind::kType, .type = {int_type(range)}});
      if (range.low != 0) scope.bind(prefix + "_MIN", range.low);
      scope.bind(prefix + "_MAX", range.high);
    };
    add("int8_t", "INT8", {INT8_MIN, INT8_MAX});
    add("uint8_t", "UINT8", {0, UINT8_MAX});
    add("int16_t", "INT16", {INT16_MIN, INT16_MAX});
    add("uint16_t", "UINT16", {0, UINT16_MAX});
    add("int32_t", "INT32", kInt32Range);
    return scope;
  }();
  return kScope;
}

}  // namespace optempo::lang

#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "pta/model/network.hpp"

namespace optempo::lang {

/// A type with the `const` or `meta` written before it.
struct DeclaredType {
  TypePtr type;
  bool constant = false;
  bool meta = false;
};

/// What a name stands for.
struct Symbol {
  enum class Kind : std::uint8_t {
    kObject,
    kAlias,  ///< a bound value of `select` or a quantifier, or a template's reference parameter
    kType,
    kFunction,
    kUnfinishedFunction,  ///< the one whose body is being read
    kCost,                ///< CORA's cost, which can only be paid
  };

  Kind kind = Kind::kObject;
  ObjectId object{};
  FunctionId function{};
  Expr alias;
  DeclaredType type;
  bool read_only = false;
};

class Scope {
 public:
  explicit Scope(const Scope* outer = nullptr) : outer_(outer) {}

  /// False if this very scope has the name already.
  bool add(const std::string& name, Symbol symbol) {
    return symbols_.emplace(name, std::move(symbol)).second;
  }
  /// Binds the name to a constant, in place of any earlier binding.
  void bind(const std::string& name, std::int64_t value);

  /// Looks outwards. Null if no scope has the name.
  const Symbol* find(const std::string& name) const;
  /// Every visible name, sorted.
  std::vector<std::string> names() const;

 private:
  const Scope* outer_;
  std::unordered_map<std::string, Symbol> symbols_;
};

/// `int8_t`, `INT8_MAX` and their kin. It lies outside the global scope, so a model may redeclare
/// them.
const Scope& predeclared_scope();

}  // namespace optempo::lang

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pta/lang/translator.hpp"

namespace optempo::lang {

/// Adds the objects and functions that declarations make to the network, and their names to a
/// scope. There is one for the globals and one for each process.
class Declarer {
 public:
  /// One value of an initialiser, and the part of the variable that gets it.
  struct Initial {
    Expr target;
    Expr value;
  };

  Declarer(Network& network, Translator& translator, std::optional<ProcessId> owner)
      : network_(network), translator_(translator), owner_(owner) {}

  /// A variable, a typedef or a function, outside any function.
  void declare(const Node& declaration, Scope& scope);
  void declare_typedef(const Node& declaration, Scope& scope);
  /// Makes a template's value parameter, a constant or a variable that starts at `argument`.
  void declare_parameter(const Node& parameter, const DeclaredType& type, const Expr& argument,
                         Scope& scope);

  /// Makes the object with each cell at 0, or as near to it as its range allows.
  ObjectId add_object(const Node& declaration, const TypePtr& type, Storage storage);
  void add_name(const Node& declaration, Symbol symbol, Scope& scope) const;
  /// Takes the initialiser of a kVariable apart.
  std::vector<Initial> initials(const Node& declaration, ObjectId object, const Context& context);
  /// Evaluates the values now and makes them the cells' initial ones.
  void initialise(std::span<const Initial> initials);

  Network& network() const { return network_; }
  Translator& translator() const { return translator_; }
  std::optional<ProcessId> owner() const { return owner_; }

 private:
  void declare_variable(const Node& declaration, Scope& scope);
  void collect(const Expr& target, const Node& initialiser, const Context& context,
               std::vector<Initial>& initials);

  Network& network_;
  Translator& translator_;
  std::optional<ProcessId> owner_;
};

/// Checks a kFunction and adds it to the network and the scope.
void declare_function(const Node& declaration, Scope& scope, Declarer& declarer);

}  // namespace optempo::lang

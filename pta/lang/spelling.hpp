#pragma once

#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "pta/model/network.hpp"

namespace optempo::lang {

/// What a piece of a network mentions.
struct Mentions {
  std::set<ObjectId> objects;
  std::set<FunctionId> functions;
  /// The locals that a kDeclare or a kForEach introduces.
  std::set<ObjectId> declared;
  bool tests_locations = false;
  bool has_price = false;

  void add(const Expr& expr);
  void add(const Statement& statement);
  void add(const Edge& edge);
  void add(const Process& process);
};

using TakenNames = std::unordered_set<std::string>;

/// An identifier like `wish` that is not yet taken, and now is.
std::string fresh_name(const std::string& wish, TakenNames& taken);

/// The identifiers in a written model. Each thing keeps its name unless that is no identifier, or
/// would hide something that is needed where it is visible.
struct Spelling {
  /// `reserved` are names that nothing may have. Throws InputError if a process looks inside
  /// another, which the language cannot say.
  Spelling(const Network& network, const TakenNames& reserved);

  IdVector<ObjectId, std::string> objects;
  IdVector<FunctionId, std::string> functions;
  IdVector<ProcessId, std::string> processes;
  IdVector<ProcessId, IdVector<LocationId, std::string>> locations;

  /// The names of the mentioned objects and functions, as far as they have been chosen.
  TakenNames names_in(const Mentions& mentions) const;
};

/// The objects and functions that are declared at the top of the file, or of one process.
struct Declared {
  std::vector<ObjectId> objects;
  std::vector<FunctionId> functions;
};

/// One for each process, then one for the globals. The scale constants are left out, since the
/// network's own fields say what they are.
std::vector<Declared> declared_by_owner(const Network& network);

}  // namespace optempo::lang

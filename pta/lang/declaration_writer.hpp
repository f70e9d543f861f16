#pragma once

#include <map>
#include <span>
#include <string>

#include "pta/lang/expression_writer.hpp"

namespace optempo::lang {

/// Writes variables and functions, and collects the typedefs that they need.
class DeclarationWriter {
 public:
  DeclarationWriter(const Network& network, const Spelling& spelling,
                    ExpressionWriter& expressions);

  /// Whole lines. `meta` says whether a meta variable is written as one.
  std::string variable(ObjectId id, int indent, bool meta = true);
  std::string function(FunctionId id, int indent);
  /// The network's named types and those needed so far. They must precede everything else.
  const std::string& typedefs() const { return typedefs_; }

 private:
  /// `int[0,3] name[2]`
  std::string declarator(const Type& type, const std::string& name, bool constant = false);
  /// A type as it can stand before a name: for an array or a struct, the name of a typedef.
  std::string type_name(const Type& type, bool constant);
  /// The name of the typedef for `pattern`, a declarator with a slot for that name.
  const std::string& define(const std::string& pattern, const std::string& wish);
  std::string initialiser(const Type& type, std::size_t first_cell, int indent) const;

  std::string statement(const Statement& statement, int indent);
  /// The lines inside a pair of braces.
  std::string lines(std::span<const Statement> statements, int indent);
  std::string braced(const Statement& statement, int indent);

  const Network& network_;
  const Spelling& spelling_;
  ExpressionWriter& expressions_;
  /// Every identifier in the model, which a typedef must avoid to be visible everywhere.
  TakenNames taken_;
  /// The network's names for its struct types.
  std::map<const Type*, std::string> wishes_;
  /// From a type's text to its typedef's name.
  std::map<std::string, std::string> defined_;
  std::string typedefs_;
};

}  // namespace optempo::lang

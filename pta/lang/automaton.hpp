#pragma once

#include "pta/lang/translator.hpp"

namespace optempo::lang {

/// Translates the locations and edges of templates, and keeps count of them for the limits.
class AutomatonBuilder {
 public:
  AutomatonBuilder(const Sources& sources, Translator& translator)
      : sources_(sources), translator_(translator) {}

  /// `scope` has the process's parameters and declarations.
  void build(const TemplateSyntax& syntax, const Scope& scope, Process& process);

 private:
  Location location(const LocationSyntax& syntax, const Scope& scope);
  /// Takes `term` out of the invariant if it gives a rate that the engine supports.
  bool take_rate(const Node& term, const Context& context, Location& location);
  /// Adds a copy of `edge` for each value of the `select` bindings that it has not chosen yet.
  void add_edges(const EdgeSyntax& syntax, Edge& edge, const Scope& scope, std::size_t copies,
                 Process& process);
  void add_labels(const EdgeSyntax& syntax, const Scope& scope, Edge& edge);

  const Sources& sources_;
  Translator& translator_;
  std::size_t locations_ = 0;
  std::size_t edges_ = 0;
};

}  // namespace optempo::lang

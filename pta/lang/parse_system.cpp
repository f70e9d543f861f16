#include <fmt/format.h>

#include <unordered_map>

#include "pta/lang/parse.hpp"

namespace optempo::lang {
namespace {

void parse_states(Cursor& in, std::vector<LocationSyntax>& locations) {
  do {
    LocationSyntax& location = locations.emplace_back();
    location.key = location.name = in.word("a location");
    if (!in.accept("{")) continue;
    if (!in.at("}") && !in.at(";")) location.invariant = parse_condition(in);
    if (in.at(";")) throw in.unsupported("exponential rates (probabilities)");
    in.expect("}");
  } while (in.accept(","));
  in.expect(";");
}

/// The `commit` and `urgent` lists.
void parse_location_kinds(Cursor& in, std::vector<LocationSyntax>& locations) {
  std::unordered_map<std::string_view, LocationSyntax*> by_name;
  while (in.at("commit") || in.at("urgent") || in.at("branchpoint")) {
    if (in.at("branchpoint")) throw in.unsupported("branchpoints (probabilities)");
    if (by_name.empty()) {
      for (LocationSyntax& location : locations) by_name[location.name.text] = &location;
    }
    const bool committed = in.take().text == "commit";
    do {
      const Name name = in.word("a location");
      const auto found = by_name.find(name.text);
      if (found == by_name.end()) {
        std::vector<std::string> known;
        for (const LocationSyntax& location : locations) known.push_back(location.name.text);
        throw in.error(name.place, fmt::format("unknown location '{}'{}", name.text,
                                               suggestion(name.text, known)));
      }
      Location::Kind& kind = found->second->kind;
      kind = std::max(kind, committed ? Location::Kind::kCommitted : Location::Kind::kUrgent);
    } while (in.accept(","));
    in.expect(";");
  }
}

void parse_labels(Cursor& in, EdgeSyntax& edge) {
  in.expect("{");
  while (!in.accept("}")) {
    if (edge.select.empty() && in.accept("select")) {
      edge.select = parse_select(in);
    } else if (!edge.guard && in.accept("guard")) {
      edge.guard = parse_condition(in);
    } else if (!edge.channel && in.accept("sync")) {
      parse_sync(in, edge);
    } else if (!edge.update && in.accept("assign")) {
      edge.update = parse_update(in);
    } else if (in.at("probability")) {
      throw in.unsupported("probabilities");
    } else {
      throw in.expected("'select', 'guard', 'sync' or 'assign' (once each), or '}'");
    }
    in.expect(";");
  }
}

void parse_transitions(Cursor& in, std::vector<EdgeSyntax>& edges) {
  do {
    EdgeSyntax edge;
    // `-> target` has the source of the edge before it.
    const bool shorthand = in.at("->") && !edges.empty();
    edge.source = shorthand ? Name{edges.back().source.text, in.place()} : in.word("a location");
    if (in.at("-") && in.at("u", 1)) throw in.unsupported("uncontrollable edges (timed games)");
    in.expect("->");
    edge.target = in.word("a location");
    parse_labels(in, edge);
    edges.push_back(std::move(edge));
  } while (in.accept(","));
  in.expect(";");
}

TemplateSyntax parse_process(Cursor& in) {
  TemplateSyntax process{.name = in.name("a name for the process")};
  if (in.accept("(")) {
    process.parameters = parse_parameters(in);
    in.expect(")");
  } else if (in.at("{")) {
    in.saw_version3();
  }
  in.expect("{");
  while (!in.accept("state")) {
    if (in.at_end() || in.at("init")) throw in.expected("'state'");
    parse_declaration(in, process.declarations);
  }
  parse_states(in, process.locations);
  parse_location_kinds(in, process.locations);
  in.expect("init");
  process.initial = in.word("a location");
  in.expect(";");
  if (in.accept("trans")) parse_transitions(in, process.edges);
  in.expect("}");
  return process;
}

InstanceSyntax parse_instance(Cursor& in) {
  InstanceSyntax instance{.name = in.name("a declaration")};
  if (in.accept("(")) {
    instance.parameters = parse_parameters(in);
    in.expect(")");
  }
  if (!in.accept(":=")) in.expect("=");
  instance.base = in.name("a template");
  in.expect("(");
  if (!in.at(")")) {
    do {
      instance.arguments.push_back(parse_expression(in));
    } while (in.accept(","));
  }
  in.expect(")");
  in.expect(";");
  return instance;
}

void parse_system_line(Cursor& in, Document& document) {
  if (!document.system.empty()) throw in.error(in.place(), "there is already a system line");
  in.take();
  do {
    document.system.push_back(in.name("a process"));
  } while (in.accept(","));
  if (in.at("<")) throw in.unsupported("priorities");
  in.expect(";");
}

void parse_after_update(Cursor& in, Document& document) {
  if (document.after_update) throw in.error(in.place(), "there is already an after_update");
  in.take();
  in.expect("{");
  if (!in.at("}")) document.after_update = parse_update(in);
  in.accept(";");
  in.expect("}");
}

/// `gantt` and `progress` steer only UPPAAL's charts and memory use. Neither has inner braces.
void skip_display_block(Cursor& in) {
  in.take();
  in.expect("{");
  while (!in.at_end() && !in.at("{") && !in.at("}")) in.take();
  in.expect("}");
}

}  // namespace

void parse_top_level(Cursor& in, Document& document) {
  while (!in.at_end()) {
    const bool block = in.at("{", 1);
    if (in.accept("process")) {
      document.templates.push_back(parse_process(in));
    } else if (in.at("system")) {
      parse_system_line(in, document);
    } else if (block && in.at("after_update")) {
      parse_after_update(in, document);
    } else if (block && in.at("before_update")) {
      throw in.unsupported("before_update blocks");
    } else if (block && (in.at("gantt") || in.at("progress"))) {
      skip_display_block(in);
    } else if (in.at_word() && (in.at("=", 1) || in.at(":=", 1) || in.at("(", 1))) {
      document.instances.push_back(parse_instance(in));
    } else {
      parse_declaration(in, document.declarations);
    }
  }
}

Precedence precedence_in_header(std::string_view text) {
  constexpr std::size_t kHeaderBytes = 400;
  const std::string_view header = text.substr(0, kHeaderBytes);
  const std::size_t product = header.find("UPPAAL ", header.find("generated from"));
  if (product == std::string_view::npos) return Precedence::kUnknown;
  const std::string_view version = header.substr(header.find(' ', product) + 1);
  if (version.starts_with("3.") || version.starts_with("4.0")) return Precedence::kOld;
  const bool current = version.starts_with("4.") || version.starts_with("5.");
  return current ? Precedence::kCurrent : Precedence::kUnknown;
}

}  // namespace optempo::lang

#include "pta/lang/write.hpp"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "pta/lang/expression_writer.hpp"
#include "pta/lang/model_text.hpp"

namespace optempo {
namespace {

using lang::ModelText;

std::string xta_states_of_kind(const ModelText::Automaton& automaton, Location::Kind kind,
                               std::string_view keyword) {
  std::vector<std::string_view> names;
  for (const ModelText::State& state : automaton.states) {
    if (state.kind == kind) names.push_back(state.name);
  }
  return names.empty() ? "" : fmt::format("  {} {};\n", keyword, fmt::join(names, ", "));
}

std::string xta_transition(const ModelText::Automaton& automaton,
                           const ModelText::Transition& transition) {
  constexpr std::size_t kLineWidth = 94;
  std::vector<std::string> labels;
  const auto add = [&](std::string_view keyword, const std::string& text) {
    if (!text.empty()) labels.push_back(fmt::format("{} {};", keyword, text));
  };
  add("select", transition.select);
  add("guard", transition.guard);
  add("sync", transition.sync);
  add("assign", transition.update);
  const std::string arrow = fmt::format("{} -> {}", automaton.states[transition.source].name,
                                        automaton.states[transition.target].name);
  if (labels.empty()) return arrow + " {}";
  std::string line = fmt::format("{} {{ {} }}", arrow, fmt::join(labels, " "));
  if (line.size() <= kLineWidth) return line;
  return fmt::format("{} {{\n      {}\n    }}", arrow, fmt::join(labels, "\n      "));
}

std::string xta_process(const ModelText::Automaton& automaton) {
  std::vector<std::string> states;
  for (const ModelText::State& state : automaton.states) {
    states.push_back(state.invariant.empty()
                         ? state.name
                         : fmt::format("{} {{ {} }}", state.name, state.invariant));
  }
  std::vector<std::string> transitions;
  for (const ModelText::Transition& transition : automaton.transitions) {
    transitions.push_back(xta_transition(automaton, transition));
  }
  std::string text = fmt::format("\nprocess {}() {{\n{}  state\n    {};\n", automaton.name,
                                 automaton.declarations, fmt::join(states, ",\n    "));
  text += xta_states_of_kind(automaton, Location::Kind::kCommitted, "commit");
  text += xta_states_of_kind(automaton, Location::Kind::kUrgent, "urgent");
  text += fmt::format("  init {};\n", automaton.states[automaton.initial].name);
  if (!transitions.empty())
    text += fmt::format("  trans\n    {};\n", fmt::join(transitions, ",\n    "));
  return text + "}\n";
}

/// A point in UPPAAL's editor. Locations stand in a grid, with room for labels between them.
struct DrawingPoint {
  int x = 0;
  int y = 0;
};

constexpr int kLabelHeight = 17;

DrawingPoint drawn_at(LocationId location) {
  constexpr int kColumns = 4;
  const auto position = static_cast<int>(location);
  return {position % kColumns * 400, position / kColumns * 300};
}

pugi::xml_node append_drawn(pugi::xml_node parent, const char* tag, DrawingPoint point) {
  pugi::xml_node node = parent.append_child(tag);
  node.append_attribute("x") = point.x;
  node.append_attribute("y") = point.y;
  return node;
}

/// Moves `point` down a line if it adds the label.
void append_label(pugi::xml_node parent, const char* kind, const std::string& text,
                  DrawingPoint& point) {
  if (text.empty()) return;
  point.y += kLabelHeight;
  pugi::xml_node label = append_drawn(parent, "label", point);
  label.prepend_attribute("kind") = kind;
  label.text() = text.c_str();
}

/// `first_id` makes the locations' ids unique in the file.
void append_template(pugi::xml_node root, const ModelText::Automaton& automaton,
                     std::size_t first_id) {
  const auto id_of = [&](LocationId id) { return fmt::format("id{}", first_id + index_of(id)); };
  const auto refer = [&](pugi::xml_node parent, const char* tag, LocationId id) {
    parent.append_child(tag).append_attribute("ref") = id_of(id).c_str();
  };
  pugi::xml_node element = root.append_child("template");
  element.append_child("name").text() = automaton.name.c_str();
  element.append_child("declaration").text() = automaton.declarations.c_str();
  for (const LocationId id : automaton.states.ids()) {
    const ModelText::State& state = automaton.states[id];
    DrawingPoint point = drawn_at(id);
    pugi::xml_node location = append_drawn(element, "location", point);
    location.prepend_attribute("id") = id_of(id).c_str();
    append_drawn(location, "name", {point.x, point.y - 2 * kLabelHeight}).text() =
        state.name.c_str();
    append_label(location, "invariant", state.invariant, point);
    if (state.kind == Location::Kind::kUrgent) location.append_child("urgent");
    if (state.kind == Location::Kind::kCommitted) location.append_child("committed");
  }
  refer(element, "init", automaton.initial);
  for (const ModelText::Transition& transition : automaton.transitions) {
    pugi::xml_node edge = element.append_child("transition");
    refer(edge, "source", transition.source);
    refer(edge, "target", transition.target);
    // The bend lies nearer the source, so that edges in the two directions stay apart.
    const DrawingPoint from = drawn_at(transition.source);
    const DrawingPoint to = drawn_at(transition.target);
    const DrawingPoint bend{(2 * from.x + to.x) / 3, (2 * from.y + to.y) / 3 + 4 * kLabelHeight};
    DrawingPoint point = bend;
    append_label(edge, "select", transition.select, point);
    append_label(edge, "guard", transition.guard, point);
    append_label(edge, "synchronisation", transition.sync, point);
    append_label(edge, "assignment", transition.update, point);
    append_drawn(edge, "nail", bend);
  }
}

}  // namespace

std::string write_xta(const Problem& problem) {
  const ModelText model = lang::model_text(problem, 1);
  std::string text = model.declarations;
  for (const ModelText::Automaton& automaton : model.automata) text += xta_process(automaton);
  return text + "\n" + model.system;
}

std::string write_xml(const Problem& problem) {
  const ModelText model = lang::model_text(problem, 0);
  pugi::xml_document document;
  document.append_child(pugi::node_doctype)
      .set_value(
          "nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' "
          "'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'");
  pugi::xml_node root = document.append_child("nta");
  root.append_child("declaration").text() = model.declarations.c_str();
  std::size_t first_id = 0;
  for (const ModelText::Automaton& automaton : model.automata) {
    append_template(root, automaton, first_id);
    first_id += automaton.states.size();
  }
  root.append_child("system").text() = model.system.c_str();
  if (problem.goal) {
    pugi::xml_node query = root.append_child("queries").append_child("query");
    query.append_child("formula").text() = lang::goal_text(problem).c_str();
    query.append_child("comment");
  }
  std::ostringstream out;
  document.save(out, "  ");
  return std::move(out).str();
}

std::string write_query(const Problem& problem) {
  return problem.goal ? lang::goal_text(problem) + "\n" : "";
}

std::string write_expression(const Expr& expr, const Network& network) {
  lang::ExpressionWriter writer(network, {.qualified = true});
  return expr ? writer.update(expr) : "true";
}

}  // namespace optempo

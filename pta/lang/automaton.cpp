#include "pta/lang/automaton.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

#include "pta/lang/lexer.hpp"
#include "pta/lang/limits.hpp"
#include "pta/lang/shapes.hpp"
#include "pta/model/clock_forms.hpp"

namespace optempo::lang {
namespace {

/// Finds a template's locations by what its edges call them.
class LocationKeys {
 public:
  LocationKeys(const TemplateSyntax& syntax, const Sources& sources)
      : syntax_(syntax), sources_(sources) {
    for (const LocationSyntax& location : syntax.locations) {
      if (!ids_.emplace(location.key.text, id_at<LocationId>(ids_.size())).second) {
        throw sources.error(location.key.place,
                            fmt::format("the location '{}' is declared twice", location.key.text));
      }
    }
  }

  LocationId find(const Name& key) const {
    if (const auto found = ids_.find(key.text); found != ids_.end()) return found->second;
    std::vector<std::string> known;
    for (const LocationSyntax& location : syntax_.locations) known.push_back(location.key.text);
    throw sources_.error(
        key.place, fmt::format("unknown location '{}'{}", key.text, suggestion(key.text, known)));
  }

 private:
  const TemplateSyntax& syntax_;
  const Sources& sources_;
  std::unordered_map<std::string_view, LocationId> ids_;
};

/// An unnamed location is called after its XML id, as UPPAAL's traces do: `_id3`.
void name_locations(const TemplateSyntax& syntax, const Scope& scope, const Sources& sources,
                    Process& process) {
  std::unordered_set<std::string> taken;
  for (const LocationSyntax& location : syntax.locations) {
    if (!location.name.text.empty() && !taken.insert(location.name.text).second) {
      throw sources.error(location.name.place,
                          fmt::format("the location '{}' is declared twice", location.name.text));
    }
  }
  for (const LocationId id : process.locations.ids()) {
    std::string& name = process.locations[id].name;
    if (!name.empty()) continue;
    name = "_" + syntax.locations[index_of(id)].key.text;
    if (!is_word(name)) name = fmt::format("_location{}", index_of(id));
    while (scope.find(name) != nullptr || !taken.insert(name).second) name += '_';
  }
}

/// A condition that always holds is left out.
Expr unless_true(const Expr& condition) {
  return condition.is_constant() && condition.value() != 0 ? Expr{} : condition;
}

}  // namespace

void AutomatonBuilder::build(const TemplateSyntax& syntax, const Scope& scope, Process& process) {
  locations_ += syntax.locations.size();
  if (locations_ > kMaxLocations) {
    throw sources_.error(
        syntax.name.place,
        fmt::format("the model has more than the limit of {} locations", kMaxLocations));
  }
  const LocationKeys keys(syntax, sources_);
  for (const LocationSyntax& each : syntax.locations) process.locations.add(location(each, scope));
  name_locations(syntax, scope, sources_, process);
  process.initial = keys.find(syntax.initial);
  for (const EdgeSyntax& each : syntax.edges) {
    if (each.select.size() > kMaxNesting) {
      throw sources_.error(
          each.source.place,
          fmt::format("this select binds more than the limit of {} names", kMaxNesting));
    }
    Edge edge{.source = keys.find(each.source),
              .target = keys.find(each.target),
              .sync = each.sync,
              .place = each.source.place};
    add_edges(each, edge, scope, 1, process);
  }
}

Location AutomatonBuilder::location(const LocationSyntax& syntax, const Scope& scope) {
  Location location{syntax.name.text, syntax.kind};
  if (!syntax.invariant) return location;
  const Node& whole = *syntax.invariant;
  const Context context{&scope, "an invariant"};
  const bool conjunction = whole.kind == Node::Kind::kConnective && whole.op == Op::kAnd;
  std::vector<Expr> terms;
  for (NodePtr term : conjunction ? whole.parts : std::span(&syntax.invariant, 1)) {
    if (!take_rate(*term, context, location)) terms.push_back(translator_.numeric(*term, context));
  }
  location.invariant = unless_true(all_of(std::move(terms), whole.place));
  if (location.invariant && disjunctive_form(location.invariant, sources_).size() > 1) {
    throw sources_.error(whole.place,
                         "the clock constraints of an invariant must form one conjunction; "
                         "'||' and '!=' between them would leave gaps in time");
  }
  return location;
}

bool AutomatonBuilder::take_rate(const Node& term, const Context& context, Location& location) {
  if (term.kind != Node::Kind::kBinary || term.op != Op::kEqual) return false;
  const std::size_t side = term.part(0).kind == Node::Kind::kRate ? 0 : 1;
  if (term.part(side).kind != Node::Kind::kRate) return false;
  const Node& subject = term.part(side).part(0);
  const Expr rate = translator_.numeric(term.part(1 - side), context.untimed("a rate"));
  if (!Translator::is_cost(subject, *context.scope)) {
    return translator_.value(subject, context).type().kind == Type::Kind::kClock &&
           rate.is_constant() && rate.value() == 1;
  }
  if (location.rate) throw sources_.error(subject.place, "a location can have only one cost rate");
  translator_.check_price(rate, "rate", context);
  location.rate = rate;
  return true;
}

void AutomatonBuilder::add_edges(const EdgeSyntax& syntax, Edge& edge, const Scope& scope,
                                 std::size_t copies, Process& process) {
  if (copies > kMaxEdges || edges_ == kMaxEdges) {
    throw sources_.error(edge.place, fmt::format("with each select expanded, the model has more "
                                                 "than the limit of {} edges",
                                                 kMaxEdges));
  }
  const std::size_t position = edge.selected.size();
  if (position == syntax.select.size()) {
    ++edges_;
    add_labels(syntax, scope, process.edges[process.edges.add(edge)]);
    return;
  }
  const Node& binding = *syntax.select[position];
  const Range values = translator_.range(binding.part(0), scope);
  const std::size_t count = value_count(values);
  Scope inner(&scope);
  edge.selected.emplace_back(binding.name, 0);
  for (std::size_t i = 0; i < count; ++i) {
    edge.selected.back().second = values.low + static_cast<std::int64_t>(i);
    inner.bind(binding.name, edge.selected.back().second);
    add_edges(syntax, edge, inner, capped_product(copies, count), process);
  }
  edge.selected.pop_back();
}

void AutomatonBuilder::add_labels(const EdgeSyntax& syntax, const Scope& scope, Edge& edge) {
  translator_.spend(1 + edge.selected.size(), edge.place);
  if (syntax.guard)
    edge.guard = unless_true(translator_.numeric(*syntax.guard, {&scope, "a guard"}));
  const bool timed = edge.guard && edge.guard.has_clock();
  if (timed) disjunctive_form(edge.guard, sources_);

  if (syntax.channel) {
    edge.channel =
        translator_.value(*syntax.channel, {&scope, "a synchronisation", "a synchronisation"});
    const Type& type = edge.channel.type();
    if (type.kind != Type::Kind::kChannel) {
      throw translator_.mismatch(syntax.channel->place, *channel_type(), type);
    }
    if (timed && type.urgent) {
      throw translator_.unsupported(syntax.guard->place, "clock guards on urgent channels");
    }
    if (timed && type.broadcast && edge.sync == Edge::Sync::kReceive) {
      throw translator_.unsupported(syntax.guard->place, "clock guards on broadcast receivers");
    }
  }

  if (syntax.update) {
    const Context context{.scope = &scope, .untimed_in = "an update"};
    edge.update =
        translator_.effect(*syntax.update, edge.guard ? context.given(edge.guard, true) : context);
  }
}

}  // namespace optempo::lang

#include "pta/lang/model_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pta/lang/declaration_writer.hpp"
#include "pta/lang/lexer.hpp"
#include "pta/lang/words.hpp"

namespace optempo::lang {
namespace {

/// How the written model says what is to be minimised.
struct Pricing {
  bool drops_prices = false;
  /// The model has `clock cost;` and no rate, so that the cost is the time.
  bool by_clock = false;
  /// Added to every location of the first process.
  std::int64_t extra_rate = 0;
  /// Holds `cost`, if something of that name would be mistaken for the cost or hide it.
  TakenNames reserved;
};

Pricing pricing_of(const Problem& problem) {
  const Network& network = problem.network;
  Pricing pricing{.drops_prices = problem.objective == Objective::kTime};
  Mentions mentions;
  if (!pricing.drops_prices) {
    for (const Process& process : network.processes) mentions.add(process);
    for (const Function& function : network.functions) mentions.add(function.body);
    mentions.add(network.after_update);
  }
  const bool has_cost_clock = std::ranges::any_of(network.objects, [](const Object& object) {
    return object.name == "cost" && !object.owner && object.storage == Storage::kState &&
           object.type->kind == Type::Kind::kClock;
  });
  pricing.by_clock = has_cost_clock && network.base_rate == 1 && !mentions.has_price;
  if (pricing.by_clock) return pricing;
  pricing.extra_rate = pricing.drops_prices ? 1 : network.base_rate;
  if (has_cost_clock || mentions.has_price || pricing.extra_rate != 0) pricing.reserved = {"cost"};
  return pricing;
}

class ModelWriter {
 public:
  explicit ModelWriter(const Problem& problem)
      : problem_(problem),
        network_(problem.network),
        pricing_(pricing_of(problem)),
        spelling_(network_, pricing_.reserved),
        expressions_(network_, {.spelling = &spelling_, .drops_prices = pricing_.drops_prices}),
        declarations_(network_, spelling_, expressions_) {}

  ModelText write(int local_indent) {
    const std::vector<Declared> declared = declared_by_owner(network_);
    ModelText text{.system = fmt::format("system {};\n", wrapped_process_names())};
    const std::string globals = declarations(declared.back(), 0);
    for (const ProcessId id : network_.processes.ids()) {
      text.automata.push_back(automaton(id));
      text.automata.back().declarations = declarations(declared[index_of(id)], local_indent);
    }
    text.declarations = scales() + declarations_.typedefs() + globals;
    if (const std::string update = expressions_.update(network_.after_update); !update.empty()) {
      text.declarations += fmt::format("\nafter_update {{ {} }}\n", update);
    }
    return text;
  }

 private:
  std::string scales() const {
    std::string text;
    const auto add = [&](std::string_view of, std::int64_t scale) {
      if (scale != 1) text += fmt::format("const int optempo_{}_scale = {};\n", of, scale);
    };
    add("cost", problem_.objective_scale());
    add("time", network_.time_scale);
    return text;
  }

  std::string wrapped_process_names() const {
    constexpr std::size_t kNamesPerLine = 8;
    std::string text;
    for (const ProcessId id : network_.processes.ids()) {
      if (!text.empty()) text += index_of(id) % kNamesPerLine == 0 ? ",\n  " : ", ";
      text += spelling_.processes[id];
    }
    return text;
  }

  std::string declarations(const Declared& declared, int indent) {
    std::string text;
    for (const ObjectId id : declared.objects) {
      // `meta int remaining` is a promise about the cost, which need not hold for the time.
      const Object& object = network_.objects[id];
      const bool promises = !object.owner && object.name == "remaining";
      const bool holds = network_.remaining && (pricing_.by_clock || !pricing_.drops_prices);
      text += declarations_.variable(id, indent, !promises || holds);
    }
    for (const FunctionId id : declared.functions) {
      text += fmt::format("\n{}", declarations_.function(id, indent));
    }
    return text;
  }

  ModelText::Automaton automaton(ProcessId id) {
    const Process& process = network_.processes[id];
    ModelText::Automaton result{.name = spelling_.processes[id], .initial = process.initial};
    const std::int64_t extra_rate = index_of(id) == 0 ? pricing_.extra_rate : 0;
    for (const LocationId each : process.locations.ids()) {
      const Location& location = process.locations[each];
      result.states.add(
          {spelling_.locations[id][each], location.kind, invariant(location, extra_rate)});
    }
    for (const Edge& edge : process.edges) result.transitions.push_back(transition(edge));
    return result;
  }

  std::string invariant(const Location& location, std::int64_t extra_rate) {
    Expr rate = pricing_.drops_prices ? Expr{} : location.rate;
    if (extra_rate != 0)
      rate = rate ? binary(Op::kAdd, rate, number(extra_rate)) : number(extra_rate);
    if (!rate) return location.invariant ? expressions_.text(location.invariant) : "";
    std::string term = "cost' == " + expressions_.operand_of(Op::kEqual, rate);
    if (!location.invariant) return term;
    return expressions_.operand_of(Op::kAnd, location.invariant) + " && " + term;
  }

  ModelText::Transition transition(const Edge& edge) {
    ModelText::Transition result{edge.source, edge.target, select(edge)};
    if (edge.guard) result.guard = expressions_.text(edge.guard);
    if (edge.sync != Edge::Sync::kNone) {
      result.sync = expressions_.operand_of(Op::kNot, edge.channel) +
                    (edge.sync == Edge::Sync::kSend ? "!" : "?");
    }
    result.update = expressions_.update(edge.update);
    return result;
  }

  /// A select over one value keeps what was chosen, which plans and bindings show.
  std::string select(const Edge& edge) const {
    if (edge.selected.empty()) return "";
    Mentions mentions;
    mentions.add(edge);
    TakenNames taken = spelling_.names_in(mentions);
    taken.insert(pricing_.reserved.begin(), pricing_.reserved.end());
    std::vector<std::string> bindings;
    for (const auto& [name, value] : edge.selected) {
      const bool usable = is_word(name) && !is_keyword(name) && taken.insert(name).second;
      bindings.push_back(fmt::format("{0} : int[{1},{1}]", usable ? name : fresh_name(name, taken),
                                     write_number(value)));
    }
    return fmt::format("{}", fmt::join(bindings, ", "));
  }

  const Problem& problem_;
  const Network& network_;
  Pricing pricing_;
  Spelling spelling_;
  ExpressionWriter expressions_;
  DeclarationWriter declarations_;
};

}  // namespace

ModelText model_text(const Problem& problem, int local_indent) {
  if (problem.network.processes.empty()) {
    throw InputError("cannot write the model: it has no process");
  }
  return ModelWriter(problem).write(local_indent);
}

std::string goal_text(const Problem& problem) {
  if (!problem.goal) return "";
  const Spelling spelling(problem.network, pricing_of(problem).reserved);
  return "E<> " + ExpressionWriter(problem.network, {&spelling, true}).text(problem.goal);
}

}  // namespace optempo::lang

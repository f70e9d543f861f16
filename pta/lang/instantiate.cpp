#include "pta/lang/instantiate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "pta/lang/automaton.hpp"
#include "pta/lang/declarer.hpp"
#include "pta/lang/limits.hpp"
#include "pta/lang/shapes.hpp"

namespace optempo::lang {
namespace {

/// A template, or an instantiation of one that may leave parameters open.
struct Blueprint {
  const Name* name = nullptr;
  const Nodes* parameters = nullptr;
  const TemplateSyntax* automaton = nullptr;
  const InstanceSyntax* instance = nullptr;
  const Blueprint* base = nullptr;
};

/// Whether it is `clock cost;` at the top level.
bool declares_cost_clock(const Node& declaration) {
  return declaration.kind == Node::Kind::kVariable && declaration.name == "cost" &&
         declaration.part(0).kind == Node::Kind::kBasicType && declaration.part(0).name == "clock";
}

class Instantiator {
 public:
  /// `priced` says whether `clock cost;` is CORA's cost, or else elapsed time.
  Instantiator(const Document& document, const Sources& sources, bool priced)
      : document_(document),
        priced_(priced),
        network_{.sources = sources},
        translator_(network_),
        automata_(network_.sources, translator_),
        globals_(&predeclared_scope()) {}

  void run() {
    declare_globals();
    collect_blueprints();
    std::unordered_set<std::string_view> listed;
    for (const Name& name : document_.system) {
      if (!listed.insert(name.text).second) {
        throw translator_.error(name.place, fmt::format("'{}' is listed twice", name.text));
      }
      add_processes(name);
    }
    if (document_.after_update) {
      network_.after_update = translator_.effect(*document_.after_update,
                                                 {.scope = &globals_, .untimed_in = "an update"});
    }
    find_special_variables();
  }

  /// Whether `clock cost;` was taken for CORA's cost although nothing that runs sets a price.
  bool misread_cost_clock() const { return hid_cost_clock_ && !translator_.saw_price(); }
  Network take_network() { return std::move(network_); }

 private:
  void declare_globals() {
    Declarer declarer(network_, translator_, std::nullopt);
    for (NodePtr declaration : document_.declarations) {
      if (!declares_cost_clock(*declaration)) {
        declarer.declare(*declaration, globals_);
        read_scale(*declaration);
      } else if (declaration->parts[1] &&
                 translator_.constant(declaration->part(1), globals_) != 0) {
        throw translator_.error(declaration->place, "the cost must start at 0");
      } else if (priced_) {
        declarer.add_name(*declaration, {.kind = Symbol::Kind::kCost}, globals_);
        hid_cost_clock_ = true;
      } else {
        declarer.declare(*declaration, globals_);
        translator_.protect_clock(globals_.find("cost")->object);
        network_.base_rate = 1;
      }
    }
  }

  void read_scale(const Node& declaration) {
    const bool of_cost = declaration.name == "optempo_cost_scale";
    if (!of_cost && declaration.name != "optempo_time_scale") return;
    const std::optional<CellId> cell = global_number(declaration.name);
    if (!cell || network_.cells[*cell].kind != Cell::Kind::kConstant ||
        network_.cells[*cell].initial < 1) {
      throw translator_.error(declaration.place,
                              fmt::format("{} must be a constant of at least 1", declaration.name));
    }
    (of_cost ? network_.cost_scale : network_.time_scale) = network_.cells[*cell].initial;
  }

  std::optional<CellId> global_number(const std::string& name) const {
    const Symbol* symbol = globals_.find(name);
    if (symbol == nullptr || symbol->kind != Symbol::Kind::kObject) return {};
    const Object& object = network_.objects[symbol->object];
    if (object.type->kind != Type::Kind::kInt) return {};
    return object.first_cell;
  }

  void find_special_variables() {
    const auto storage = [&](CellId cell) {
      return network_.objects[network_.cells[cell].object].storage;
    };
    // A plain `int remaining` is a common name for a counter, and pruning with it would be unsound.
    const std::optional<CellId> remaining = global_number("remaining");
    if (remaining && storage(*remaining) == Storage::kMeta) network_.remaining = remaining;
    const std::optional<CellId> heur = global_number("heur");
    if (heur && storage(*heur) != Storage::kConstant) network_.heur = heur;
  }

  void collect_blueprints() {
    const auto add = [&](const Blueprint& blueprint) {
      if (blueprints_.emplace(blueprint.name->text, blueprint).second) return;
      throw translator_.error(blueprint.name->place,
                              fmt::format("'{}' is declared twice", blueprint.name->text));
    };
    for (const TemplateSyntax& automaton : document_.templates) {
      add({&automaton.name, &automaton.parameters, &automaton});
    }
    for (const InstanceSyntax& instance : document_.instances) {
      const Blueprint& base = find_blueprint(instance.base);
      if (base.parameters->size() != instance.arguments.size()) {
        throw translator_.error(instance.base.place,
                                fmt::format("'{}' takes {} argument(s), not {}", instance.base.text,
                                            base.parameters->size(), instance.arguments.size()));
      }
      add({&instance.name, &instance.parameters, nullptr, &instance, &base});
    }
  }

  const Blueprint& find_blueprint(const Name& name) const {
    if (const auto found = blueprints_.find(name.text); found != blueprints_.end()) {
      return found->second;
    }
    std::vector<std::string> known;
    for (const auto& entry : blueprints_) known.push_back(entry.first);
    std::ranges::sort(known);
    throw translator_.error(name.place, fmt::format("unknown template or process '{}'{}", name.text,
                                                    suggestion(name.text, known)));
  }

  /// The values that each open parameter of a process on the system line runs through.
  std::vector<Range> open_ranges(const Name& listed, const Blueprint& blueprint) {
    std::vector<Range> ranges;
    for (NodePtr parameter : *blueprint.parameters) {
      const TypePtr type = translator_.type(parameter->part(0), globals_).type;
      if (parameter->value == 1 || !type->is_number() || type->range == kPlainIntRange ||
          type->range == kInt64Range) {
        throw translator_.error(
            listed.place, fmt::format("'{}' needs an argument for '{}', since only a value "
                                      "parameter with a range, such as int[0,3], can be left open",
                                      listed.text, parameter->name));
      }
      ranges.push_back(type->range);
    }
    return ranges;
  }

  void add_processes(const Name& listed) {
    const Blueprint& blueprint = find_blueprint(listed);
    const std::vector<Range> ranges = open_ranges(listed, blueprint);
    std::size_t count = 1;
    for (const Range& range : ranges) count = capped_product(count, value_count(range));
    if (count > kMaxProcesses - network_.processes.size()) {
      throw translator_.error(
          listed.place,
          fmt::format("the model has more than the limit of {} processes", kMaxProcesses));
    }
    for (std::size_t copy = 0; copy < count; ++copy) {
      std::vector<std::int64_t> values(ranges.size());
      for (std::size_t rest = copy, i = ranges.size(); i-- > 0; rest /= value_count(ranges[i])) {
        values[i] = ranges[i].low + static_cast<std::int64_t>(rest % value_count(ranges[i]));
      }
      std::vector<Expr> arguments;
      for (const std::int64_t value : values) arguments.push_back(number(value).at(listed.place));
      add_process(
          values.empty() ? listed.text : fmt::format("{}({})", listed.text, fmt::join(values, ",")),
          &blueprint, std::move(arguments));
    }
  }

  void add_process(std::string name, const Blueprint* blueprint, std::vector<Expr> arguments) {
    const bool renamed = blueprint->instance != nullptr;
    for (; blueprint->instance != nullptr; blueprint = blueprint->base) {
      arguments = arguments_of_base(*blueprint->instance, arguments);
    }
    const TemplateSyntax& automaton = *blueprint->automaton;
    const ProcessId id = network_.processes.add(
        {.name = std::move(name), .template_name = renamed ? automaton.name.text : ""});
    Declarer declarer(network_, translator_, id);
    Scope parameters(&globals_);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      bind_parameter(*automaton.parameters[i], arguments[i], parameters, declarer);
    }
    for (NodePtr declaration : automaton.declarations) {
      declarer.declare(*declaration, parameters);
    }
    automata_.build(automaton, parameters, network_.processes[id]);
  }

  std::vector<Expr> arguments_of_base(const InstanceSyntax& instance,
                                      const std::vector<Expr>& arguments) {
    translator_.spend(1, instance.name.place);
    Scope scope(&globals_);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const Node& parameter = *instance.parameters[i];
      checked_type(parameter, arguments[i], scope);
      scope.add(parameter.name, {.kind = Symbol::Kind::kAlias, .alias = arguments[i]});
    }
    std::vector<Expr> result;
    for (NodePtr node : instance.arguments) {
      result.push_back(settled(translator_.value(*node, {&scope, "an argument", "an argument"})));
    }
    return result;
  }

  /// Evaluates calls in the argument, so that it is a constant or names fixed cells.
  Expr settled(const Expr& argument) {
    if (argument.is_constant() || network_.fixed_cell(argument)) return argument;
    const Place place = argument.place();
    if (translator_.effects().of(argument).is_constant() && is_data(argument.type())) {
      const std::vector<std::int64_t> values = translator_.evaluate(argument);
      return argument.type().is_number() ? number(values.front()).at(place) : argument;
    }
    if (argument.op() == Op::kField) {
      return field(settled(argument.operand(0)), argument.value(), place);
    }
    if (argument.op() == Op::kIndex) {
      const Expr array = settled(argument.operand(0));
      const Expr index = settled(argument.operand(1));
      if (index.is_constant() && !array.type().range.contains(index.value())) {
        throw translator_.error(place, fmt::format("the index {} is out of range for {}",
                                                   index.value(), describe(array.type())));
      }
      if (index.is_constant()) return element(array, index, place);
    }
    throw translator_.error(place,
                            "a template's argument must be a constant, or name one variable");
  }

  DeclaredType checked_type(const Node& parameter, const Expr& argument, const Scope& scope) {
    DeclaredType type = translator_.type(parameter.part(0), scope);
    if (!same_shape(*type.type, argument.type())) {
      throw translator_.mismatch(argument.place(), *type.type, argument.type());
    }
    return type;
  }

  void bind_parameter(const Node& parameter, const Expr& argument, Scope& scope,
                      Declarer& declarer) {
    const DeclaredType type = checked_type(parameter, argument, scope);
    const bool is_fixed = translator_.effects().of(argument).is_constant();
    const bool marked = parameter.value == 1;
    if (is_fixed && (type.constant || !marked)) {
      return declarer.declare_parameter(parameter, type, argument, scope);
    }
    if (is_fixed) {
      throw translator_.error(
          argument.place(),
          fmt::format("'{}' is a reference parameter, so it needs a variable", parameter.name));
    }
    if (!marked && is_data(*type.type) && (type.constant || !document_.dialect.version3)) {
      throw translator_.error(argument.place(),
                              fmt::format("'{0}' is a value parameter, so it needs a constant; to "
                                          "share the variable, declare it as &{0}",
                                          parameter.name));
    }
    declarer.add_name(parameter,
                      {.kind = Symbol::Kind::kAlias, .alias = argument, .read_only = type.constant},
                      scope);
  }

  const Document& document_;
  bool priced_;
  bool hid_cost_clock_ = false;
  Network network_;
  Translator translator_;
  AutomatonBuilder automata_;
  Scope globals_;
  std::unordered_map<std::string, Blueprint> blueprints_;
};

}  // namespace

Network instantiate(const Document& document, const Sources& sources, Place end) {
  if (document.system.empty()) {
    throw sources.error(end, "the model ends without a system line, such as 'system P, Q;'");
  }
  Instantiator first(document, sources, document.dialect.mentions_prices);
  first.run();
  if (!first.misread_cost_clock()) return first.take_network();
  // What looked like a price was in an unused template, or went to a local variable named `cost`.
  Instantiator second(document, sources, false);
  second.run();
  return second.take_network();
}

}  // namespace optempo::lang

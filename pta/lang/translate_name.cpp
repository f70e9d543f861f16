#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "pta/lang/shapes.hpp"
#include "pta/lang/translator.hpp"

namespace optempo::lang {
namespace {

/// The feature that a name belongs to if the model does not declare it, or nothing.
std::string_view feature_of_name(std::string_view name) {
  static constexpr auto kFloating = std::to_array<std::string_view>(
      {"double", "fabs", "fmod", "fmax", "fmin", "exp",   "ln",    "log",   "log2", "log10", "pow",
       "sqrt",   "sin",  "cos",  "tan",  "ceil", "floor", "trunc", "round", "fint", "M_PI"});
  if (std::ranges::find(kFloating, name) != kFloating.end()) return "doubles";
  if (name == "random" || name.starts_with("random_")) return "random numbers (probabilities)";
  if (name == "string") return "strings";
  if (name == "assert") return "assert statements";
  if (name == "deadlock") return "deadlock conditions";
  return name == "exit" || name == "numOf" ? "dynamic templates" : "";
}

/// Whether it names cells, so that a reference can be bound to it.
bool names_cells(const Expr& expr) {
  if (expr.op() == Op::kConditional) {
    return names_cells(expr.operand(1)) && names_cells(expr.operand(2));
  }
  if (expr.op() == Op::kIndex || expr.op() == Op::kField) return names_cells(expr.operand(0));
  return expr.op() == Op::kObject || expr.op() == Op::kAssign;
}

}  // namespace

bool Translator::is_cost(const Node& node, const Scope& scope) {
  if (node.kind != Node::Kind::kName || node.name != "cost") return false;
  const Symbol* symbol = scope.find(node.name);
  return symbol == nullptr || symbol->kind == Symbol::Kind::kCost;
}

const Symbol& Translator::lookup(const Node& name, const Scope& scope) const {
  if (is_cost(name, scope)) {
    throw error(name.place,
                "reading the cost is not supported; it can only grow, by cost += e in an update "
                "or cost' == e in an invariant");
  }
  if (const Symbol* symbol = scope.find(name.name)) return *symbol;
  if (const std::string_view feature = feature_of_name(name.name); !feature.empty()) {
    throw unsupported(name.place, feature);
  }
  if (processes_ != nullptr && processes_->find_process(name.name)) {
    throw error(
        name.place,
        fmt::format(
            "'{0}' is a process; name a location or a variable in it, as in {0}.{1}", name.name,
            network_.processes[*processes_->find_process(name.name)].locations.back().name));
  }
  throw error(name.place,
              fmt::format("unknown name '{}'{}", name.name, suggestion(name.name, scope.names())));
}

Expr Translator::named(const Symbol& symbol, const Node& node) const {
  if (symbol.kind == Symbol::Kind::kObject) {
    return folded(network_.name_of(symbol.object, node.place));
  }
  if (symbol.kind == Symbol::Kind::kAlias) return symbol.alias.at(node.place);
  const bool is_type = symbol.kind == Symbol::Kind::kType;
  throw error(node.place,
              fmt::format("'{}' is a {}, not a value", node.name, is_type ? "type" : "function"));
}

Expr Translator::folded(Expr expr) const {
  if (!expr.type().is_number()) return expr;
  const std::optional<CellId> cell = network_.fixed_cell(expr);
  if (!cell || network_.cells[*cell].kind != Cell::Kind::kConstant) return expr;
  TypePtr type = expr.type().kind == Type::Kind::kBool ? bool_type() : number_type();
  return {Op::kConstant, std::move(type), {}, network_.cells[*cell].initial, expr.place()};
}

Expr Translator::indexed(const Node& node, const Context& context) {
  Expr array = value(node.part(0), context);
  if (array.type().kind != Type::Kind::kArray) {
    throw error(node.place, fmt::format("type error: expected an array, but this is {}",
                                        describe(array.type())));
  }
  // A constant index out of range stays, since a guard such as `id > 0` may keep it from running.
  Expr index = numeric(node.part(1), context.untimed("an index"));
  return folded(element(std::move(array), std::move(index), node.place));
}

Expr Translator::member(const Node& node, const Context& context) {
  if (const std::optional<ProcessId> process = process_of(node, context)) {
    const QueryNames::Members& members = processes_->members(*process);
    if (const auto found = members.locations.find(node.name); found != members.locations.end()) {
      return at_location(*process, found->second, node.place);
    }
    const Symbol* symbol = members.declared.find(node.name);
    if (symbol == nullptr) throw no_member(*process, node);
    return named(*symbol, node);
  }
  Expr record = value(node.part(0), context);
  const Type& type = record.type();
  if (type.kind != Type::Kind::kStruct) {
    throw error(node.part(0).place,
                fmt::format("type error: expected a struct, but this is {}", describe(type)));
  }
  const auto found = std::ranges::find(type.fields, node.name, &Field::name);
  if (found == type.fields.end()) {
    std::vector<std::string> names;
    for (const Field& part : type.fields) names.push_back(part.name);
    throw error(node.place, fmt::format("this struct has no field '{}'{}", node.name,
                                        suggestion(node.name, names)));
  }
  return folded(field(record, found - type.fields.begin(), node.place));
}

std::optional<ProcessId> Translator::process_of(const Node& member, const Context& context) {
  if (processes_ == nullptr) return {};
  const Node& owner = member.part(0);
  const bool has_arguments = owner.kind == Node::Kind::kCall;
  const Node& head = has_arguments ? owner.part(0) : owner;
  if (head.kind != Node::Kind::kName) return {};
  const Symbol* symbol = context.scope->find(head.name);
  if (has_arguments && symbol != nullptr && symbol->kind == Symbol::Kind::kFunction) return {};

  std::string name = head.name;
  if (has_arguments) {
    std::vector<std::int64_t> arguments;
    for (std::size_t i = 1; i < owner.parts.size(); ++i) {
      arguments.push_back(constant(owner.part(i), *context.scope));
    }
    name += fmt::format("({})", fmt::join(arguments, ","));
  }
  const std::optional<ProcessId> process = processes_->find_process(name);
  if (process || (symbol != nullptr && !has_arguments)) return process;
  std::vector<std::string> names = context.scope->names();
  for (const Process& known : network_.processes) names.push_back(known.name);
  throw error(head.place, fmt::format("unknown process '{}'{}", name, suggestion(name, names)));
}

InputError Translator::no_member(ProcessId process, const Node& node) {
  std::vector<std::string> names = processes_->members(process).declared.names();
  for (const Location& location : network_.processes[process].locations) {
    names.push_back(location.name);
  }
  return error(node.place, fmt::format("{} has no location, variable or function '{}'{}",
                                       network_.processes[process].name, node.name,
                                       suggestion(node.name, names)));
}

Expr Translator::call(const Node& node, const Context& context) {
  const Node& callee = node.part(0);
  const Symbol* symbol = nullptr;
  if (callee.kind == Node::Kind::kName) {
    if (callee.name == "abs" && context.scope->find("abs") == nullptr)
      return absolute(node, context);
    symbol = &lookup(callee, *context.scope);
  } else if (callee.kind == Node::Kind::kMember) {
    if (const std::optional<ProcessId> process = process_of(callee, context)) {
      symbol = processes_->members(*process).declared.find(callee.name);
      if (symbol == nullptr) throw no_member(*process, callee);
    }
  }
  if (symbol != nullptr && symbol->kind == Symbol::Kind::kUnfinishedFunction) {
    throw unsupported(node.place, "recursive functions");
  }
  if (symbol == nullptr || symbol->kind != Symbol::Kind::kFunction) {
    throw error(node.place, "only a function can be called");
  }

  const Function& function = network_.functions[symbol->function];
  if (function.parameters.size() != node.parts.size() - 1) {
    throw error(node.place, fmt::format("'{}' takes {} argument(s), not {}", function.name,
                                        function.parameters.size(), node.parts.size() - 1));
  }
  if (!context.pure_in.empty() && !effects_.of(symbol->function).is_pure()) {
    throw error(node.place, fmt::format("{} must have no side effects, but '{}' has some",
                                        context.pure_in, function.name));
  }
  std::vector<Expr> arguments;
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    arguments.push_back(
        argument(symbol->function, i, node.part(i + 1), context.untimed("an argument")));
  }
  return {Op::kCall, function.result, std::move(arguments),
          static_cast<std::int64_t>(symbol->function), node.place};
}

Expr Translator::absolute(const Node& node, const Context& context) {
  if (node.parts.size() != 2) throw error(node.place, "'abs' takes one argument");
  Context inner = context.untimed("an argument");
  inner.pure_in = "the argument of 'abs'";
  // The operand appears twice, so nested calls double the tree. Translating it twice counts that.
  Expr negated = unary(Op::kNegate, numeric(node.part(1), inner), node.place);
  return binary(Op::kMax, numeric(node.part(1), inner), std::move(negated), node.place);
}

Expr Translator::argument(FunctionId function, std::size_t position, const Node& node,
                          const Context& context) {
  const ObjectId id = network_.functions[function].parameters[position];
  const Object& parameter = network_.objects[id];
  if (parameter.storage != Storage::kReference) return converted(*parameter.type, node, context);

  Expr expr = value(node, context);
  if (!same_shape(*parameter.type, expr.type())) {
    throw mismatch(node.place, *parameter.type, expr.type());
  }
  if (!names_cells(expr)) {
    throw error(node.place, fmt::format("'{}' is a reference parameter, so it needs a variable",
                                        parameter.name));
  }
  if (effects_.of(function).written_references.contains(id)) require_assignable(node, context);
  return expr;
}

}  // namespace optempo::lang

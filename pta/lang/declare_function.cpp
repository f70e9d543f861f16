#include <fmt/format.h>

#include <algorithm>

#include "pta/lang/declarer.hpp"
#include "pta/lang/limits.hpp"
#include "pta/lang/shapes.hpp"

namespace optempo::lang {
namespace {

class BodyTranslator {
 public:
  BodyTranslator(Declarer& declarer, TypePtr result)
      : declarer_(declarer), translator_(declarer.translator()), result_(std::move(result)) {}

  bool returns_value() const { return returns_value_; }

  Statement block(const Node& node, const Context& outer) {
    Scope scope(outer.scope);
    const Context context = outer.in(scope);
    Statement result{.kind = Statement::Kind::kBlock, .place = node.place};
    for (NodePtr item : node.parts) {
      if (item->kind == Node::Kind::kVariable) {
        local(*item, scope, context, result.body);
      } else if (item->kind == Node::Kind::kTypedef) {
        declarer_.declare_typedef(*item, scope);
      } else if (item->kind == Node::Kind::kFunction) {
        throw translator_.error(item->place, "a function cannot be declared inside another");
      } else {
        result.body.push_back(statement(*item, context));
      }
    }
    return result;
  }

 private:
  Statement statement(const Node& node, const Context& context) {
    translator_.spend(1, node.place);
    switch (node.kind) {
      case Node::Kind::kBlock:
        return block(node, context);
      case Node::Kind::kIf:
        return branch(node, context);
      case Node::Kind::kFor:
        return counted_loop(node, context);
      case Node::Kind::kForEach:
        return range_loop(node, context);
      case Node::Kind::kDoWhile: {
        Statement body = loop_body(node.part(0), context);
        Expr condition = translator_.numeric(node.part(1), context);
        return {Statement::Kind::kDoWhile, condition, {}, {std::move(body)}, node.place};
      }
      case Node::Kind::kReturn:
        return result(node, context);
      case Node::Kind::kBreak:
      case Node::Kind::kContinue: {
        if (loops_ == 0) throw translator_.error(node.place, "this is not inside a loop");
        const bool leaves = node.kind == Node::Kind::kBreak;
        return {.kind = leaves ? Statement::Kind::kBreak : Statement::Kind::kContinue,
                .place = node.place};
      }
      default:
        return run(translator_.effect(node, context), node.place);
    }
  }

  static Statement run(Expr expr, Place place) {
    return {.kind = Statement::Kind::kExpression, .expr = std::move(expr), .place = place};
  }

  void local(const Node& node, Scope& scope, const Context& context, std::vector<Statement>& body) {
    const DeclaredType type = translator_.type(node.part(0), scope);
    if (!is_data(*type.type) && type.type->kind != Type::Kind::kVoid) {
      throw translator_.error(node.place, "a function cannot declare a clock or a channel");
    }
    const ObjectId object = declarer_.add_object(node, type.type, Storage::kLocal);
    const std::vector<Declarer::Initial> initials = declarer_.initials(node, object, context);
    // A value out of range is an error only if the function runs, so that one is assigned.
    const bool known = std::ranges::all_of(initials, [](const Declarer::Initial& initial) {
      return initial.value.is_constant() &&
             initial.target.type().range.contains(initial.value.value());
    });
    if (known) declarer_.initialise(initials);
    body.push_back({.kind = Statement::Kind::kDeclare,
                    .expr = declarer_.network().name_of(object, node.place),
                    .place = node.place});
    for (std::size_t i = 0; !known && i < initials.size(); ++i) {
      body.push_back(
          run(assign(initials[i].target, initials[i].value, Op::kAssign, node.place), node.place));
    }
    Symbol symbol{.object = object, .read_only = type.constant};
    if (type.constant && known && type.type->is_number() && !initials.empty()) {
      // Such a constant may give the size of an array.
      symbol = {.kind = Symbol::Kind::kAlias, .alias = initials.front().value};
    }
    declarer_.add_name(node, std::move(symbol), scope);
  }

  Statement branch(const Node& node, const Context& context) {
    Statement result{.kind = Statement::Kind::kIf,
                     .expr = translator_.numeric(node.part(0), context),
                     .place = node.place};
    result.body.push_back(statement(node.part(1), context.given(result.expr, true)));
    if (node.parts[2]) {
      result.body.push_back(statement(node.part(2), context.given(result.expr, false)));
    }
    return result;
  }

  Statement counted_loop(const Node& node, const Context& context) {
    const auto clause = [&](std::size_t position) {
      return node.parts[position] ? translator_.effect(node.part(position), context) : Expr{};
    };
    const Expr start = clause(0);
    Statement loop{Statement::Kind::kWhile,
                   node.parts[1] ? translator_.numeric(node.part(1), context) : truth(true),
                   clause(2),
                   {},
                   node.place};
    loop.body.push_back(loop_body(node.part(3), context));
    if (!start) return loop;
    Statement both{.kind = Statement::Kind::kBlock, .place = node.place};
    both.body.push_back(run(start, node.place));
    both.body.push_back(std::move(loop));
    return both;
  }

  Statement range_loop(const Node& node, const Context& context) {
    const Range values = translator_.range(node.part(0), *context.scope);
    if (values.high < values.low) return {.kind = Statement::Kind::kBlock, .place = node.place};
    Scope scope(context.scope);
    const ObjectId variable = declarer_.add_object(node, int_type(values), Storage::kLocal);
    declarer_.add_name(node, {.object = variable}, scope);
    Statement loop{.kind = Statement::Kind::kForEach,
                   .expr = declarer_.network().name_of(variable, node.place),
                   .place = node.place};
    loop.body.push_back(loop_body(node.part(1), context.in(scope)));
    return loop;
  }

  Statement loop_body(const Node& node, const Context& context) {
    ++loops_;
    Statement body = statement(node, context);
    --loops_;
    return body;
  }

  Statement result(const Node& node, const Context& context) {
    const bool is_void = result_->kind == Type::Kind::kVoid;
    if (is_void == (node.parts[0] != nullptr)) {
      throw translator_.error(node.place, is_void ? "a void function cannot return a value"
                                                  : "this function must return a value");
    }
    returns_value_ = !is_void;
    return {.kind = Statement::Kind::kReturn,
            .expr = is_void ? Expr{} : translator_.converted(*result_, node.part(0), context),
            .place = node.place};
  }

  Declarer& declarer_;
  Translator& translator_;
  TypePtr result_;
  int loops_ = 0;
  bool returns_value_ = false;
};

/// A function that changes nothing cannot tell `const int &a` from a copy, and a copy also takes
/// arguments that are no variables.
void copy_constant_references(const std::vector<ObjectId>& parameters, Network& network) {
  for (const ObjectId id : parameters) {
    Object& object = network.objects[id];
    object.storage = Storage::kLocal;
    network.cells[object.first_cell].range = object.type->range;
  }
}

}  // namespace

void declare_function(const Node& declaration, Scope& scope, Declarer& declarer) {
  Network& network = declarer.network();
  Translator& translator = declarer.translator();
  Function function{.name = declaration.name,
                    .owner = declarer.owner(),
                    .result = translator.type(declaration.part(0), scope).type,
                    .place = declaration.place};
  const bool is_void = function.result->kind == Type::Kind::kVoid;
  if (!is_void && !is_data(*function.result)) {
    throw translator.error(declaration.place, "a function cannot return a clock or a channel");
  }
  if (function.result->is_compound()) {
    function.result_object = declarer.add_object(declaration, function.result, Storage::kLocal);
  }

  Scope itself(&scope);
  itself.add(declaration.name, {.kind = Symbol::Kind::kUnfinishedFunction});
  Scope parameters(&itself);
  std::vector<ObjectId> constant_references;
  for (std::size_t i = 2; i < declaration.parts.size(); ++i) {
    const Node& parameter = declaration.part(i);
    const DeclaredType type = translator.type(parameter.part(0), scope);
    const bool reference = parameter.value == 1 || !is_data(*type.type);
    const ObjectId id = declarer.add_object(parameter, type.type,
                                            reference ? Storage::kReference : Storage::kLocal);
    declarer.add_name(parameter, {.object = id, .read_only = type.constant}, parameters);
    function.parameters.push_back(id);
    if (reference && type.constant && type.type->is_number()) constant_references.push_back(id);
  }

  BodyTranslator body(declarer, function.result);
  function.body = body.block(
      declaration.part(1), {.scope = &parameters, .untimed_in = "a function", .in_function = true});
  if (!is_void && !body.returns_value()) {
    throw translator.error(declaration.place, "this function never returns a value");
  }
  const FunctionId id = network.functions.add(std::move(function));
  const Effects& effects = translator.effects().of(id);
  if (effects.height > kMaxCallHeight) {
    throw translator.error(
        declaration.place,
        fmt::format("counting the functions that it calls, this is nested deeper "
                    "than the limit of {}",
                    kMaxCallHeight));
  }
  if (effects.is_pure()) copy_constant_references(constant_references, network);
  declarer.add_name(declaration, {.kind = Symbol::Kind::kFunction, .function = id}, scope);
}

}  // namespace optempo::lang

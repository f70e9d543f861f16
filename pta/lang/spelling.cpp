#include "pta/lang/spelling.hpp"

#include <fmt/format.h>

#include "pta/lang/lexer.hpp"
#include "pta/lang/words.hpp"

namespace optempo::lang {
namespace {

/// A name that something would like, and where the name that it gets goes.
struct Wish {
  const std::string* name;
  std::string* granted;
};

/// Those that can have their wish go first, so that no renamed thing takes it from them.
void grant(const std::vector<Wish>& wishes, TakenNames taken, bool keywords_allowed = false) {
  for (const Wish& wish : wishes) {
    const bool legal = is_word(*wish.name) && (keywords_allowed || !is_keyword(*wish.name));
    if (legal && taken.insert(*wish.name).second) *wish.granted = *wish.name;
  }
  for (const Wish& wish : wishes) {
    if (wish.granted->empty()) *wish.granted = fresh_name(*wish.name, taken);
  }
}

bool is_function_local(const Object& object) {
  return object.storage == Storage::kLocal || object.storage == Storage::kReference;
}

void require_visible(const Mentions& mentions, std::optional<ProcessId> from,
                     const Network& network) {
  const auto refuse = [&](std::string_view what) {
    return InputError(fmt::format("cannot write the model: {} uses {} of another process",
                                  from ? network.processes[*from].name : "a global update", what));
  };
  if (mentions.tests_locations) throw refuse("a location");
  for (const ObjectId id : mentions.objects) {
    const Object& object = network.objects[id];
    if (object.owner && object.owner != from && !is_function_local(object))
      throw refuse(object.name);
  }
  for (const FunctionId id : mentions.functions) {
    const Function& function = network.functions[id];
    if (function.owner && function.owner != from) throw refuse(function.name);
  }
}

TakenNames merged(TakenNames names, const TakenNames& more) {
  names.insert(more.begin(), more.end());
  return names;
}

void name_function_locals(const Network& network, FunctionId id, const TakenNames& reserved,
                          Spelling& spelling) {
  const Function& function = network.functions[id];
  Mentions mentions;
  mentions.add(function.body);
  require_visible(mentions, function.owner, network);
  mentions.objects.insert(function.parameters.begin(), function.parameters.end());
  std::vector<Wish> wishes;
  for (const ObjectId object : mentions.objects) {
    if (!is_function_local(network.objects[object])) continue;
    spelling.objects[object].clear();
    wishes.push_back({&network.objects[object].name, &spelling.objects[object]});
  }
  grant(wishes, merged(spelling.names_in(mentions), reserved));
}

std::vector<Wish> wishes_of(const Declared& declared, const Network& network, Spelling& spelling) {
  std::vector<Wish> wishes;
  for (const ObjectId id : declared.objects) {
    wishes.push_back({&network.objects[id].name, &spelling.objects[id]});
  }
  for (const FunctionId id : declared.functions) {
    wishes.push_back({&network.functions[id].name, &spelling.functions[id]});
  }
  return wishes;
}

}  // namespace

void Mentions::add(const Expr& expr) {
  if (!expr) return;
  if (expr.op() == Op::kObject) objects.insert(static_cast<ObjectId>(expr.value()));
  if (expr.op() == Op::kCall) functions.insert(static_cast<FunctionId>(expr.value()));
  tests_locations |= expr.op() == Op::kAtLocation;
  has_price |= expr.op() == Op::kPay;
  for (const Expr& operand : expr.operands()) add(operand);
}

void Mentions::add(const Statement& statement) {
  add(statement.expr);
  add(statement.step);
  if (statement.kind == Statement::Kind::kDeclare || statement.kind == Statement::Kind::kForEach) {
    declared.insert(static_cast<ObjectId>(statement.expr.value()));
  }
  for (const Statement& inner : statement.body) add(inner);
}

void Mentions::add(const Edge& edge) {
  add(edge.guard);
  add(edge.channel);
  add(edge.update);
}

void Mentions::add(const Process& process) {
  for (const Location& location : process.locations) {
    add(location.invariant);
    add(location.rate);
    has_price |= static_cast<bool>(location.rate);
  }
  for (const Edge& edge : process.edges) add(edge);
}

std::string fresh_name(const std::string& wish, TakenNames& taken) {
  std::string stem;
  for (const char c : wish) {
    if (c != ')') stem += is_word(std::string{'_', c}) ? c : '_';
  }
  if (!is_word(stem)) stem = fmt::format("_{}", stem);
  std::string name = stem;
  for (int copy = 2; is_reserved_word(name) || !taken.insert(name).second; ++copy) {
    name = fmt::format("{}_{}", stem, copy);
  }
  return name;
}

std::vector<Declared> declared_by_owner(const Network& network) {
  std::vector<Declared> declared(network.processes.size() + 1);
  const auto of = [&](std::optional<ProcessId> owner) -> Declared& {
    return owner ? declared[index_of(*owner)] : declared.back();
  };
  for (const ObjectId id : network.objects.ids()) {
    const Object& object = network.objects[id];
    const bool is_scale = !object.owner && (object.name == "optempo_cost_scale" ||
                                            object.name == "optempo_time_scale");
    if (!is_function_local(object) && !is_scale) of(object.owner).objects.push_back(id);
  }
  for (const FunctionId id : network.functions.ids()) {
    of(network.functions[id].owner).functions.push_back(id);
  }
  return declared;
}

Spelling::Spelling(const Network& network, const TakenNames& reserved)
    : objects(network.objects.size()),
      functions(network.functions.size()),
      processes(network.processes.size()),
      locations(network.processes.size()) {
  const std::vector<Declared> declared = declared_by_owner(network);
  grant(wishes_of(declared.back(), network, *this), reserved);
  Mentions after_update;
  after_update.add(network.after_update);
  require_visible(after_update, std::nullopt, network);

  std::vector<Wish> process_wishes;
  for (const ProcessId id : network.processes.ids()) {
    const Process& process = network.processes[id];
    const Declared& own = declared[index_of(id)];
    process_wishes.push_back({&process.name, &processes[id]});
    Mentions mentions;
    mentions.add(process);
    for (const FunctionId function : own.functions) mentions.add(network.functions[function].body);
    require_visible(mentions, id, network);
    grant(wishes_of(own, network, *this), merged(names_in(mentions), reserved));

    locations[id].resize(process.locations.size());
    std::vector<Wish> location_wishes;
    for (const LocationId location : process.locations.ids()) {
      location_wishes.push_back({&process.locations[location].name, &locations[id][location]});
    }
    grant(location_wishes, {}, true);
  }
  grant(process_wishes, {});
  for (const FunctionId id : network.functions.ids()) {
    name_function_locals(network, id, reserved, *this);
  }
}

TakenNames Spelling::names_in(const Mentions& mentions) const {
  TakenNames names;
  for (const ObjectId id : mentions.objects) names.insert(objects[id]);
  for (const FunctionId id : mentions.functions) names.insert(functions[id]);
  return names;
}

}  // namespace optempo::lang

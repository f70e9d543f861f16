#include "guides/context.hpp"

#include <fmt/format.h>

namespace optempo {
namespace {

template <class Items>
std::string nearest_name(const std::string& name, const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return suggestion(name, names);
}

}  // namespace

void GuideContext::fail(std::string_view message) const {
  throw InputError{fmt::format("{}: {}", origin_, message)};
}

ProcessId GuideContext::process(const std::string& name) {
  const auto& all = network().processes;
  if (processes_.empty()) {
    for (const ProcessId id : all.ids()) processes_.emplace(all[id].name, id);
  }
  const auto found = processes_.find(name);
  if (found == processes_.end()) {
    fail(fmt::format("there is no process '{}'{}", name, nearest_name(name, all)));
  }
  return found->second;
}

LocationId GuideContext::location(ProcessId process, const std::string& name) const {
  const Process& owner = network().processes[process];
  const std::optional<LocationId> found = owner.find_location(name);
  if (!found) {
    fail(fmt::format("{} has no location '{}'{}", owner.name, name,
                     nearest_name(name, owner.locations)));
  }
  return *found;
}

std::vector<CellId> GuideContext::cells(const std::string& text) {
  const Expr expr = reader_.value(text, origin_);
  const std::optional<CellId> first = network().fixed_cell(expr);
  std::vector<CellId> found;
  for (std::size_t i = 0; first && i < expr.type().cells; ++i) {
    found.push_back(id_at<CellId>(index_of(*first) + i));
    const Cell::Kind kind = network().cells[found.back()].kind;
    if (kind != Cell::Kind::kVariable && kind != Cell::Kind::kClock) found.pop_back();
  }
  if (found.empty()) fail(fmt::format("'{}' is not a variable or a clock", text));
  return found;
}

Clock GuideContext::clock(const std::string& text) {
  const std::vector<CellId> found = cells(text);
  if (found.size() != 1 || network().cells[found[0]].kind != Cell::Kind::kClock) {
    fail(fmt::format("'{}' is not a clock", text));
  }
  return compiled_.program.clock_at(static_cast<std::int64_t>(found[0]));
}

Code GuideContext::discrete(const std::string& text) {
  if (text.empty()) return Code::kNone;
  const Expr expr = reader_.condition(text, origin_);
  if (expr.has_clock()) fail(fmt::format("'{}' must not mention a clock", text));
  return compiled_.program.value(expr);
}

AffineCode GuideContext::affine(const std::string& text) {
  const Expr expr = reader_.value(text, origin_);
  if (!expr.type().is_number() && expr.type().kind != Type::Kind::kClock) {
    fail(fmt::format("'{}' is not a number", text));
  }
  return compiled_.program.affine(expr);
}

Condition GuideContext::conjunction(const std::string& text) {
  const std::vector<Conjunction> forms =
      disjunctive_form(reader_.condition(text, origin_), network().sources);
  if (forms.size() != 1) fail(fmt::format("'{}' must not choose between clock constraints", text));
  return compiled_.program.condition(forms[0]);
}

Code GuideContext::assignments(const std::string& text) {
  if (text.empty()) return Code::kNone;
  const Expr expr = reader_.update(text, origin_);
  if (expr.has_clock()) fail(fmt::format("'{}' must not mention a clock", text));
  return compiled_.program.effect(expr);
}

}  // namespace optempo

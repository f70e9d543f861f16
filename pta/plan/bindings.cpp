#include "pta/plan/bindings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <map>
#include <set>

namespace optempo {
namespace {

using PlaceholderValues = std::map<std::string, std::string>;

std::string without_spaces(std::string name) {
  std::erase(name, ' ');
  return name;
}

/// Whether `name` is `whole`, or goes on from it with one of the `marks`.
bool is_part_of(const std::string& name, const std::string& whole, std::string_view marks) {
  if (whole.empty()) return true;
  if (name.find(' ') != std::string::npos || whole.find(' ') != std::string::npos) {
    const std::string tight = without_spaces(whole);
    return !tight.empty() && is_part_of(without_spaces(name), tight, marks);
  }
  return name.starts_with(whole) &&
         (name.size() == whole.size() || marks.find(name[whole.size()]) != std::string_view::npos);
}

bool binds_channel(const Binding& binding, const std::string& channel) {
  return is_part_of(channel, binding.channel, "[.");
}

bool binds_process(const Binding& binding, const std::string& process,
                   const std::string& template_name) {
  return is_part_of(process, binding.process, "(") || binding.process == template_name;
}

bool binds_locations(const Binding& binding, const std::string& from, const std::string& to) {
  return (binding.from.empty() || binding.from == from) && (binding.to.empty() || binding.to == to);
}

/// A binding that names only a channel runs once a step, for the sender.
bool binds_whole_step(const Binding& binding) {
  return binding.process.empty() && binding.from.empty() && binding.to.empty();
}

/// Adds what follows each of the `marks` in the name, as `key`, `key2`, `key3` and so on.
void add_numbered(const std::string& name, const char* marks, const std::string& key,
                  PlaceholderValues& values) {
  std::size_t count = 0;
  for (std::size_t at = name.find_first_of(marks); at != std::string::npos;
       at = name.find_first_of(marks, at + 1)) {
    const std::string part = name.substr(at + 1, name.find_first_of(",)]", at + 1) - at - 1);
    values[++count == 1 ? key : key + std::to_string(count)] = without_spaces(part);
  }
}

PlaceholderValues placeholder_values(const Plan::Move& move, const std::string& channel,
                                     Fraction time) {
  PlaceholderValues values{
      {"process", move.process}, {"from", move.from}, {"to", move.to}, {"time", time.text()}};
  if (!channel.empty()) values["channel"] = channel;
  add_numbered(channel, "[", "index", values);
  add_numbered(move.process, "(,", "instance", values);
  for (const auto& [name, value] : move.select) values[name] = std::to_string(value);
  return values;
}

InputError binding_error(const Binding& binding, const std::string& message) {
  return InputError{binding.origin.empty() ? message : binding.origin + ": " + message};
}

void check_placeholders(const Binding& binding, const Plan::Move& move,
                        const PlaceholderValues& values) {
  for (const Command& command : binding.commands) {
    for (const std::string& name : placeholders_in(command)) {
      if (values.contains(name)) continue;
      std::vector<std::string> known;
      for (const auto& entry : values) known.push_back(entry.first);
      std::string hint = suggestion(name, known);
      if (hint.empty()) {
        hint = fmt::format("; it has {}; for the text itself write {{{{{}}}}}",
                           boost::join(known, ", "), name);
      }
      throw binding_error(binding, fmt::format("{}'s edge {} -> {} has no value for {{{}}}{}",
                                               move.process, move.from, move.to, name, hint));
    }
  }
}

/// The channels that the expression may name, in whatever state.
std::vector<CellId> possible_cells(const Network& network, const Expr& expr) {
  if (const std::optional<CellId> cell = network.fixed_cell(expr)) return {*cell};
  std::vector<CellId> cells;
  if (expr.op() == Op::kConditional) {
    cells = possible_cells(network, expr.operand(1));
    std::ranges::copy(possible_cells(network, expr.operand(2)), std::back_inserter(cells));
  } else if (expr.op() == Op::kIndex || expr.op() == Op::kField) {
    const Type& whole = expr.operand(0).type();
    const bool is_field = expr.op() == Op::kField;
    const std::size_t first = is_field ? whole.fields[expr.value()].offset : 0;
    const std::size_t end = is_field ? first + 1 : whole.cells;
    for (const CellId base : possible_cells(network, expr.operand(0))) {
      for (std::size_t offset = first; offset < end; offset += expr.type().cells) {
        cells.push_back(id_at<CellId>(index_of(base) + offset));
      }
    }
  }
  return cells;
}

/// A channel of the edge that the binding accepts, with "" for an edge that has none.
std::optional<std::string> bound_channel(const Binding& binding, const Network& network,
                                         const Edge& edge) {
  if (edge.sync == Edge::Sync::kNone) {
    return binding.channel.empty() ? std::optional<std::string>("") : std::nullopt;
  }
  if (binds_whole_step(binding) && edge.sync != Edge::Sync::kSend) return {};
  for (const CellId cell : possible_cells(network, edge.channel)) {
    if (std::string name = network.cell_name(cell); binds_channel(binding, name)) return name;
  }
  return {};
}

/// Says which of the binding's names is at fault.
std::string why_unmatched(const Binding& binding, const Network& network) {
  std::set<std::string> channels;
  std::set<std::string> processes;
  std::set<std::string> locations;
  bool channel_known = binding.channel.empty();
  for (const Channel& channel : network.channels) {
    const std::string name = network.cell_name(channel.cell);
    channels.insert({name, name.substr(0, name.find('['))});
    channel_known = channel_known || binds_channel(binding, name);
  }
  for (const Process& process : network.processes) {
    processes.insert({process.name, process.name.substr(0, process.name.find('('))});
    if (!process.template_name.empty()) processes.insert(process.template_name);
    if (!binds_process(binding, process.name, process.template_name)) continue;
    for (const Location& location : process.locations) locations.insert(location.name);
  }

  const std::string owner = binding.process.empty() ? "the model" : binding.process;
  const auto lacks = [](std::string_view who, std::string_view what, const std::string& name,
                        const std::set<std::string>& known) {
    return fmt::format("{} has no {} '{}'{}", who, what, name,
                       suggestion(name, std::vector(known.begin(), known.end())));
  };
  if (!channel_known) return lacks("the model", "channel", binding.channel, channels);
  if (locations.empty()) return lacks("the model", "process", binding.process, processes);
  for (const std::string& name : {binding.from, binding.to}) {
    if (!name.empty() && !locations.contains(name))
      return lacks(owner, "location", name, locations);
  }
  const auto part = [](const std::string& word, const std::string& name) {
    return name.empty() ? "" : word + name;
  };
  return owner + " has no edge" + part(" from ", binding.from) + part(" to ", binding.to) +
         part(binds_whole_step(binding) ? " that sends on " : " on ", binding.channel);
}

void check_binding(const Binding& binding, const Network& network) {
  bool matched = false;
  for (const Process& process : network.processes) {
    if (!binds_process(binding, process.name, process.template_name)) continue;
    for (const Edge& edge : process.edges) {
      const std::string& from = process.locations[edge.source].name;
      const std::string& to = process.locations[edge.target].name;
      if (!binds_locations(binding, from, to)) continue;
      const std::optional<std::string> channel = bound_channel(binding, network, edge);
      if (!channel) continue;
      matched = true;
      const Plan::Move move{process.name, from, to, {}, edge.selected};
      check_placeholders(binding, move, placeholder_values(move, *channel, Fraction{}));
    }
  }
  if (!matched) throw binding_error(binding, why_unmatched(binding, network));
}

void bind_move(const Binding& binding, std::size_t position, Plan::Step& step) {
  const Plan::Move& move = step.moves[position];
  if ((position > 0 && binds_whole_step(binding)) ||
      !binds_locations(binding, move.from, move.to) || !binds_channel(binding, step.channel) ||
      !binds_process(binding, move.process, move.template_name)) {
    return;
  }
  const PlaceholderValues values = placeholder_values(move, step.channel, step.time);
  check_placeholders(binding, move, values);
  for (const Command& pattern : binding.commands) {
    step.commands.push_back(fill_placeholders(pattern, values));
  }
}

}  // namespace

void check_bindings(const Bindings& bindings, const Network& network) {
  for (const Binding& binding : bindings.bindings) check_binding(binding, network);
}

void apply_bindings(const Bindings& bindings, Plan& plan) {
  plan.seconds_per_unit = bindings.seconds_per_unit;
  plan.safe_state.clear();
  for (const Command& pattern : bindings.safe_state) {
    plan.safe_state.push_back(fill_placeholders(pattern, {}));
  }
  for (Plan::Step& step : plan.steps) {
    step.commands.clear();
    for (std::size_t i = 0; i < step.moves.size(); ++i) {
      for (const Binding& binding : bindings.bindings) bind_move(binding, i, step);
    }
  }
}

}  // namespace optempo

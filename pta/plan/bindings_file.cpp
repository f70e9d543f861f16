#include <algorithm>
#include <array>

#include "pta/model/files.hpp"
#include "pta/plan/bindings.hpp"
#include "pta/plan/json_reader.hpp"

namespace optempo {
namespace {

/// A number of seconds, or a string like "500 ms".
Fraction read_time_unit(const JsonReader& entry) {
  std::optional<Fraction> seconds;
  if (entry.kind() != Json::Kind::kString) {
    seconds = entry.fraction();
  } else {
    const std::array<std::pair<std::string_view, Fraction>, 4> units{
        {{"ms", {1, 1000}}, {"s", {1, 1}}, {"min", {60, 1}}, {"h", {3600, 1}}}};
    std::string text = entry.string();
    std::erase(text, ' ');
    const std::size_t split = std::min(text.find_first_not_of("0123456789./"), text.size());
    const auto count = split == 0 ? Fraction{1} : Fraction::parse(text.substr(0, split));
    for (const auto& [name, length] : units) {
      if (count && name == text.substr(split)) seconds = *count * length;
    }
  }
  if (seconds && *seconds > Fraction{}) return *seconds;
  throw entry.error(R"(expected a time above 0, such as "500 ms", "1 s", "15 min" or "1 h")");
}

/// Under each target's name, one text or a list of them.
std::vector<Command> read_command_patterns(const JsonReader& entry) {
  std::vector<Command> commands;
  for (const std::string& target : command_targets()) {
    const std::optional<JsonReader> found = entry.find(target);
    if (!found) continue;
    const bool is_list = found->kind() == Json::Kind::kArray;
    for (const JsonReader& text : is_list ? found->items() : std::vector{*found}) {
      if (text.string().find('\0') != std::string::npos) {
        throw text.error("a command cannot hold a null character");
      }
      commands.push_back({target, text.string()});
    }
  }
  if (commands.empty()) throw entry.error(R"(expected a command, such as "shell": "echo on")");
  return commands;
}

Binding read_binding(const JsonReader& entry) {
  std::vector<std::string> keys = command_targets();
  keys.insert(keys.begin(), {"channel", "process", "from", "to"});
  entry.allow_only(keys);
  const auto name = [&](std::string_view key) -> std::string {
    const std::optional<JsonReader> found = entry.find(key);
    if (found && found->string().empty()) throw found->error("expected a name");
    return found ? found->string() : "";
  };
  Binding binding{name("channel"), name("process"), name("from"), name("to")};
  if ((binding.channel + binding.process + binding.from + binding.to).empty()) {
    throw entry.error("a binding needs a 'channel', a 'process', a 'from' or a 'to'");
  }
  binding.commands = read_command_patterns(entry);
  binding.origin = entry.where();
  return binding;
}

std::vector<Command> read_safe_state(const JsonReader& entry) {
  entry.allow_only(command_targets());
  std::vector<Command> commands = read_command_patterns(entry);
  for (const Command& command : commands) {
    if (const std::vector<std::string> names = placeholders_in(command); !names.empty()) {
      throw entry.error("the safe state belongs to no step, so it has no {" + names[0] +
                        "}; for the text itself write {{" + names[0] + "}}");
    }
  }
  return commands;
}

}  // namespace

Bindings read_bindings(const std::filesystem::path& path) {
  return parse_bindings(read_file(path), path.string());
}

Bindings parse_bindings(std::string text, const std::string& file) {
  const JsonReader root = JsonReader::parse(std::move(text), file);
  root.allow_only({"time_unit", "safe_state", "bindings"});
  Bindings result{read_time_unit(root["time_unit"])};
  for (const JsonReader& entry : root["bindings"].items()) {
    result.bindings.push_back(read_binding(entry));
  }
  if (const auto safe_state = root.find("safe_state")) {
    result.safe_state = read_safe_state(*safe_state);
  }
  return result;
}

}  // namespace optempo

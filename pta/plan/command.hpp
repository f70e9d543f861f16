#pragma once

#include <map>
#include <string>
#include <vector>

namespace optempo {

/// What a device is told to do.
struct Command {
  /// The code generator that it is for; one of `command_targets()`.
  std::string target;
  std::string text;
  /// Values that are kept out of the text. A shell command has them as $1, $2, ...
  std::vector<std::string> arguments;

  bool operator==(const Command&) const = default;
};

std::vector<std::string> command_targets();

/// The names between braces in the text. `${name}` and `{{name}}` are no placeholders.
std::vector<std::string> placeholders_in(const Command& pattern);

/// Fills in the placeholders, each of which must have a value. Whatever a value holds, the target
/// takes it as plain text.
Command fill_placeholders(const Command& pattern, const std::map<std::string, std::string>& values);

}  // namespace optempo

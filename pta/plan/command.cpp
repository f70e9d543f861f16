#include "pta/plan/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace optempo {
namespace {

constexpr std::string_view kNameBytes =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

/// Literal text, and then a placeholder unless it is the last piece.
struct TextPiece {
  std::string literal;
  std::string placeholder;
};

/// The name between the brace at `at` and its closing brace, or nothing if there is none.
std::string_view braced_name(std::string_view text, std::size_t at) {
  if (at >= text.size() || text[at] != '{') return {};
  const std::size_t end = text.find_first_not_of(kNameBytes, at + 1);
  if (end == std::string_view::npos || text[end] != '}') return {};
  const bool is_count = text[at + 1] >= '0' && text[at + 1] <= '9';
  return is_count ? "" : text.substr(at + 1, end - at - 1);
}

std::vector<TextPiece> split_at_placeholders(std::string_view text) {
  std::vector<TextPiece> pieces(1);
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view name = braced_name(text, at);
    const std::string_view escaped = text[at] == '{' ? braced_name(text, at + 1) : "";
    if (!escaped.empty() && text.substr(at + escaped.size() + 3).starts_with('}')) {
      pieces.back().literal += text.substr(at + 1, escaped.size() + 2);
      at += escaped.size() + 4;
    } else if (!name.empty() && !pieces.back().literal.ends_with('$')) {
      pieces.back().placeholder = name;
      pieces.emplace_back();
      at += name.size() + 2;
    } else {
      pieces.back().literal += text[at++];
    }
  }
  return pieces;
}

/// The quote that is open at the end of a shell text, or a space. A command substitution starts
/// afresh.
char open_quote(std::string_view text) {
  std::string open = " ";
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char byte = text[i];
    const char inner = open.back();
    if (inner == '\'') {
      if (byte == '\'') open.pop_back();
    } else if (byte == '\\') {
      ++i;
    } else if ((byte == inner && (byte == '"' || byte == '`')) || (byte == ')' && inner == '(')) {
      open.pop_back();
    } else if (byte == '`' || (byte == '(' && i > 0 && text[i - 1] == '$') ||
               (inner != '"' && (byte == '"' || byte == '\'' || byte == '('))) {
      open += byte;
    }
  }
  return open.back() == '"' || open.back() == '\'' ? open.back() : ' ';
}

/// Whether the value, written between these two texts, is just so many more letters of a word.
bool is_inert(std::string_view before, std::string_view value, std::string_view after) {
  constexpr std::array<std::string_view, 17> kReserved{
      "case", "coproc", "do",       "done",   "elif", "else", "esac",  "fi",   "for",
      "if",   "in",     "function", "select", "then", "time", "until", "while"};
  const auto plain = [](char byte) {
    return byte == '.' || byte == '-' || kNameBytes.find(byte) != std::string_view::npos;
  };
  if (value.empty() || !std::ranges::all_of(value, plain)) return false;
  if (std::ranges::find(kReserved, value) != kReserved.end()) return false;
  // It must not lengthen a `$name`, nor become a file descriptor or a variable that is assigned.
  const std::string_view stem = before.substr(0, before.find_last_not_of(kNameBytes) + 1);
  return !stem.ends_with('$') && !stem.ends_with('~') && !stem.ends_with("${") &&
         after.find_first_of("<>=(") != 0;
}

/// Any value that is not plainly inert becomes a positional parameter. The shell never parses what
/// a parameter holds, so even a misjudged quote cannot turn the value into syntax.
void append_for_shell(const std::string& value, std::string_view after, Command& command) {
  if (is_inert(command.text, value, after)) {
    command.text += value;
    return;
  }
  command.arguments.push_back(value);
  const char quote = open_quote(command.text);
  const std::string parameter = fmt::format("${{{}}}", command.arguments.size());
  if (quote == '"') {
    command.text += parameter;
  } else {
    command.text += fmt::format("{0}\"{1}\"{0}", quote == '\'' ? "'" : "", parameter);
  }
}

}  // namespace

std::vector<std::string> command_targets() { return {"shell"}; }

std::vector<std::string> placeholders_in(const Command& pattern) {
  std::vector<std::string> names;
  for (TextPiece& piece : split_at_placeholders(pattern.text)) {
    if (!piece.placeholder.empty()) names.push_back(std::move(piece.placeholder));
  }
  return names;
}

Command fill_placeholders(const Command& pattern,
                          const std::map<std::string, std::string>& values) {
  const std::vector<TextPiece> pieces = split_at_placeholders(pattern.text);
  Command command{pattern.target};
  for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
    command.text += pieces[i].literal;
    append_for_shell(values.at(pieces[i].placeholder), pieces[i + 1].literal, command);
  }
  command.text += pieces.back().literal;
  return command;
}

}  // namespace optempo

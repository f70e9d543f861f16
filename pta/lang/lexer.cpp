#include "pta/lang/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <pugixml.hpp>

#include "pta/lang/limits.hpp"
#include "pta/lang/words.hpp"

namespace optempo::lang {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_high_byte(char c) { return static_cast<unsigned char>(c) >= 0x80U; }

/// Letters with accents count. In UTF-8, C2 and E2 lead the signs and the punctuation.
bool starts_word(char c) {
  return is_ascii_letter(c) || c == '_' || (is_high_byte(c) && c != '\xC2' && c != '\xE2');
}

bool continues_word(char c) { return starts_word(c) || is_digit(c) || c == '$' || c == '#'; }

template <class Predicate>
std::size_t run_length(std::string_view text, std::size_t from, Predicate belongs) {
  while (from < text.size() && belongs(text[from])) ++from;
  return from;
}

bool is_blank_to_line_end(std::string_view text) {
  const std::size_t next = text.find_first_not_of(" \t");
  return next == std::string_view::npos || text[next] == '\r' || text[next] == '\n';
}

std::size_t symbol_length(std::string_view text) {
  static constexpr std::array<std::string_view, 27> kLongSymbols = {
      "==", "&&", "<=", ">=", "->", ":=", "!=", "||", "++", "--", "+=", "-=", "<<=", ">>=",
      "<<", ">>", "*=", "/=", "%=", "&=", "|=", "^=", "<?", ">?", "=<", "=>", "**"};
  if (is_high_byte(text[0])) {
    return run_length(text, 1, [](char c) { return (static_cast<unsigned char>(c) >> 6U) == 2; });
  }
  if (text.size() == 1 || text[1] == ' ' || continues_word(text[1])) return 1;
  for (const std::string_view symbol : kLongSymbols) {
    if (text[0] == symbol[0] && text.starts_with(symbol)) return symbol.size();
  }
  return 1;
}

/// The token that `text` starts with.
Token scan_token(std::string_view text) {
  const auto token = [&](Token::Kind kind, std::size_t length) {
    return Token{.text = text.substr(0, length), .kind = kind};
  };
  if (starts_word(text[0])) return token(Token::Kind::kWord, run_length(text, 1, continues_word));
  if (is_digit(text[0])) {
    const std::size_t digits = run_length(text, 1, is_digit);
    const bool more = digits + 1 < text.size() && is_digit(text[digits + 1]);
    if (more && (text[digits] == '.' || text[digits] == 'e' || text[digits] == 'E')) {
      return token(Token::Kind::kDecimal, run_length(text, digits + 1, is_digit));
    }
    return token(Token::Kind::kInteger, digits);
  }
  if (text[0] == '"') {
    const std::size_t close = run_length(text, 1, [](char c) { return c != '"' && c != '\n'; });
    if (close < text.size() && text[close] == '"') return token(Token::Kind::kString, close + 1);
  }
  return token(Token::Kind::kSymbol, symbol_length(text));
}

/// Whether a line is the end of a sentence, which no declaration can be: it has only words, commas
/// and a final full stop, and starts with three words of which the first starts no declaration.
bool is_prose(std::string_view line) {
  line = trimmed(line);
  const auto fits = [](char c) { return starts_word(c) || c == ' ' || c == ',' || c == '\''; };
  if (!line.ends_with('.') || run_length(line, 0, fits) != line.size() - 1) return false;
  const std::string_view first = line.substr(0, line.find(' '));
  const std::string_view clause = line.substr(0, line.find(','));
  return std::ranges::count(clause, ' ') >= 2 && first != "system" && !is_type_word(first);
}

/// What the entity `&...;` stands for; empty if it is neither predefined nor a character number.
std::string entity_text(std::string_view entity) {
  if (entity == "&lt;") return "<";
  if (entity == "&gt;") return ">";
  if (entity == "&amp;") return "&";
  pugi::xml_document document;
  document.load_buffer(entity.data(), entity.size(), pugi::parse_escapes | pugi::parse_fragment,
                       pugi::encoding_utf8);
  const std::string text = document.first_child().value();
  return text == entity ? "" : text;
}

}  // namespace

Passage add_passage(Sources& sources, std::string text, const std::string& file) {
  if (text.size() > kMaxFileBytes) {
    throw InputError(
        fmt::format("{}: the file is larger than the limit of {} MB", file, kMaxFileBytes >> 20U));
  }
  const auto size = static_cast<std::uint32_t>(text.size());
  return {sources.add({file, "", std::make_shared<const std::string>(std::move(text))}), size};
}

bool is_word(std::string_view text) {
  return !text.empty() && starts_word(text[0]) &&
         run_length(text, 1, continues_word) == text.size();
}

Tokens::Tokens(const Passage& passage, const Sources& sources)
    : passage_(passage),
      text_(std::string_view(*sources.at(passage.begin).text)
                .substr(passage.begin.offset, passage.end_offset - passage.begin.offset)) {
  if (passage.xml_escaped && text_.find_first_of("&<") != std::string_view::npos) decode(sources);
  tokens_.reserve(text_.size() / 3 + 2);
  std::size_t last_end = 0;
  while (true) {
    bool new_line = tokens_.empty();
    const std::size_t at = skip_blanks(last_end, new_line, sources);
    if (at == text_.size()) break;
    Token token = scan_token(text_.substr(at));
    token.offset = place_at(at).offset;
    token.starts_line = new_line;
    tokens_.push_back(token);
    last_end = at + token.text.size();
  }
  // A cut-off text is reported where it stops, and not on the blank line below.
  tokens_.push_back({.offset = place_at(last_end).offset, .starts_line = true});
}

std::uint32_t Tokens::end_of(const Token& token) const {
  return place_at(token.text.data() - text_.data() + token.text.size()).offset;
}

void Tokens::decode(const Sources& sources) {
  const std::string_view raw = text_;
  const auto offset = [&](std::size_t at) {
    return passage_.begin.offset + static_cast<std::uint32_t>(at);
  };
  raw_offsets_.reserve(raw.size() + 1);
  bool verbatim = false;
  for (std::size_t at = 0; at < raw.size();) {
    const std::string_view rest = raw.substr(at);
    const std::string_view marker = verbatim ? "]]>" : "<![CDATA[";
    if (rest[0] == marker[0] && rest.starts_with(marker)) {
      verbatim = !verbatim;
      at += marker.size();
    } else if (!verbatim && rest[0] == '<') {
      if (!rest.starts_with("<!--")) {
        throw sources.error({passage_.begin.source, offset(at)}, "in XML, write '<' as '&lt;'");
      }
      at += std::min(rest.find("-->", 4), rest.size()) + 3;
    } else {
      const std::size_t length = !verbatim && rest[0] == '&' ? rest.substr(0, 12).find(';') + 1 : 0;
      const std::string entity = length == 0 ? "" : entity_text(rest.substr(0, length));
      decoded_ += entity.empty() ? rest.substr(0, 1) : entity;
      raw_offsets_.resize(decoded_.size(), offset(at));
      at += entity.empty() ? 1 : length;
    }
  }
  raw_offsets_.push_back(passage_.end_offset);
  text_ = decoded_;
}

std::size_t Tokens::skip_blanks(std::size_t at, bool& new_line, const Sources& sources) {
  bool continued = false;
  while (at < text_.size()) {
    const std::string_view rest = text_.substr(at);
    const char c = rest[0];
    if (c == ' ' || c == '\t' || c == '\f') {
      ++at;
    } else if (c == '\n' || c == '\r') {
      new_line = new_line || !continued;
      continued = false;
      at += rest.starts_with("\r\n") ? 2 : 1;
    } else if (rest.starts_with("//")) {
      at = skip_line_comment(at);
    } else if (rest.starts_with("/*")) {
      const std::size_t close = rest.find("*/", 2);
      if (close == std::string_view::npos) {
        throw sources.error(place_at(at), "this comment is never closed");
      }
      at += close + 2;
    } else if (rest.starts_with(kNoBreakSpace)) {
      at += kNoBreakSpace.size();
    } else if (c == '\\' && is_blank_to_line_end(rest.substr(1))) {
      continued = true;
      ++at;
    } else {
      break;
    }
  }
  return at;
}

std::size_t Tokens::skip_line_comment(std::size_t at) {
  const auto in_line = [](char c) { return c != '\n' && c != '\r'; };
  const std::size_t end = run_length(text_, at, in_line);
  if (!passage_.wrapped_comments || end == text_.size()) return end;
  const std::size_t next = end + (text_.substr(end).starts_with("\r\n") ? 2 : 1);
  const std::size_t next_end = run_length(text_, next, in_line);
  if (!is_prose(text_.substr(next, next_end - next))) return end;
  wrapped_lines_.push_back(place_at(text_.find_first_not_of(" \t", next)));
  return next_end;
}

Place Tokens::place_at(std::size_t position) const {
  return {passage_.begin.source, raw_offsets_.empty()
                                     ? passage_.begin.offset + static_cast<std::uint32_t>(position)
                                     : raw_offsets_[position]};
}

}  // namespace optempo::lang

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pta/model/error.hpp"

namespace optempo::lang {

/// A run of bytes in one of the sources: a whole file, an XML label or a query.
struct Passage {
  Place begin;
  std::uint32_t end_offset = 0;
  /// Whether it is XML content, with entities, CDATA sections and XML comments.
  bool xml_escaped = false;
  /// Whether a sentence on the line below a `//` comment counts as the rest of that comment.
  bool wrapped_comments = false;
};

/// Adds a text to the sources and returns all of it.
Passage add_passage(Sources& sources, std::string text, const std::string& file);

struct Token {
  /// Keywords are words, since most of them are also legal names.
  enum class Kind : std::uint8_t { kWord, kInteger, kDecimal, kString, kSymbol, kEnd };

  std::string_view text;
  /// In the raw file.
  std::uint32_t offset = 0;
  Kind kind = Kind::kEnd;
  /// Whether a line ends before it, outside block comments and with no backslash to continue it.
  bool starts_line = false;
};

/// The tokens of a passage; the last is kEnd. A stray character is a symbol that no rule accepts.
class Tokens {
 public:
  Tokens(const Passage& passage, const Sources& sources);
  Tokens(const Tokens&) = delete;
  Tokens& operator=(const Tokens&) = delete;

  const std::vector<Token>& all() const { return tokens_; }
  /// Where lines were taken as the rest of a comment.
  const std::vector<Place>& wrapped_lines() const { return wrapped_lines_; }
  /// The raw offset just past a token.
  std::uint32_t end_of(const Token& token) const;

 private:
  void decode(const Sources& sources);
  std::size_t skip_blanks(std::size_t at, bool& new_line, const Sources& sources);
  std::size_t skip_line_comment(std::size_t at);
  Place place_at(std::size_t position) const;

  Passage passage_;
  std::string_view text_;
  std::string decoded_;
  /// The raw offset of each decoded byte, and of the end. Empty if nothing needed decoding.
  std::vector<std::uint32_t> raw_offsets_;
  std::vector<Token> tokens_;
  std::vector<Place> wrapped_lines_;
};

/// Whether the lexer reads all of `text` as one word.
bool is_word(std::string_view text);

}  // namespace optempo::lang

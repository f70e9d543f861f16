#pragma once

#include <algorithm>
#include <string_view>

#include "pta/lang/lexer.hpp"
#include "pta/lang/syntax.hpp"

namespace optempo::lang {

/// The error for a feature that is refused by name. `feature` is a plural: "stopwatches".
InputError unsupported(const Sources& sources, Place place, std::string_view feature);

/// A position in the tokens of a passage, which the parsing functions advance.
class Cursor {
 public:
  Cursor(const Passage& passage, const Sources& sources, Dialect& dialect, NodeStore& nodes);

  const Token& peek(std::size_t ahead = 0) const {
    return tokens_.all()[std::min(position_ + ahead, tokens_.all().size() - 1)];
  }
  bool at(std::string_view text, std::size_t ahead = 0) const { return peek(ahead).text == text; }
  bool at_word(std::size_t ahead = 0) const { return peek(ahead).kind == Token::Kind::kWord; }
  bool at_end() const { return peek().kind == Token::Kind::kEnd; }
  Place place() const { return {source_, peek().offset}; }

  const Token& take();
  bool accept(std::string_view text) {
    if (!at(text)) return false;
    ++position_;
    return true;
  }
  void expect(std::string_view text);
  void expect_end() const;
  /// Any word. `what` describes it for the error: "a location".
  Name word(std::string_view what);
  /// A word that is no keyword.
  Name name(std::string_view what);

  std::size_t position() const { return position_; }
  void rewind(std::size_t position) { position_ = position; }

  /// "expected WHAT, but found ..." at the next token.
  InputError expected(std::string_view what) const;
  InputError unsupported(std::string_view feature) const;
  InputError error(Place place, std::string_view message) const;
  void warn(Place place, std::string_view message);

  Dialect& dialect() { return dialect_; }
  /// Notes a form that only UPPAAL 3 has, which also tells the precedence.
  void saw_version3();

  /// Stores the node, unless the tree has grown too high.
  NodePtr make(const NodeDraft& draft) const;

  /// Counts one level of the parser's recursion while it lives.
  class Nested {
   public:
    explicit Nested(Cursor& cursor);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --cursor_.nesting_; }

   private:
    Cursor& cursor_;
  };

 private:
  const Sources& sources_;
  Dialect& dialect_;
  NodeStore& nodes_;
  Tokens tokens_;
  std::uint32_t source_;
  std::size_t position_ = 0;
  int nesting_ = 0;
};

}  // namespace optempo::lang

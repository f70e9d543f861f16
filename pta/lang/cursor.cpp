#include "pta/lang/cursor.hpp"

#include <fmt/format.h>

#include "pta/lang/limits.hpp"
#include "pta/lang/words.hpp"

namespace optempo::lang {

InputError unsupported(const Sources& sources, Place place, std::string_view feature) {
  return sources.error(place, fmt::format("{} are not supported", feature));
}

Cursor::Cursor(const Passage& passage, const Sources& sources, Dialect& dialect, NodeStore& nodes)
    : sources_(sources),
      dialect_(dialect),
      nodes_(nodes),
      tokens_(passage, sources),
      source_(passage.begin.source) {
  for (const Place line : tokens_.wrapped_lines()) {
    warn(line, "this line is read as the rest of the comment above it");
  }
}

const Token& Cursor::take() {
  const Token& token = peek();
  if (!at_end()) ++position_;
  return token;
}

void Cursor::expect(std::string_view text) {
  if (!accept(text)) throw expected(fmt::format("'{}'", text));
}

void Cursor::expect_end() const {
  if (!at_end()) throw expected("nothing more");
}

Name Cursor::word(std::string_view what) {
  if (!at_word()) throw expected(what);
  const Place start = place();
  return {std::string(take().text), start};
}

Name Cursor::name(std::string_view what) {
  if (is_keyword(peek().text)) throw expected(what);
  return word(what);
}

InputError Cursor::expected(std::string_view what) const {
  if (at_end()) return error(place(), fmt::format("expected {}, but the text ends here", what));
  const std::string_view found = peek().text.substr(0, 40);
  if (const auto byte = static_cast<unsigned char>(found[0]); byte < ' ') {
    return error(place(), fmt::format("expected {}, but found the byte {:#04x}", what, byte));
  }
  return error(place(), fmt::format("expected {}, but found '{}'", what, found));
}

InputError Cursor::unsupported(std::string_view feature) const {
  return lang::unsupported(sources_, place(), feature);
}

InputError Cursor::error(Place place, std::string_view message) const {
  return sources_.error(place, message);
}

void Cursor::warn(Place place, std::string_view message) {
  // Each one costs a scan of the file for its line number, and nobody reads hundreds.
  constexpr std::size_t kMaxWarnings = 20;
  if (dialect_.warnings.size() == kMaxWarnings) return;
  dialect_.warnings.emplace_back(error(place, message).what());
}

void Cursor::saw_version3() {
  dialect_.version3 = true;
  if (dialect_.precedence == Precedence::kUnknown) dialect_.precedence = Precedence::kOld;
}

NodePtr Cursor::make(const NodeDraft& draft) const {
  const NodePtr node = nodes_.add(draft);
  if (node->height > kMaxTreeHeight) {
    throw error(draft.place, fmt::format("this chain of operators is longer than the limit of {}; "
                                         "group it with parentheses",
                                         kMaxTreeHeight));
  }
  return node;
}

Cursor::Nested::Nested(Cursor& cursor) : cursor_(cursor) {
  if (cursor.nesting_ == kMaxNesting) {
    throw cursor.error(cursor.place(),
                       fmt::format("nesting is deeper than the limit of {}", kMaxNesting));
  }
  ++cursor.nesting_;
}

}  // namespace optempo::lang

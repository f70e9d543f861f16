#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "plants/decimal.hpp"
#include "pta/model/error.hpp"

namespace optempo {

/// Reads the numbers of a benchmark file as editors and spreadsheets save them. Blanks, commas and
/// semicolons separate numbers; `#`, `%` and `//` start comments; lines before the first line of
/// numbers are titles. A comma is a decimal mark unless it separates numbers on that first line.
/// Everything here throws InputError for bad input.
class NumberReader {
 public:
  NumberReader(std::string text, std::string file);

  /// Nothing at the end of the file.
  std::optional<Decimal> next();
  /// The next number, which must be whole and within the limits. `what` names it in messages.
  std::int64_t count(std::string_view what, std::int64_t least, std::int64_t most);

  /// Whether no more numbers follow on the line of the one just read.
  bool at_line_end();
  bool ends_with_newline() const;
  std::size_t bytes_left() const { return text_.size() - at_; }

  /// Of the number just read.
  std::size_t position() const { return start_; }
  InputError error(std::string_view message) const { return error_at(start_, message); }
  InputError error_at(std::size_t position, std::string_view message) const;

 private:
  void skip_titles();
  /// Moves to the next word or line end.
  void skip_separators();
  void skip_line();
  /// The length of the separator at `position`, or 0.
  std::size_t separator_at(std::size_t position) const;
  bool comment_at(std::size_t position) const;
  std::string_view take_word();
  Decimal parse(std::string_view word) const;

  std::shared_ptr<const std::string> owner_;
  std::string_view text_;
  std::string file_;
  std::size_t at_ = 0;
  std::size_t start_ = 0;
  bool commas_separate_ = true;
};

}  // namespace optempo

#include "plants/number_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace optempo {
namespace {

constexpr std::string_view kLineEnds = "\n\r";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr std::string_view kDigits = "0123456789";

bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

/// "1,027" is a decimal in Denmark and a thousand in Britain.
bool could_group_thousands(std::string_view word) {
  const std::size_t comma = word.find(',');
  return comma >= 1 && comma <= 3 && word.size() == comma + 4 && word[0] != '0';
}

/// Whether commas part the numbers of this line, as in "6,6" and "6, 6" but not "6,0;6,0".
bool has_separating_commas(std::string_view line) {
  line = line.substr(0, line.find_last_of(kDigits) + 1);
  const std::size_t comma = line.find(',');
  if (comma == std::string_view::npos) return false;
  const bool between_digits = comma > 0 && kDigits.find(line[comma - 1]) != std::string::npos &&
                              kDigits.find(line[comma + 1]) != std::string::npos;
  return !between_digits || line.find_first_of(" \t;") == std::string_view::npos;
}

}  // namespace

NumberReader::NumberReader(std::string text, std::string file)
    : owner_(std::make_shared<const std::string>(std::move(text))),
      text_(*owner_),
      file_(std::move(file)) {
  if (text_.find('\0') != std::string_view::npos) {
    throw InputError{fmt::format("{}: this is not plain text; save it as UTF-8", file_)};
  }
  skip_titles();
}

void NumberReader::skip_titles() {
  while (at_ < text_.size()) {
    skip_separators();
    const std::size_t first = at_;
    std::size_t end = first;
    bool numbers_only = true;
    while (numbers_only && !at_line_end()) {
      const std::string_view word = take_word();
      numbers_only = word.find_first_not_of("0123456789.,+-eE") == std::string_view::npos &&
                     Fraction::parse(word.substr(0, word.find(','))).has_value();
      end = at_;
    }
    if (numbers_only && end > first) {
      commas_separate_ = has_separating_commas(text_.substr(first, end - first));
      at_ = start_ = first;
      return;
    }
    skip_line();
    if (at_ < text_.size()) ++at_;
  }
  throw InputError{fmt::format("{}: there is no line of numbers in this file", file_)};
}

std::size_t NumberReader::separator_at(std::size_t position) const {
  switch (text_[position]) {
    case ' ':
    case '\t':
    case ';':
    case '|':
    case '\f':
    case '\x1A':
      return 1;
    case ',':
      return commas_separate_ ? 1 : 0;
    default:
      return text_.substr(position).starts_with(kNoBreakSpace) ? kNoBreakSpace.size() : 0;
  }
}

bool NumberReader::comment_at(std::size_t position) const {
  const std::string_view rest = text_.substr(position);
  return rest[0] == '#' || rest[0] == '%' || rest.starts_with("//");
}

void NumberReader::skip_line() {
  at_ = std::min(text_.find_first_of(kLineEnds, at_), text_.size());
}

void NumberReader::skip_separators() {
  while (at_ < text_.size()) {
    // A comma that stands alone or ends a word is no decimal mark.
    const std::size_t length =
        text_[at_] == ',' && kDigits.find(text_.substr(at_ + 1, 1)) > 9 ? 1 : separator_at(at_);
    if (length > 0) {
      at_ += length;
    } else if (text_.substr(at_).starts_with("\"\"")) {
      at_ += 2;
    } else {
      if (comment_at(at_)) skip_line();
      return;
    }
  }
}

bool NumberReader::at_line_end() {
  skip_separators();
  return at_ == text_.size() || ends_line(text_[at_]);
}

bool NumberReader::ends_with_newline() const {
  return text_.find_first_of(kLineEnds, text_.find_last_of(kDigits)) != std::string_view::npos;
}

std::string_view NumberReader::take_word() {
  start_ = at_;
  if (text_[at_] == '"') {
    const std::size_t close = text_.find_first_of("\"\n\r", at_ + 1);
    if (close != std::string_view::npos && text_[close] == '"') {
      at_ = close + 1;
      return text_.substr(start_ + 1, close - start_ - 1);
    }
  }
  while (at_ < text_.size() && !ends_line(text_[at_]) && separator_at(at_) == 0 &&
         !comment_at(at_)) {
    ++at_;
  }
  const std::string_view word = text_.substr(start_, at_ - start_);
  return word.ends_with(',') ? word.substr(0, word.size() - 1) : word;
}

std::optional<Decimal> NumberReader::next() {
  // Nearly every number of a large file is a few digits between blanks. The text ends in a NUL.
  const char* const data = owner_->c_str();
  while (data[at_] == ' ' || data[at_] == '\n') ++at_;
  std::uint32_t whole = 0;
  const auto [end, fault] = std::from_chars(data + at_, data + text_.size(), whole);
  if (fault == std::errc{} && (*end == ' ' || *end == '\n')) {
    start_ = at_;
    at_ = end - data;
    return Decimal{whole};
  }
  while (at_line_end()) {
    if (at_ == text_.size()) return {};
    ++at_;
  }
  return parse(take_word());
}

Decimal NumberReader::parse(std::string_view word) const {
  std::string plain(word.substr(word.starts_with('+') ? 1 : 0));
  std::ranges::replace(plain, ',', '.');
  const std::optional<Fraction> value = Fraction::parse(plain);
  const std::string_view shown = word.substr(0, 40);
  if (!value && std::ranges::count(word, ',') > 1) {
    throw error(
        fmt::format("'{}' is not a number; commas can separate numbers only if they do so "
                    "on the first line too",
                    shown));
  }
  if (!value && word.find_first_not_of(kDigits) != std::string_view::npos) {
    throw error(fmt::format("'{}' is not a number", shown));
  }
  if (value && could_group_thousands(word)) {
    throw error(fmt::format("the comma in '{}' could mark decimals or thousands; write {} or {}",
                            word, plain, (*value * Fraction{1000}).text()));
  }
  if (const std::optional<Decimal> decimal = value ? Decimal::from(*value) : std::nullopt) {
    return *decimal;
  }
  throw error(fmt::format("'{}' does not fit: a number has {}", shown, Decimal::kLimits));
}

std::int64_t NumberReader::count(std::string_view what, std::int64_t least, std::int64_t most) {
  const std::optional<Decimal> value = next();
  if (!value) throw error(fmt::format("the file ends before {}", what));
  if (!value->is_whole() || *value < Decimal{least} || *value > Decimal{most}) {
    throw error(fmt::format("{} must be a whole number from {} to {}, not {}", what, least, most,
                            value->text()));
  }
  return value->millionths() / Decimal::kOne;
}

InputError NumberReader::error_at(std::size_t position, std::string_view message) const {
  Sources sources;
  Place place = sources.add({file_, "", owner_});
  place.offset = static_cast<std::uint32_t>(position);
  return sources.error(place, message);
}

}  // namespace optempo

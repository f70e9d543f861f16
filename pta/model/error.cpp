#include "pta/model/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace optempo {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

bool same_letter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// Edits between two names, blind to case; swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = above[j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replace});
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// The line with a caret below it. XML is often one long line, so only the nearby part is shown.
std::string excerpt(std::string_view line, std::size_t at) {
  constexpr std::size_t kReach = 70;
  std::size_t from = at > kReach ? at - kReach : 0;
  std::size_t to = std::min(line.size(), at + kReach);
  while (from < at && !starts_character(line[from])) ++from;
  while (to < line.size() && !starts_character(line[to])) ++to;
  std::string shown(line.substr(from, to - from));
  std::ranges::replace_if(
      shown, [](unsigned char byte) { return byte < ' '; }, ' ');
  const auto indent = std::ranges::count_if(line.substr(from, at - from), starts_character);
  return fmt::format("  {}\n  {:{}}^", shown, "", indent);
}

}  // namespace

Place Sources::add(Source source) {
  sources_.push_back(std::move(source));
  return {static_cast<std::uint32_t>(sources_.size()), 0};
}

InputError Sources::error(Place place, std::string_view message) const {
  if (place.source == 0) return InputError{std::string(message)};
  const Source& source = sources_[place.source - 1];
  const std::string_view text = *source.text;
  const std::string_view before = text.substr(0, place.offset);
  const std::size_t start = before.rfind('\n') + 1;
  const std::string_view line = text.substr(start, text.find('\n', before.size()) - start);
  return InputError{fmt::format("{}:{}:{}: {}{}\n{}", source.file,
                                1 + std::ranges::count(before, '\n'),
                                1 + std::ranges::count_if(before.substr(start), starts_character),
                                message, source.context.empty() ? "" : " (" + source.context + ")",
                                excerpt(line, before.size() - start))};
}

std::string suggestion(std::string_view name, std::span<const std::string> candidates) {
  const std::string* nearest = nullptr;
  std::size_t too_far = std::min<std::size_t>(name.size() / 3 + 2, 4);
  for (const std::string& candidate : candidates) {
    if (candidate.size() > name.size() + too_far || name.size() > candidate.size() + too_far) {
      continue;
    }
    const std::size_t distance = edit_distance(name, candidate);
    if (distance < too_far && distance < std::max(name.size(), candidate.size())) {
      too_far = distance;
      nearest = &candidate;
    }
  }
  return nearest == nullptr ? "" : fmt::format("; did you mean '{}'?", *nearest);
}

}  // namespace optempo

#include "pta/plan/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace optempo {
namespace {

constexpr std::size_t kLineWidth = 100;

/// The bytes of the well-formed UTF-8 character that `text` begins with, or 0.
std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  const unsigned char lead = byte(0);
  if (lead < 0x80) return 1;
  const std::size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0U) != 0x80U) return 0;
  }
  const bool overlong = (lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xF0 && byte(1) < 0x90);
  const bool unassignable = (lead == 0xED && byte(1) > 0x9F) || (lead == 0xF4 && byte(1) > 0x8F);
  return overlong || unassignable ? 0 : length;
}

void write_string(std::string_view text, std::string& out) {
  out += '"';
  while (!text.empty()) {
    const char first = text[0];
    const std::size_t length = character_length(text);
    if (first == '"' || first == '\\') {
      out += {'\\', first};
    } else if (first == '\n') {
      out += "\\n";
    } else if (length == 0 || static_cast<unsigned char>(first) < ' ') {
      // A stray byte is taken as Latin-1, the encoding of older models.
      out += fmt::format("\\u{:04x}", static_cast<unsigned char>(first));
    } else {
      out += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  out += '"';
}

bool is_container(const Json& value) { return value.kind() >= Json::Kind::kArray; }

/// Writes an array or an object, with `write_part` for each value and `gap` before it.
template <class WritePart>
void write_parts(const Json& value, std::string_view gap, std::string_view last_gap,
                 std::string& out, WritePart write_part) {
  const bool is_array = value.kind() == Json::Kind::kArray;
  const std::size_t count = is_array ? value.items().size() : value.members().size();
  out += is_array ? '[' : '{';
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) out += gap.empty() ? ", " : ",";
    out += gap;
    if (!is_array) {
      write_string(value.members()[i].key, out);
      out += ": ";
    }
    write_part(is_array ? value.items()[i] : value.members()[i].value);
  }
  out += last_gap;
  out += is_array ? ']' : '}';
}

/// Stops adding values once `out` is longer than `limit`.
void write_flat(const Json& value, std::size_t limit, std::string& out) {
  if (out.size() > limit) return;
  if (is_container(value)) {
    write_parts(value, "", "", out, [&](const Json& part) { write_flat(part, limit, out); });
  } else if (value.kind() == Json::Kind::kString) {
    write_string(value.text(), out);
  } else {
    out += value.kind() == Json::Kind::kNull ? "null" : value.text();
  }
}

void write_indented(const Json& value, const std::string& margin, std::string& out) {
  const auto is_number = [](const Json& item) { return item.kind() == Json::Kind::kNumber; };
  if (value.members().empty() && std::ranges::all_of(value.items(), is_number)) {
    write_flat(value, std::string::npos, out);
    return;
  }
  const std::size_t start = out.size();
  const std::size_t limit = out.rfind('\n') + kLineWidth;
  write_flat(value, limit, out);
  if (out.size() <= limit) return;
  out.resize(start);
  const std::string inner = margin + "  ";
  write_parts(value, inner, margin, out,
              [&](const Json& part) { write_indented(part, inner, out); });
}

}  // namespace

Json::Json(double value) {
  if (!std::isfinite(value)) return;
  kind_ = Kind::kNumber;
  text_ = fmt::format("{}", value);
}

Json::Json(Fraction value) : text_(value.text()) {
  kind_ = text_.find('/') == std::string::npos ? Kind::kNumber : Kind::kString;
}

Json Json::array() { return array(std::vector<Json>{}); }

Json Json::array(std::vector<Json> items) {
  Json result;
  result.kind_ = Kind::kArray;
  result.items_ = std::move(items);
  return result;
}

Json Json::object() { return object(std::vector<Member>{}); }

Json Json::object(std::vector<Member> members) {
  Json result;
  result.kind_ = Kind::kObject;
  result.members_ = std::move(members);
  return result;
}

void Json::set(std::string key, Json value) {
  const auto found = std::ranges::find(members_, key, &Member::key);
  if (found == members_.end()) {
    members_.push_back({std::move(key), std::move(value)});
  } else {
    found->value = std::move(value);
  }
}

const Json* Json::find(std::string_view key) const {
  const auto found = std::ranges::find(members_, key, &Member::key);
  return found == members_.end() ? nullptr : &found->value;
}

std::string Json::dump() const {
  std::string out;
  write_indented(*this, "\n", out);
  return out + '\n';
}

std::string Json::line() const {
  std::string out;
  write_flat(*this, std::string::npos, out);
  return out;
}

}  // namespace optempo

#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pta/plan/fraction.hpp"

namespace optempo {

/// A JSON value that keeps keys in order and numbers as written, so that decimals stay exact.
///
///     Json::object({{"plane", 1}, {"time", Fraction{311, 2}}}).dump()
///
/// Users' files are read through JsonReader, which gives errors their place.
class Json {
 public:
  enum class Kind : std::uint8_t { kNull, kBool, kNumber, kString, kArray, kObject };
  struct Member;

  Json();
  Json(bool value);
  template <std::integral Whole>
  Json(Whole value);
  /// The shortest decimal that reads back the same; null if it is not finite.
  Json(double value);
  /// A number if a decimal is exact, else a string like "7/3".
  Json(Fraction value);
  Json(std::string value);
  Json(std::string_view value);
  Json(const char* value);

  static Json array();
  static Json array(std::vector<Json> items);
  template <class Items>
  static Json array_of(const Items& items);
  static Json object();
  static Json object(std::vector<Member> members);

  /// Appends to an array.
  void push(Json item);
  /// Appends a key to an object, or replaces its value.
  void set(std::string key, Json value);

  Kind kind() const { return kind_; }
  /// A string's content, or a number or a boolean as written.
  const std::string& text() const { return text_; }
  const std::vector<Json>& items() const { return items_; }
  const std::vector<Member>& members() const { return members_; }
  /// Null if there is no such key.
  const Json* find(std::string_view key) const;

  /// Indented, with short values on one line, and a final newline.
  std::string dump() const;
  /// All on one line, without a newline.
  std::string line() const;

 private:
  friend class JsonBuilder;
  friend class JsonReader;

  Json(Kind kind, std::string text);

  Kind kind_ = Kind::kNull;
  /// Where it begins in the text that it was read from.
  std::uint32_t offset_ = 0;
  std::string text_;
  std::vector<Json> items_;
  std::vector<Member> members_;
};

struct Json::Member {
  std::string key;
  Json value;
};

// These may destroy `members_`, and so need Member to be complete.
inline Json::Json() = default;
inline Json::Json(Kind kind, std::string text) : kind_(kind), text_(std::move(text)) {}
inline Json::Json(bool value) : Json(Kind::kBool, value ? "true" : "false") {}
template <std::integral Whole>
Json::Json(Whole value) : Json(Kind::kNumber, std::to_string(value)) {}
inline Json::Json(std::string value) : Json(Kind::kString, std::move(value)) {}
inline Json::Json(std::string_view value) : Json(std::string(value)) {}
inline Json::Json(const char* value) : Json(std::string(value)) {}
inline void Json::push(Json item) { items_.push_back(std::move(item)); }

template <class Items>
Json Json::array_of(const Items& items) {
  return array(std::vector<Json>(items.begin(), items.end()));
}

}  // namespace optempo

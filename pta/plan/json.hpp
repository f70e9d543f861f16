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

  Json() = default;
  Json(bool value) : kind_(Kind::kBool), text_(value ? "true" : "false") {}
  template <std::integral Whole>
  Json(Whole value) : kind_(Kind::kNumber), text_(std::to_string(value)) {}
  /// The shortest decimal that reads back the same; null if it is not finite.
  Json(double value);
  /// A number if a decimal is exact, else a string like "7/3".
  Json(Fraction value);
  Json(std::string value) : kind_(Kind::kString), text_(std::move(value)) {}
  Json(std::string_view value) : Json(std::string(value)) {}
  Json(const char* value) : Json(std::string(value)) {}

  static Json array(std::vector<Json> items = {});
  template <class Items>
  static Json array_of(const Items& items) {
    return array(std::vector<Json>(items.begin(), items.end()));
  }
  static Json object();
  static Json object(std::vector<Member> members);

  /// Appends to an array.
  void push(Json item) { items_.push_back(std::move(item)); }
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

}  // namespace optempo

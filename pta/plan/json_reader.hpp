#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pta/model/error.hpp"
#include "pta/model/type.hpp"
#include "pta/plan/json.hpp"

namespace optempo {

/// A value within a user's JSON file. Whatever is not as asked throws InputError with the file,
/// line, column and path of the value. Cheap to copy; every copy keeps the document alive.
///
///     const JsonReader root = JsonReader::open(path);
///     root.allow_only({"plant", "people"});
///     for (const JsonReader& person : root["people"].items()) person["minutes"].integer({1, 99});
class JsonReader {
 public:
  static JsonReader open(const std::filesystem::path& path);
  /// `file` is for messages. A key that appears twice in an object is an error.
  static JsonReader parse(std::string text, const std::string& file);

  /// A key that must be there.
  JsonReader operator[](std::string_view key) const;
  /// Nothing if the key is missing or null.
  std::optional<JsonReader> find(std::string_view key) const;
  /// Refuses any other key, and suggests the nearest.
  void allow_only(const std::vector<std::string>& keys) const;
  std::vector<std::pair<std::string, JsonReader>> members() const;
  std::vector<JsonReader> items() const;

  bool boolean() const;
  const std::string& string() const;
  std::vector<std::string> strings() const;
  /// The position of this string among the choices.
  std::size_t choice(const std::vector<std::string>& choices) const;
  std::int64_t integer(Range range = kInt64Range) const;
  /// A number, exactly as written, or a string like "7/3".
  Fraction fraction() const;
  double real() const;

  Json::Kind kind() const { return value_->kind(); }
  const Json& json() const { return *value_; }

  /// An error that points at this value.
  InputError error(std::string_view message) const;
  /// "file:line:column", for errors that are found after the file has been read.
  std::string where() const;

 private:
  struct Document;

  JsonReader(std::shared_ptr<const Document> document, const Json& value)
      : document_(std::move(document)), value_(&value) {}
  void expect(Json::Kind wanted) const;
  /// "steps[2].time"; empty for the whole document.
  std::string path() const;

  std::shared_ptr<const Document> document_;
  const Json* value_;
};

}  // namespace optempo

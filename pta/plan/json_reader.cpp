#include "pta/plan/json_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/join.hpp>
#include <charconv>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "pta/model/files.hpp"

namespace optempo {
namespace {

/// Writing and freeing a value recurse, so depth has to be limited.
constexpr std::size_t kMaxJsonDepth = 200;

InputError error_in(const std::string& file, std::shared_ptr<const std::string> text,
                    std::size_t offset, std::string_view message, std::string context = {}) {
  Sources sources;
  Place place = sources.add({file, std::move(context), std::move(text)});
  place.offset = static_cast<std::uint32_t>(offset);
  return sources.error(place, message);
}

std::string_view kind_name(Json::Kind kind) {
  constexpr std::array kNames{"null",     "true or false", "a number",
                              "a string", "a list",        "an object"};
  return kNames.at(static_cast<std::size_t>(kind));
}

/// Prepends to `path` the way from `from` down to `wanted`, if there is one.
bool trace_path(const Json& from, const Json& wanted, std::string& path) {
  if (&from == &wanted) return true;
  for (std::size_t i = 0; i < from.items().size(); ++i) {
    if (!trace_path(from.items()[i], wanted, path)) continue;
    path.insert(0, fmt::format("[{}]", i));
    return true;
  }
  for (const Json::Member& member : from.members()) {
    if (!trace_path(member.value, wanted, path)) continue;
    path.insert(0, "." + member.key);
    return true;
  }
  return false;
}

}  // namespace

/// Takes the parser's events, which unlike its own tree keep the spelling of numbers.
class JsonBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  JsonBuilder(std::string file, std::shared_ptr<const std::string> text)
      : file_(std::move(file)), text_(std::move(text)), in_(*text_) {}

  Json build() {
    open_.push_back(Json::array());
    nlohmann::json::sax_parse(in_, this);
    return std::move(open_.front().items_.front());
  }

  bool null() override { return add(placed({})); }
  bool boolean(bool value) override { return add(placed(value)); }
  bool number_integer(std::int64_t value) override { return add(placed(value)); }
  bool number_unsigned(std::uint64_t value) override { return add(placed(value)); }
  bool number_float(double /*rounded*/, const std::string& written) override {
    Json number(written);
    number.kind_ = Json::Kind::kNumber;
    return add(placed(std::move(number)));
  }
  bool string(std::string& value) override { return add(placed(std::move(value))); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return begin(Json::object()); }
  bool end_object() override { return end(); }
  bool start_array(std::size_t /*size*/) override { return begin(Json::array()); }
  bool end_array() override { return end(); }

  bool key(std::string& name) override {
    const std::size_t start = token_start();
    if (!keys_.back().insert(name).second) {
      throw error_in(file_, text_, start, fmt::format("the key '{}' appears twice", name));
    }
    open_.back().members_.push_back({std::move(name), {}});
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& fault) override {
    const std::size_t last = text_->find_last_not_of(" \t\r\n");
    if (last == std::string::npos) throw InputError{file_ + ": the file is empty; expected JSON"};
    if (position > text_->size()) {
      throw error_in(file_, text_, last + 1, "the JSON ends too early; is the file cut off?");
    }
    // The library's message begins with its own code and position, and may end in raw bytes.
    std::string_view reason = fault.what();
    const std::size_t dash = reason.find(" - ");
    reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find("] ") + 2);
    reason = reason.substr(0, reason.find("; last read"));
    throw error_in(file_, text_, position - 1, fmt::format("not valid JSON: {}", reason));
  }

 private:
  /// Where the token that was just read begins. To be called once for each token.
  std::size_t token_start() {
    const std::size_t start = text_->find_first_not_of(" \t\r\n,:", read_);
    read_ = static_cast<std::size_t>(in_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    return start;
  }

  Json placed(Json value) {
    value.offset_ = static_cast<std::uint32_t>(token_start());
    return value;
  }

  bool add(Json value) {
    Json& parent = open_.back();
    if (parent.kind() == Json::Kind::kArray) {
      parent.push(std::move(value));
    } else {
      parent.members_.back().value = std::move(value);
    }
    return true;
  }

  bool begin(Json container) {
    open_.push_back(placed(std::move(container)));
    keys_.emplace_back();
    if (open_.size() <= kMaxJsonDepth) return true;
    throw error_in(file_, text_, open_.back().offset_, "the JSON is nested too deeply");
  }

  bool end() {
    token_start();
    Json finished = std::move(open_.back());
    open_.pop_back();
    keys_.pop_back();
    return add(std::move(finished));
  }

  std::string file_;
  std::shared_ptr<const std::string> text_;
  std::istringstream in_;
  std::size_t read_ = 0;
  std::vector<Json> open_;
  std::vector<std::set<std::string>> keys_;
};

struct JsonReader::Document {
  std::string file;
  std::shared_ptr<const std::string> text;
  Json root;
};

JsonReader JsonReader::open(const std::filesystem::path& path) {
  return parse(read_file(path), path.string());
}

JsonReader JsonReader::parse(std::string text, const std::string& file) {
  const auto shared = std::make_shared<const std::string>(std::move(text));
  const auto document =
      std::make_shared<const Document>(Document{file, shared, JsonBuilder(file, shared).build()});
  return {document, document->root};
}

JsonReader JsonReader::operator[](std::string_view key) const {
  expect(Json::Kind::kObject);
  if (const Json* found = value_->find(key)) return {document_, *found};
  throw error(fmt::format("the key '{}' is missing", key));
}

std::optional<JsonReader> JsonReader::find(std::string_view key) const {
  expect(Json::Kind::kObject);
  const Json* found = value_->find(key);
  if (found == nullptr || found->kind() == Json::Kind::kNull) return {};
  return JsonReader{document_, *found};
}

void JsonReader::allow_only(const std::vector<std::string>& keys) const {
  expect(Json::Kind::kObject);
  for (const auto& [key, value] : value_->members()) {
    if (std::ranges::find(keys, key) != keys.end()) continue;
    std::string hint = suggestion(key, keys);
    if (hint.empty()) hint = fmt::format("; the keys here are {}", boost::join(keys, ", "));
    throw JsonReader{document_, value}.error(fmt::format("unknown key '{}'{}", key, hint));
  }
}

std::vector<std::pair<std::string, JsonReader>> JsonReader::members() const {
  expect(Json::Kind::kObject);
  std::vector<std::pair<std::string, JsonReader>> result;
  for (const auto& [key, value] : value_->members()) {
    result.emplace_back(key, JsonReader{document_, value});
  }
  return result;
}

std::vector<JsonReader> JsonReader::items() const {
  expect(Json::Kind::kArray);
  std::vector<JsonReader> result;
  for (const Json& item : value_->items()) result.push_back({document_, item});
  return result;
}

bool JsonReader::boolean() const {
  expect(Json::Kind::kBool);
  return value_->text() == "true";
}

const std::string& JsonReader::string() const {
  expect(Json::Kind::kString);
  return value_->text();
}

std::vector<std::string> JsonReader::strings() const {
  std::vector<std::string> result;
  for (const JsonReader& item : items()) result.push_back(item.string());
  return result;
}

std::size_t JsonReader::choice(const std::vector<std::string>& choices) const {
  const auto found = std::ranges::find(choices, string());
  if (found != choices.end()) return found - choices.begin();
  throw error(fmt::format("'{}' is not one of {}{}", string(), boost::join(choices, ", "),
                          suggestion(string(), choices)));
}

std::int64_t JsonReader::integer(Range range) const {
  expect(Json::Kind::kNumber);
  const Fraction value = fraction();
  if (value.denominator() != 1) throw error("expected a whole number, but found " + value.text());
  if (range.contains(value.numerator())) return value.numerator();
  const bool low = value.numerator() < range.low;
  throw error(fmt::format("expected at {} {}, but found {}", low ? "least" : "most",
                          low ? range.low : range.high, value.text()));
}

Fraction JsonReader::fraction() const {
  const std::optional<Fraction> value = Fraction::parse(value_->text());
  if (value && value_->text().find('/') != std::string::npos) return *value;
  expect(Json::Kind::kNumber);
  if (!value) throw error("this number is too large, or has too many digits, to hold exactly");
  return *value;
}

double JsonReader::real() const {
  expect(Json::Kind::kNumber);
  const std::string& text = value_->text();
  double value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

InputError JsonReader::error(std::string_view message) const {
  return error_in(document_->file, document_->text, value_->offset_, message, path());
}

std::string JsonReader::where() const {
  const std::string_view before = std::string_view(*document_->text).substr(0, value_->offset_);
  return fmt::format("{}:{}:{}", document_->file, 1 + std::ranges::count(before, '\n'),
                     before.size() - before.rfind('\n'));
}

void JsonReader::expect(Json::Kind wanted) const {
  if (kind() == wanted) return;
  throw error(fmt::format("expected {}, but found {}", kind_name(wanted), kind_name(kind())));
}

std::string JsonReader::path() const {
  std::string result;
  trace_path(document_->root, *value_, result);
  return result.starts_with('.') ? result.substr(1) : result;
}

}  // namespace optempo

#include "guides/guide_file.hpp"

#include <fmt/format.h>

#include <array>
#include <tuple>

#include "pta/model/files.hpp"
#include "pta/plan/json_reader.hpp"

namespace optempo::guide_file {
namespace {

using Rule = decltype(Guide::rule);

constexpr std::string_view kFormatName = "optempo-guides";
constexpr std::int64_t kFormatVersion = 1;

/// In the order of the alternatives of `Rule`.
constexpr std::array<std::string_view, std::variant_size_v<Rule>> kKindNames{
    "bound",        "lp",          "one-machine", "edge-finding", "lateness",   "windows",
    "sub-networks", "dominance",   "symmetry",    "exchange",     "no-waiting", "forget",
    "reduction",    "restriction", "ordering",    "time-indexed"};

/// A record's member under its key in the file.
template <class Record, class Value>
struct Key {
  const char* name;
  Value Record::*member;
  bool required;
};

template <class Record, class Value>
constexpr Key<Record, Value> must(const char* name, Value Record::*member) {
  return {name, member, true};
}

/// Left out of the file where it has its default value.
template <class Record, class Value>
constexpr Key<Record, Value> may(const char* name, Value Record::*member) {
  return {name, member, false};
}

// The format. Reading and writing both follow these lists.
template <class Record>
constexpr auto kKeys = std::tuple{};
template <>
constexpr auto kKeys<Unit> = std::tuple{must("clock", &Unit::clock), may("free_at", &Unit::free_at),
                                        may("last", &Unit::last)};
template <>
constexpr auto kKeys<Machine> =
    std::tuple{must("name", &Machine::name), must("units", &Machine::units),
               may("separation", &Machine::separation)};
template <>
constexpr auto kKeys<Task> =
    std::tuple{must("process", &Task::process),   must("at", &Task::at),
               must("machine", &Task::machine),   may("kind", &Task::kind),
               may("duration", &Task::duration),  may("clock", &Task::clock),
               may("earliest", &Task::earliest),  may("target", &Task::target),
               may("latest", &Task::latest),      may("early_rate", &Task::early_rate),
               may("late_rate", &Task::late_rate)};
template <>
constexpr auto kKeys<TaskTable> =
    std::tuple{may("clock", &TaskTable::clock), may("machines", &TaskTable::machines),
               may("tasks", &TaskTable::tasks)};
template <>
constexpr auto kKeys<ExpressionBound::Term> = std::tuple{
    may("when", &ExpressionBound::Term::when), must("value", &ExpressionBound::Term::value)};
template <>
constexpr auto kKeys<ExpressionBound> = std::tuple{must("terms", &ExpressionBound::terms)};
template <>
constexpr auto kKeys<LpBound::Row> =
    std::tuple{must("factors", &LpBound::Row::factors), must("at_least", &LpBound::Row::at_least)};
template <>
constexpr auto kKeys<LpBound> =
    std::tuple{must("minimize", &LpBound::minimize), must("subject_to", &LpBound::subject_to)};
template <>
constexpr auto kKeys<OneMachineBound> = std::tuple{may("rate", &OneMachineBound::rate)};
template <>
constexpr auto kKeys<EdgeFinding> = std::tuple{may("rate", &EdgeFinding::rate)};
template <>
constexpr auto kKeys<SubNetworks::Component> =
    std::tuple{must("process", &SubNetworks::Component::process),
               must("removed", &SubNetworks::Component::removed)};
template <>
constexpr auto kKeys<SubNetworks> = std::tuple{must("components", &SubNetworks::components)};
template <>
constexpr auto kKeys<Dominance> = std::tuple{may("more_is_no_worse", &Dominance::more_is_no_worse),
                                             may("less_is_no_worse", &Dominance::less_is_no_worse)};
template <>
constexpr auto kKeys<Symmetry> = std::tuple{must("processes", &Symmetry::processes)};
template <>
constexpr auto kKeys<Forget> = std::tuple{must("when", &Forget::when), may("set", &Forget::set),
                                          may("clocks", &Forget::clocks)};
template <>
constexpr auto kKeys<Reduction> = std::tuple{must("keep", &Reduction::keep)};
template <>
constexpr auto kKeys<Restriction> = std::tuple{must("keep", &Restriction::keep)};
template <>
constexpr auto kKeys<Ordering> = std::tuple{must("value", &Ordering::value)};

template <class Record, class Visit>
void for_each_key(Visit visit) {
  std::apply([&](const auto&... key) { (visit(key), ...); }, kKeys<Record>);
}

/// A constant expression may be written as a number.
void decode(const JsonReader& json, std::string& text) {
  text = json.kind() == Json::Kind::kNumber ? std::to_string(json.integer()) : json.string();
}

void decode(const JsonReader& json, std::int64_t& value) { value = json.integer(); }

void decode(const JsonReader& json, std::optional<std::int64_t>& value) { value = json.integer(); }

/// `allowed` are the keys that the caller reads from the same object.
template <class Record>
void decode(const JsonReader& json, Record& record, std::vector<std::string> allowed = {});

template <class Item>
void decode(const JsonReader& json, std::vector<Item>& items) {
  for (const JsonReader& item : json.items()) decode(item, items.emplace_back());
}

template <class Record>
void decode(const JsonReader& json, Record& record, std::vector<std::string> allowed) {
  for_each_key<Record>([&](const auto& key) { allowed.emplace_back(key.name); });
  json.allow_only(allowed);
  for_each_key<Record>([&](const auto& key) {
    if (key.required || json.find(key.name)) decode(json[key.name], record.*key.member);
  });
}

Json encode(const std::string& text) { return text; }

Json encode(std::int64_t value) { return value; }

Json encode(const std::optional<std::int64_t>& value) { return value ? Json(*value) : Json(); }

/// Adds the record's keys to `object`.
template <class Record>
Json encode(const Record& record, Json object = Json::object());

template <class Item>
Json encode(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push(encode(item));
  return list;
}

template <class Record>
Json encode(const Record& record, Json object) {
  for_each_key<Record>([&](const auto& key) {
    Json value = encode(record.*key.member);
    const Record defaults{};
    if (key.required || value.line() != encode(defaults.*key.member).line()) {
      object.set(key.name, std::move(value));
    }
  });
  return object;
}

template <std::size_t kIndex = 0>
Rule rule_of_kind(std::size_t index) {
  if constexpr (kIndex + 1 < std::variant_size_v<Rule>) {
    if (index != kIndex) return rule_of_kind<kIndex + 1>(index);
  }
  return Rule{std::in_place_index<kIndex>};
}

Guide decode_guide(const JsonReader& json) {
  Guide guide{.rule = rule_of_kind(json["kind"].choice({kKindNames.begin(), kKindNames.end()}))};
  if (const std::optional<JsonReader> name = json.find("name")) guide.name = name->string();
  auto* const bound = std::get_if<ExpressionBound>(&guide.rule);
  if (bound != nullptr && !json.find("terms")) {
    decode(json, bound->terms.emplace_back(), {"kind", "name", "terms"});
  } else {
    std::visit([&](auto& rule) { decode(json, rule, {"kind", "name"}); }, guide.rule);
  }
  return guide;
}

Json encode_guide(const Guide& guide) {
  Json object = Json::object({{"kind", kind_of(guide)}});
  if (!guide.name.empty()) object.set("name", guide.name);
  return std::visit([&](const auto& rule) { return encode(rule, object); }, guide.rule);
}

/// Short values stay on their line, and so does each task, however long.
std::string lay_out(const Json& json, std::size_t indent, bool lines_only = false) {
  constexpr std::size_t kWidth = 90;
  std::string line = json.line();
  const bool is_list = json.kind() == Json::Kind::kArray;
  const bool flat = is_list ? json.items().empty() || json.items()[0].kind() == Json::Kind::kNumber
                            : json.members().empty();
  if (flat || (!lines_only && indent > 0 && indent + line.size() <= kWidth)) return line;
  std::vector<std::string> parts;
  for (const Json& item : json.items()) {
    parts.push_back(lines_only ? item.line() : lay_out(item, indent + 2));
  }
  for (const auto& [key, value] : json.members()) {
    parts.push_back(fmt::format("\"{}\": {}", key, lay_out(value, indent + 2, key == "tasks")));
  }
  const std::string inner = fmt::format("\n{:{}}", "", indent + 2);
  return fmt::format("{}{}{}\n{:{}}{}", line.front(), inner, fmt::join(parts, "," + inner), "",
                     indent, line.back());
}

}  // namespace
}  // namespace optempo::guide_file

namespace optempo {

std::string kind_of(const guide_file::Guide& guide) {
  return std::string(guide_file::kKindNames[guide.rule.index()]);
}

GuideFile read_guide_file(const std::filesystem::path& path) {
  return parse_guide_file(read_file(path), path.string());
}

GuideFile parse_guide_file(const std::string& text, const std::string& origin) {
  const JsonReader root = JsonReader::parse(text, origin);
  if (const std::optional<JsonReader> format = root.find("format")) {
    format->choice({std::string(guide_file::kFormatName)});
  }
  const std::optional<JsonReader> version = root.find("version");
  if (version && version->integer() != guide_file::kFormatVersion) {
    throw version->error(
        fmt::format("this program reads guide files of version {}", guide_file::kFormatVersion));
  }
  GuideFile file{.origin = origin};
  guide_file::decode(root, file.table, {"format", "version", "guides"});
  for (const JsonReader& guide : root["guides"].items()) {
    file.guides.push_back(guide_file::decode_guide(guide));
  }
  return file;
}

std::string write_guide_file(const GuideFile& file) {
  Json root = guide_file::encode(
      file.table,
      Json::object({{"format", guide_file::kFormatName}, {"version", guide_file::kFormatVersion}}));
  Json guides = Json::array();
  for (const guide_file::Guide& guide : file.guides) guides.push(guide_file::encode_guide(guide));
  root.set("guides", std::move(guides));
  return guide_file::lay_out(root, 0) + "\n";
}

}  // namespace optempo

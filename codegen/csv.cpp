#include "codegen/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>

#include "codegen/runnable.hpp"

namespace optempo {
namespace {

std::string cell_text(const Json& value) {
  if (value.kind() == Json::Kind::kObject) return value.line();
  if (value.kind() != Json::Kind::kArray) return value.text();
  std::vector<std::string> parts;
  for (const Json& item : value.items()) parts.push_back(cell_text(item));
  return boost::join(parts, "; ");
}

std::string csv_field(const Json& value) {
  std::string text = cell_text(value);
  if (value.kind() == Json::Kind::kNumber) return text;
  // A spreadsheet takes these as the start of a formula, even within quotes or after blanks.
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first != std::string::npos && text.find_first_of("=+-@") == first) text.insert(0, 1, '\'');
  // Some locales split at semicolons or tabs, which would let a formula begin in mid-field.
  if (text.find_first_of(",\"\r\n;\t") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
  return quoted + '"';
}

std::string csv_row(const std::vector<Json>& cells) {
  std::vector<std::string> fields;
  std::ranges::transform(cells, std::back_inserter(fields), csv_field);
  return fmt::format("{}\r\n", boost::join(fields, ","));
}

std::string schedule_csv(const Json& schedule) {
  std::vector<std::string> columns;
  for (const Json& entry : schedule.items()) {
    for (const Json::Member& member : entry.members()) {
      if (std::ranges::find(columns, member.key) == columns.end()) columns.push_back(member.key);
    }
  }
  std::string out = csv_row(Json::array_of(columns).items());
  for (const Json& entry : schedule.items()) {
    std::vector<Json> cells;
    for (const std::string& column : columns) {
      const Json* cell = entry.find(column);
      cells.push_back(cell != nullptr ? *cell : Json());
    }
    out += csv_row(cells);
  }
  return out;
}

std::string steps_csv(const Plan& plan) {
  std::string out =
      csv_row({"step", "time", "delay", "cost", "channel", "process", "from", "to", "select"});
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    const Plan::Step& step = plan.steps[i];
    const Json cost = plan.edited ? Json() : Json(step.cost);
    for (const Plan::Move& move : step.moves) {
      Json select = Json::array();
      for (const auto& [name, value] : move.select) select.push(fmt::format("{}={}", name, value));
      out += csv_row({i + 1, step.time, plan.delay(i), cost, step.channel, move.process, move.from,
                      move.to, select});
    }
  }
  return out;
}

}  // namespace

std::string emit_csv(const Plan& plan) {
  require_runnable(plan);
  // After an edit, the schedule and the running costs describe another plan.
  const bool has_schedule = !plan.schedule.items().empty() && !plan.edited;
  return has_schedule ? schedule_csv(plan.schedule) : steps_csv(plan);
}

}  // namespace optempo

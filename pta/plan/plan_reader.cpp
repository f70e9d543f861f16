#include <fmt/format.h>

#include <algorithm>

#include "pta/model/files.hpp"
#include "pta/plan/fingerprint.hpp"
#include "pta/plan/json_reader.hpp"
#include "pta/plan/plan_file.hpp"

namespace optempo {
namespace {

constexpr Range kCounts{0, INT64_MAX};

void check_plan_format(const JsonReader& root) {
  const std::optional<JsonReader> format = root.find("format");
  if (!format || format->json().text() != "optempo-plan") {
    throw root.error(R"(this is not a plan: it lacks "format": "optempo-plan")");
  }
  if (const std::int64_t version = root["version"].integer(); version != kPlanVersion) {
    throw root["version"].error(fmt::format(
        "this plan has format version {}, but this optempo reads version {}; solve it again",
        version, kPlanVersion));
  }
  root.allow_only({"format", "version", "status", "objective", "cost", "exact_cost", "bound",
                   "exact_bound", "attained", "duration", "assumes", "stopped_by", "input",
                   "seconds_per_unit", "safe_state", "steps", "schedule", "stats", "fingerprint"});
}

std::string string_or_empty(const JsonReader& object, std::string_view key) {
  const std::optional<JsonReader> found = object.find(key);
  return found ? found->string() : "";
}

std::optional<Fraction> read_amount(const JsonReader& root, const std::string& key) {
  const std::optional<JsonReader> shown = root.find(key);
  if (!shown) return {};
  const std::optional<JsonReader> exact = root.find("exact_" + key);
  const bool agree = exact && exact->fraction().approximate() == shown->real();
  return agree ? exact->fraction() : shown->fraction();
}

std::vector<Command> read_saved_commands(const std::optional<JsonReader>& list) {
  std::vector<Command> commands;
  if (!list) return commands;
  for (const JsonReader& entry : list->items()) {
    entry.allow_only({"target", "text", "arguments"});
    entry["target"].choice(command_targets());
    commands.push_back({entry["target"].string(), entry["text"].string()});
    if (const auto arguments = entry.find("arguments")) {
      commands.back().arguments = arguments->strings();
    }
  }
  return commands;
}

Plan::Move read_move(const JsonReader& entry) {
  entry.allow_only({"process", "from", "to", "template", "edge", "select"});
  Plan::Move move{entry["process"].string(), entry["from"].string(), entry["to"].string()};
  move.template_name = string_or_empty(entry, "template");
  if (const auto edge = entry.find("edge")) {
    move.edge = id_at<EdgeId>(edge->integer({0, UINT32_MAX}));
  }
  if (const auto select = entry.find("select")) {
    for (const auto& [name, value] : select->members()) {
      move.select.emplace_back(name, value.integer());
    }
  }
  return move;
}

/// Takes the step's `time` if it has one, and else its `delay`.
Plan::Step read_step(const JsonReader& entry, Fraction previous_time) {
  entry.allow_only({"time", "delay", "cost", "channel", "moves", "commands"});
  Plan::Step step;
  if (const auto time = entry.find("time")) {
    step.time = time->fraction();
  } else if (const auto delay = entry.find("delay")) {
    step.time = previous_time + delay->fraction();
  } else {
    throw entry.error("a step needs a 'time' or a 'delay'");
  }
  if (const auto cost = entry.find("cost")) step.cost = cost->fraction();
  step.channel = string_or_empty(entry, "channel");
  for (const JsonReader& move : entry["moves"].items()) step.moves.push_back(read_move(move));
  step.commands = read_saved_commands(entry.find("commands"));
  return step;
}

/// Times and delays say the same thing twice. If they disagree while the times are as saved, then
/// a delay was edited, and the delays count. In every other case the times do.
void reconcile_delays(const std::vector<JsonReader>& entries, bool times_as_saved, Plan& plan) {
  std::vector<Fraction> delays;
  std::optional<std::size_t> first_clash;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::optional<JsonReader> stated = entries[i].find("delay");
    delays.push_back(stated ? stated->fraction() : plan.delay(i));
    if (!first_clash && delays[i] != plan.delay(i)) first_clash = i;
  }
  if (!first_clash) return;
  if (!times_as_saved) {
    plan.notes.push_back(
        fmt::format("the time and the delay of step {} disagree; the times count, not the delays",
                    *first_clash + 1));
    return;
  }
  plan.notes.push_back(
      fmt::format("the delay of step {} was edited; the delays count, and the later steps move too",
                  *first_clash + 1));
  Fraction time;
  for (std::size_t i = 0; i < delays.size(); ++i) plan.steps[i].time = time = time + delays[i];
}

/// An edited `duration` stands. One that is as saved follows the steps.
Fraction end_time(const JsonReader& root, Fraction last_step) {
  const std::optional<JsonReader> stated = root.find("duration");
  if (!stated) return last_step;
  const Fraction duration = stated->fraction();
  const std::optional<JsonReader> saved = root.find("fingerprint");
  if (!saved || (*saved)["end"].string() != duration.text()) return duration;
  return (*saved)["ends_with_wait"].boolean() ? std::max(duration, last_step) : last_step;
}

void read_steps(const JsonReader& root, Plan& plan) {
  const std::vector<JsonReader> entries = root["steps"].items();
  const auto last_step = [&] { return plan.steps.empty() ? Fraction{} : plan.steps.back().time; };
  for (const JsonReader& entry : entries) plan.steps.push_back(read_step(entry, last_step()));
  if (entries.empty() && plan.status != Status::kOptimal && plan.status != Status::kFeasible)
    return;

  const std::optional<JsonReader> saved = root.find("fingerprint");
  const auto as_saved = [&](std::string_view key, const std::string& present) {
    return saved && (*saved)[key].string() == present;
  };
  reconcile_delays(entries, as_saved("times", times_fingerprint(plan.steps)), plan);
  plan.duration = end_time(root, last_step());
  plan.edited = !as_saved("times", times_fingerprint(plan.steps)) ||
                !as_saved("moves", moves_fingerprint(plan.steps)) ||
                !as_saved("end", plan.duration->text());
  if (saved && !as_saved("schedule", json_fingerprint(plan.schedule))) {
    plan.notes.emplace_back("the schedule was edited, but only the steps say what the plan does");
  }
}

Plan::Input read_plan_input(const JsonReader& entry) {
  entry.allow_only({"file", "goal", "plant", "runways"});
  Plan::Input input{string_or_empty(entry, "file"), string_or_empty(entry, "goal"),
                    string_or_empty(entry, "plant")};
  if (const auto runways = entry.find("runways")) input.runways = runways->integer({1, INT32_MAX});
  return input;
}

void read_claims(const JsonReader& root, Plan& plan) {
  plan.status = Status::kFeasible;
  if (const auto status = root.find("status")) {
    plan.status = static_cast<Status>(
        status->choice({status_name(Status::kOptimal), status_name(Status::kFeasible),
                        status_name(Status::kInfeasible), status_name(Status::kUnknown)}));
  }
  if (const auto objective = root.find("objective")) {
    plan.objective = objective->choice({"cost", "time"}) == 0 ? Objective::kCost : Objective::kTime;
  }
  plan.cost = read_amount(root, "cost");
  plan.bound = read_amount(root, "bound");
  if (const auto attained = root.find("attained")) plan.attained = attained->boolean();
  if (const auto assumes = root.find("assumes")) plan.assumes = assumes->strings();
  plan.stopped_by = string_or_empty(root, "stopped_by");
  if (const auto stats = root.find("stats")) {
    plan.stats = {static_cast<std::uint64_t>((*stats)["explored"].integer(kCounts)),
                  static_cast<std::uint64_t>((*stats)["stored"].integer(kCounts)),
                  (*stats)["seconds"].real()};
  }
}

}  // namespace

Plan read_plan(const std::filesystem::path& path) {
  return parse_plan(read_file(path), path.string());
}

Plan parse_plan(std::string text, const std::string& file) {
  const JsonReader root = JsonReader::parse(std::move(text), file);
  check_plan_format(root);
  Plan plan;
  read_claims(root, plan);
  if (const auto input = root.find("input")) plan.input = read_plan_input(*input);
  if (const auto unit = root.find("seconds_per_unit")) {
    plan.seconds_per_unit = unit->fraction();
    if (unit->fraction() <= Fraction{}) throw unit->error("expected a number above 0");
  }
  plan.safe_state = read_saved_commands(root.find("safe_state"));
  if (const auto schedule = root.find("schedule")) {
    for (const JsonReader& entry : schedule->items()) {
      if (entry.kind() != Json::Kind::kObject) throw entry.error("expected an object");
    }
    plan.schedule = schedule->json();
  }
  read_steps(root, plan);
  return plan;
}

}  // namespace optempo

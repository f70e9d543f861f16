#include "pta/plan/fingerprint.hpp"
#include "pta/plan/plan_file.hpp"

namespace optempo {
namespace {

/// Programs compare costs, so these are always numbers. A rounded one has an exact twin.
void set_amount(Json& object, const std::string& key, const std::optional<Fraction>& amount) {
  Json exact = amount ? Json(*amount) : Json();
  if (amount && exact.kind() == Json::Kind::kString) {
    object.set(key, amount->approximate());
    object.set("exact_" + key, std::move(exact));
  } else {
    object.set(key, std::move(exact));
  }
}

Json commands_json(const std::vector<Command>& commands) {
  Json list = Json::array();
  for (const Command& command : commands) {
    Json entry = Json::object({{"target", command.target}, {"text", command.text}});
    if (!command.arguments.empty()) entry.set("arguments", Json::array_of(command.arguments));
    list.push(std::move(entry));
  }
  return list;
}

Json move_json(const Plan::Move& move) {
  Json entry = Json::object({{"process", move.process}, {"from", move.from}, {"to", move.to}});
  if (!move.template_name.empty()) entry.set("template", move.template_name);
  if (move.edge) entry.set("edge", index_of(*move.edge));
  Json select = Json::object();
  for (const auto& [name, value] : move.select) select.set(name, value);
  if (!move.select.empty()) entry.set("select", std::move(select));
  return entry;
}

Json steps_json(const Plan& plan) {
  Json list = Json::array();
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    const Plan::Step& step = plan.steps[i];
    Json entry = Json::object({{"time", step.time}, {"delay", plan.delay(i)}, {"cost", step.cost}});
    if (!step.channel.empty()) entry.set("channel", step.channel);
    Json moves = Json::array();
    for (const Plan::Move& move : step.moves) moves.push(move_json(move));
    entry.set("moves", std::move(moves));
    if (!step.commands.empty()) entry.set("commands", commands_json(step.commands));
    list.push(std::move(entry));
  }
  return list;
}

Json input_json(const Plan::Input& input) {
  Json entry = Json::object();
  if (!input.file.empty()) entry.set("file", input.file);
  if (!input.goal.empty()) entry.set("goal", input.goal);
  if (!input.plant.empty()) entry.set("plant", input.plant);
  if (input.runways) entry.set("runways", *input.runways);
  return entry;
}

Json fingerprint_json(const Plan& plan, Fraction duration) {
  const Fraction last = plan.steps.empty() ? Fraction{} : plan.steps.back().time;
  return Json::object({{"times", times_fingerprint(plan.steps)},
                       {"moves", moves_fingerprint(plan.steps)},
                       {"schedule", json_fingerprint(plan.schedule)},
                       {"end", duration.text()},
                       {"ends_with_wait", duration != last}});
}

}  // namespace

Json to_json(const Plan& plan) {
  Json root = Json::object({{"format", "optempo-plan"},
                            {"version", kPlanVersion},
                            {"status", status_name(plan.status)},
                            {"objective", plan.objective == Objective::kCost ? "cost" : "time"}});
  set_amount(root, "cost", plan.cost);
  set_amount(root, "bound", plan.bound);
  if (plan.cost) root.set("attained", plan.attained);
  root.set("duration", plan.duration ? Json(*plan.duration) : Json());
  root.set("assumes", Json::array_of(plan.assumes));
  if (!plan.stopped_by.empty()) root.set("stopped_by", plan.stopped_by);
  root.set("input", input_json(plan.input));
  if (plan.seconds_per_unit) root.set("seconds_per_unit", *plan.seconds_per_unit);
  if (!plan.safe_state.empty()) root.set("safe_state", commands_json(plan.safe_state));
  root.set("steps", steps_json(plan));
  root.set("schedule", plan.schedule);
  root.set("stats", Json::object({{"explored", plan.stats.explored},
                                  {"stored", plan.stats.stored},
                                  {"seconds", plan.stats.seconds}}));
  if (plan.duration) root.set("fingerprint", fingerprint_json(plan, *plan.duration));
  return root;
}

}  // namespace optempo

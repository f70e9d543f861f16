#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/input.hpp"
#include "cli/report.hpp"
#include "codegen/csv.hpp"
#include "codegen/shell.hpp"
#include "guides/guided_solve.hpp"
#include "pta/model/files.hpp"
#include "pta/plan/plan_file.hpp"
#include "pta/plan/replay.hpp"

// The commands that start from a saved plan.
namespace optempo::cli {
namespace {

Plan load_plan(const Options& options) {
  Plan plan = read_plan(options.plan);
  if (!plan.duration) {
    throw InputError{fmt::format("{}: this holds no plan; its status is {}", options.plan,
                                 status_name(plan.status))};
  }
  for (const std::string& remark : plan.notes) note(options, remark);
  return plan;
}

/// The saved plan as this input words and prices it. Throws InvalidPlan or InvalidSchedule.
Plan repriced(const Plan& saved, const Input& input) {
  const Run run = find_run(input.problem, saved);
  Plan plan = make_plan(input.problem, run);
  if (input.plant) {
    const Schedule schedule = input.plant->schedule(run);
    input.plant->check(schedule);
    plan.schedule = schedule_to_json(schedule);
    // People read the schedule and not the steps, so an edit to it alone must not pass unseen.
    if (!saved.edited && !saved.schedule.items().empty()) {
      input.plant->check(schedule_from_json(saved.schedule));
    }
  }
  plan.input = input.record;
  plan.seconds_per_unit = saved.seconds_per_unit;
  plan.safe_state = saved.safe_state;
  for (std::size_t i = 0; i < plan.steps.size(); ++i)
    plan.steps[i].commands = saved.steps[i].commands;
  return plan;
}

Exit report_invalid(const Options& options, const std::string& reason) {
  if (options.json) {
    print(Json::object({{"valid", false}, {"reason", reason}}).dump());
  } else {
    print("invalid: " + reason + "\n");
  }
  return Exit::kNo;
}

std::string validity_json(const Plan& plan) {
  const Json whole = to_json(plan);
  Json answer = Json::object({{"valid", true}});
  for (const char* key : {"objective", "cost", "exact_cost", "duration", "schedule"}) {
    if (const Json* value = whole.find(key)) answer.set(key, *value);
  }
  return answer.dump();
}

std::string audit_json(const std::optional<AuditFinding>& finding) {
  Json answer = Json::object({{"cut", finding.has_value()}});
  if (finding) {
    answer.set("guide", finding->guide);
    answer.set("step", finding->step);
    answer.set("reason", finding->reason);
    answer.set("allowed", finding->is_allowed);
  }
  return answer.dump();
}

std::string audit_text(const std::optional<AuditFinding>& finding) {
  if (!finding) return "No guide cuts this plan.\n";
  return fmt::format("{} cuts this plan at {}: {}\n{}", finding->guide,
                     finding->step == 0 ? "the start" : fmt::format("step {}", finding->step),
                     finding->reason,
                     finding->is_allowed ? "This cut is allowed, and no guide is at fault.\n" : "");
}

/// For all who may read it.
void make_executable(const std::filesystem::path& script) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::file_status status = fs::status(script, ignored);
  if (!fs::is_regular_file(status)) return;
  const auto readers = static_cast<unsigned>(status.permissions()) & 0444U;
  fs::permissions(script, static_cast<fs::perms>(readers >> 2U), fs::perm_options::add, ignored);
}

}  // namespace

Exit check_command(const Options& options) {
  const Plan saved = load_plan(options);
  Input input = load_input_of(saved, options.input);
  const std::optional<Bindings> bindings = load_bindings(options, input);
  input.files.emplace_back(options.plan);
  check_output(options.output, input.files);
  Plan plan;
  try {
    plan = repriced(saved, input);
  } catch (const InvalidPlan& fault) {
    return report_invalid(options, fault.what());
  } catch (const InvalidSchedule& fault) {
    return report_invalid(options, fmt::format("in the schedule, {}", fault.what()));
  }
  if (saved.cost && saved.attained && saved.cost != plan.cost &&
      saved.objective == plan.objective) {
    note(options, fmt::format("the file says {}, but its steps come to {}", saved.cost->text(),
                              plan.cost->text()));
  }
  if (bindings) apply_bindings(*bindings, plan);
  if (!options.output.empty()) write_file(options.output, to_json(plan).dump());
  print(options.json ? validity_json(plan) : "valid: " + totals_text(plan) + "\n");
  return Exit::kYes;
}

Exit audit_command(const Options& options) {
  const Plan saved = load_plan(options);
  Input input = load_input_of(saved, options.input);
  const GuideFile guides = load_guides(options, input);
  Run run;
  try {
    run = find_run(input.problem, saved);
  } catch (const InvalidPlan& fault) {
    throw InputError{
        fmt::format("{}: an audit needs a valid plan: {}", options.plan, fault.what())};
  }
  const std::optional<AuditFinding> finding = audit(input.problem, guides, run);
  print(options.json ? audit_json(finding) : audit_text(finding));
  return finding && !finding->is_allowed ? Exit::kNo : Exit::kYes;
}

Exit emit_command(const Options& options) {
  Plan plan = load_plan(options);
  check_output(options.output, {options.plan, options.bindings, plan.input.file});
  if (plan.edited) {
    note(options, "the plan was edited; 'optempo check PLAN INPUT -o NEW.json' replays it first");
  }
  if (!options.bindings.empty()) apply_bindings(read_bindings(options.bindings), plan);
  const bool script = options.target == "shell";
  deliver(options, script ? emit_shell(plan) : emit_csv(plan));
  if (script) make_executable(options.output);
  return Exit::kYes;
}

}  // namespace optempo::cli

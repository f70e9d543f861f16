#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/host.hpp"
#include "cli/input.hpp"
#include "cli/prices.hpp"
#include "cli/progress_line.hpp"
#include "cli/report.hpp"
#include "guides/guided_solve.hpp"
#include "pta/model/files.hpp"
#include "pta/plan/plan_file.hpp"

namespace optempo::cli {
namespace {

SolveOptions solve_options(const Options& options) {
  constexpr double kMegabyte = 1024 * 1024;
  const SearchOptions& search = options.search;
  SolveOptions result{.order = search.order,
                      .time_limit_from = search.start,
                      .gap = search.gap,
                      .threads = search.threads ? *search.threads : available_cores(),
                      .seed = options.seed,
                      .stop = &stop_on_signals()};
  if (search.seconds) result.time_limit = std::chrono::duration<double>(*search.seconds);
  result.memory_limit_bytes = search.megabytes
                                  ? static_cast<std::size_t>(*search.megabytes * kMegabyte)
                                  : available_memory_bytes() / 5 * 4;
  return result;
}

Outcome run_search(const Options& options, Problem& problem, const GuideFile& guides) {
  SolveOptions settings = solve_options(options);
  ProgressLine line(problem.objective_scale());
  if (!options.quiet && ProgressLine::possible()) {
    settings.on_progress = [&](const Progress& progress) { line.show(progress); };
  }
  return options.input.no_guides ? solve(problem, settings)
                                 : solve_guided(problem, guides, settings);
}

/// A schedule that its own plant rejects, or prices otherwise, is our fault and not the user's.
Json confirmed_schedule(const Plant& plant, const Run& run, const Plan& replayed) {
  const Schedule schedule = plant.schedule(run);
  const ScheduleTotals totals = plant.check(schedule);
  const Fraction price = replayed.objective == Objective::kCost ? totals.cost : totals.duration;
  if (price != replayed.cost) {
    throw std::logic_error(fmt::format("the plant prices this plan at {}, but its network at {}",
                                       price.text(), replayed.cost->text()));
  }
  return schedule_to_json(schedule);
}

Plan plan_of(const Outcome& outcome, const Input& input) {
  const std::int64_t scale = input.problem.objective_scale();
  Plan plan{.objective = input.problem.objective};
  if (outcome.run) {
    plan = make_plan(input.problem, *outcome.run);
    if (input.plant) plan.schedule = confirmed_schedule(*input.plant, *outcome.run, plan);
    plan.cost = Fraction{outcome.cost->amount(), scale};
  }
  if (outcome.status != Status::kInfeasible) plan.bound = Fraction{outcome.bound.amount(), scale};
  plan.status = outcome.status;
  plan.attained = outcome.attained;
  plan.assumes = outcome.assumes;
  plan.stopped_by = outcome.stopped_by;
  plan.stats = {outcome.stats.explored, outcome.stats.stored, outcome.stats.seconds};
  plan.input = input.record;
  return plan;
}

bool is_unpriced(const Input& input) {
  const Problem& problem = input.problem;
  return !input.plant && problem.objective == Objective::kCost && problem.network.base_rate == 0 &&
         !has_prices(problem.network);
}

}  // namespace

Exit solve_command(const Options& options) {
  Input input = load_input(options.input);
  const GuideFile guides = load_guides(options, input);
  const std::optional<Bindings> bindings = load_bindings(options, input);
  check_output(options.output, input.files);
  if (is_unpriced(input)) {
    note(options,
         "the model has no prices, so every plan costs 0; --minimize time finds the fastest");
  }

  Plan plan = plan_of(run_search(options, input.problem, guides), input);
  if (bindings) apply_bindings(*bindings, plan);
  const std::string json = options.json || !options.output.empty() ? to_json(plan).dump() : "";
  // Saved first, since a reader of standard output may hang up.
  if (!options.output.empty()) write_file(options.output, json);
  print(options.json ? json : plan_table(plan) + verdict_text(plan));
  if (!options.json) {
    note(options,
         fmt::format("explored {} states in {:.3f} s", plan.stats.explored, plan.stats.seconds));
  }
  if (plan.cost) return Exit::kYes;
  return plan.status == Status::kInfeasible ? Exit::kNo : Exit::kNoAnswer;
}

}  // namespace optempo::cli

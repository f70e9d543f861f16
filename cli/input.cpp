#include "cli/input.hpp"

#include <fmt/format.h>

#include <functional>

#include "cli/console.hpp"
#include "cli/prices.hpp"
#include "pta/lang/read.hpp"
#include "pta/lang/write.hpp"
#include "pta/model/files.hpp"

namespace optempo::cli {
namespace {

bool file_exists(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

bool has_model_extension(const std::filesystem::path& path) {
  const std::filesystem::path extension = path.extension();
  return extension == ".xml" || extension == ".xta" || extension == ".ta";
}

/// The extension decides if it can, and else the text.
bool is_model(const InputOptions& options, std::string_view text) {
  if (!options.plant.name.empty()) return false;
  if (has_model_extension(options.file)) return true;
  if (is_plant_file(text) || options.file.ends_with(".json")) return false;
  if (text.find("system") != std::string_view::npos) return true;
  throw InputError{
      fmt::format("{}: this is neither a model (.xml, .xta, .ta) nor a plant file (.json); for a "
                  "benchmark file, add --plant landing or --plant jobshop",
                  options.file)};
}

Expr goal_of(const InputOptions& options, Model& model, Input& input) {
  if (!options.goal.empty()) {
    input.record.goal = options.goal;
    return ExpressionReader(model.network).condition(options.goal, "--goal");
  }
  const auto first_in = [&](const std::filesystem::path& file) {
    input.files.push_back(file);
    return first_goal(read_queries(file, model.network), model.network);
  };
  if (!options.queries.empty()) {
    Expr goal = first_in(options.queries);
    if (!goal) throw InputError{options.queries + ": there is no E<> query to take as the goal"};
    input.record.goal = write_expression(goal, model.network);
    return goal;
  }
  Expr goal = first_goal(model.queries, model.network);
  const std::filesystem::path beside = queries_beside(options.file);
  if (!goal && file_exists(beside)) goal = first_in(beside);
  if (goal) return goal;
  throw InputError{fmt::format("{}: there is no goal; give --goal, or write an E<> query in {}",
                               options.file, beside.string())};
}

void load_model(const InputOptions& options, std::string text, Input& input) {
  Model model = parse_model(std::move(text), options.file);
  for (const std::string& warning : model.warnings) warn(warning);
  Expr goal = goal_of(options, model, input);
  input.problem = {std::move(model.network), std::move(goal)};
}

void load_plant(const InputOptions& options, std::string text, Input& input) {
  NamedPlant named = parse_plant(std::move(text), options.file, options.plant);
  if (!options.goal.empty() || !options.queries.empty()) {
    throw InputError{fmt::format(
        "the {} plant has its own goal and takes no {}; export it as a model to ask for another",
        named.name, options.goal.empty() ? "second file" : "--goal")};
  }
  input.record.plant = named.name;
  input.files.push_back(named.data_file);
  input.plant = std::move(named.plant);
  input.problem = input.plant->problem();
}

void set_objective(Objective objective, Input& input) {
  Network& network = input.problem.network;
  if (objective == input.problem.objective) return;
  input.problem.objective = objective;
  input.objective_changed = network.base_rate != 1 || has_prices(network);
  if (input.objective_changed) network.remaining.reset();
}

/// Every other kind promises something about the objective that it was written for.
bool suits_any_objective(const guide_file::Guide& guide) {
  return std::holds_alternative<guide_file::Symmetry>(guide.rule) ||
         std::holds_alternative<guide_file::Restriction>(guide.rule) ||
         std::holds_alternative<guide_file::Ordering>(guide.rule);
}

}  // namespace

Input load_input(const InputOptions& options) {
  Input input{.record = {.file = options.file, .runways = options.plant.runways},
              .files = {options.file}};
  std::string text = read_file(options.file);
  if (is_model(options, text)) {
    load_model(options, std::move(text), input);
  } else {
    load_plant(options, std::move(text), input);
  }
  if (options.plant.runways && input.record.plant != "landing") {
    throw InputError{"--runways is only for the landing plant"};
  }
  if (options.minimize) set_objective(*options.minimize, input);
  return input;
}

Input load_input_of(const Plan& plan, InputOptions options) {
  if (!has_model_extension(options.file)) {
    if (options.plant.name.empty()) options.plant.name = plan.input.plant;
    if (!options.plant.runways) options.plant.runways = plan.input.runways;
  }
  if (options.goal.empty() && options.queries.empty() && options.plant.name.empty()) {
    options.goal = plan.input.goal;
  }
  if (!options.minimize) options.minimize = plan.objective;
  return load_input(options);
}

GuideFile load_guides(const Options& options, Input& input) {
  if (options.input.no_guides) return {};
  std::filesystem::path file = options.input.guides;
  if (file.empty()) {
    if (input.plant) return input.plant->guides(input.problem.objective);
    file = guides_beside(options.input.file);
    if (!file_exists(file)) return {};
    note(options,
         fmt::format("using the guides in {}{}", file.string(),
                     options.input.goal.empty() ? "" : ", which must hold for --goal too"));
  }
  input.files.push_back(file);
  GuideFile guides = read_guide_file(file);
  if (input.objective_changed) {
    const std::size_t dropped = std::erase_if(guides.guides, std::not_fn(suits_any_objective));
    if (dropped > 0) {
      note(options,
           fmt::format("--minimize changes the objective, so {} of the guides in {} cannot "
                       "be used",
                       dropped, file.string()));
    }
  }
  return guides;
}

std::optional<Bindings> load_bindings(const Options& options, Input& input) {
  if (options.bindings.empty()) return {};
  input.files.emplace_back(options.bindings);
  Bindings bindings = read_bindings(options.bindings);
  check_bindings(bindings, input.problem.network);
  return bindings;
}

std::filesystem::path queries_beside(std::filesystem::path model) {
  return model.replace_extension(".q");
}

std::filesystem::path guides_beside(std::filesystem::path model) {
  return model.replace_extension(".guides.json");
}

}  // namespace optempo::cli

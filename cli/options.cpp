#include "cli/options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "cli/commands.hpp"

namespace optempo::cli {
namespace {

template <class Value>
using Choices = std::vector<std::pair<std::string, Value>>;

/// Declares the options of one command. Values are read here and not by CLI11, whose conversions
/// let "nan", "-1" for a count, and octal through.
class Declarer {
 public:
  Declarer(CLI::App& parent, const std::string& name, const std::string& description)
      : command_(parent.add_subcommand(name, description)) {}

  CLI::App& command() const { return *command_; }

  CLI::Option* text(const std::string& name, std::string& target, const std::string& kind,
                    const std::string& help) const {
    return add(name, kind, help, [name, &target](const std::string& given) {
      if (given.empty()) throw InputError{fmt::format("{} cannot be empty", name)};
      target = given;
    });
  }

  template <class Number, class Target>
  void number(const std::string& name, Target& target, Number least, Number most,
              const std::string& kind, const std::string& help) const {
    add(name, kind, help, [=, &target](const std::string& given) {
      Number value{};
      const char* const end = given.data() + given.size();
      const auto read = std::from_chars(given.data(), end, value);
      if (read.ec != std::errc{} || read.ptr != end || !(value >= least && value <= most)) {
        throw InputError{fmt::format("{} takes a {}number from {} to {}, not '{}'", name,
                                     std::is_integral_v<Number> ? "whole " : "", least, most,
                                     given)};
      }
      target = value;
    });
  }

  template <class Value, class Target>
  CLI::Option* choice(const std::string& name, Target& target, const Choices<Value>& choices,
                      const std::string& help) const {
    std::vector<std::string> names;
    for (const auto& entry : choices) names.push_back(entry.first);
    const std::string kind = fmt::format("{}", fmt::join(names, "|"));
    return add(name, kind, help, [=, &target](const std::string& given) {
      const auto found = std::ranges::find(names, given);
      if (found == names.end()) {
        throw InputError{
            fmt::format("{} takes {}, not '{}'{}", name, kind, given, suggestion(given, names))};
      }
      target = choices[found - names.begin()].second;
    });
  }

  CLI::Option* flag(const std::string& name, bool& target, const std::string& help) const {
    return command_->add_flag(name, target, help);
  }

 private:
  CLI::Option* add(const std::string& name, const std::string& kind, const std::string& help,
                   const std::function<void(const std::string&)>& store) const {
    return command_->add_option_function<std::string>(name, store, help)->type_name(kind);
  }

  CLI::App* command_;
};

Choices<std::string> as_choices(const std::vector<std::string>& names) {
  Choices<std::string> choices;
  for (const std::string& name : names) choices.emplace_back(name, name);
  return choices;
}

void declare_problem(const Declarer& add, InputOptions& input) {
  add.text("INPUT", input.file, "", "A model (.xml, .xta, .ta), a plant file or a benchmark file")
      ->required();
  add.text("QUERIES", input.queries, "", "A .q file whose first E<> query is the model's goal");
  add.choice("--plant", input.plant.name, as_choices(plant_names()),
             "The plant that reads a benchmark file");
  add.number<std::int64_t>("--runways", input.plant.runways, 1, landing::kMaxRunways, "N",
                           "For landing (default: the plant file's, else 1)");
  add.text("--goal", input.goal, "EXPR", "A model's goal, in place of its first E<> query");
  add.choice<Objective>("--minimize", input.minimize,
                        {{"cost", Objective::kCost}, {"time", Objective::kTime}},
                        "The objective (default: the plant file's, else cost)");
}

void declare_guides(const Declarer& add, InputOptions& input) {
  add.text("--guides", input.guides, "FILE", "In place of the plant's guides or MODEL.guides.json")
      ->excludes(
          add.flag("--no-guides", input.no_guides, "Use no guides, not even automatic ones"));
}

void declare_seed(const Declarer& add, Options& options) {
  add.number<std::uint64_t>("--seed", options.seed, 0, UINT64_MAX, "N",
                            "For random choices (default: 0)");
}

void declare_search(const Declarer& add, SearchOptions& search) {
  add.number("--time-limit", search.seconds, 0.0, 1e9, "SECONDS", "Stop with the best plan so far");
  add.number("--memory-limit", search.megabytes, 1.0, 1e9, "MB",
             "For stored states (default: 80% of the machine's memory)");
  add.number("--threads", search.threads, 1U, 1024U, "N", "(default: all cores)");
  add.number("--gap", search.gap, 0.0, 1.0, "FRACTION",
             "Stop once (cost - bound) / cost is this small");
  add.choice<Order>("--order", search.order,
                    {{"anytime", Order::kAnytime},
                     {"best-first", Order::kBestFirst},
                     {"breadth-first", Order::kBreadthFirst},
                     {"depth-first", Order::kDepthFirst},
                     {"random-depth-first", Order::kRandomDepthFirst},
                     {"guided", Order::kGuided}},
                    "The order of the search (default: anytime)");
}

void declare_plan(const Declarer& add, Options& options) {
  add.text("PLAN", options.plan, "", "A plan that solve -o saved")->required();
}

void declare_bindings(const Declarer& add, Options& options) {
  add.text("--bindings", options.bindings, "FILE", "Device commands for the plan's steps");
}

void declare_json(const Declarer& add, Options& options) {
  add.flag("--json", options.json, "Print JSON");
}

void declare_solve(const Declarer& add, Options& options) {
  declare_problem(add, options.input);
  declare_guides(add, options.input);
  declare_search(add, options.search);
  declare_seed(add, options);
  declare_bindings(add, options);
  add.text("-o,--output", options.output, "PLAN.json", "Save the plan");
  declare_json(add, options);
}

void declare_check(const Declarer& add, Options& options) {
  declare_plan(add, options);
  declare_problem(add, options.input);
  declare_bindings(add, options);
  add.text("-o,--output", options.output, "PLAN.json", "Save the plan with its new price");
  declare_json(add, options);
}

void declare_audit(const Declarer& add, Options& options) {
  declare_plan(add, options);
  declare_problem(add, options.input);
  add.text("--guides", options.input.guides, "FILE",
           "In place of the plant's guides or MODEL.guides.json");
  declare_json(add, options);
}

void declare_emit(const Declarer& add, Options& options) {
  declare_plan(add, options);
  add.choice("--target", options.target, as_choices({"shell", "csv"}), "What to write")->required();
  declare_bindings(add, options);
  add.text("-o,--output", options.output, "PATH", "(default: standard output)");
}

void declare_export(const Declarer& add, Options& options) {
  declare_problem(add, options.input);
  declare_guides(add, options.input);
  add.text("-o,--output", options.output, "MODEL.xta|MODEL.xml",
           "MODEL.q and MODEL.guides.json are written beside it")
      ->required();
}

void declare_generate_landing(const Declarer& add, Options& options) {
  using landing::Triangle;
  using landing::Wake;
  landing::Recipe& recipe = options.landing;
  declare_seed(add, options);
  add.number<std::size_t>("--planes", recipe.planes, 1, 2000, "N", "(default: 50)");
  add.choice<Wake>("--wake", recipe.wake,
                   {{"icao", Wake::kIcao}, {"recat", Wake::kRecat}, {"random", Wake::kRandom}},
                   "Three, six or --classes wake classes (default: icao)");
  add.number<std::size_t>("--classes", recipe.classes, 1, 2000, "N",
                          "For --wake random (default: 4)");
  add.number<std::int64_t>("--density", recipe.density_percent, 1, 1000, "PERCENT",
                           "Mean separation over mean time between targets (default: 75)");
  add.choice<Triangle>("--triangle", recipe.triangle,
                       {{"keep", Triangle::kKeep},
                        {"break-by-class", Triangle::kBreakByClass},
                        {"break-by-pair", Triangle::kBreakByPair}},
                       "The triangle inequality of separations (default: keep)");
  add.flag("--shuffle", recipe.shuffle, "List the planes in random order");
  add.number("--decimals", recipe.rate_decimals, 0, 6, "N", "Of the rates (default: 2)");
  add.number<std::int64_t>("--max-early", recipe.max_early, 0, 1'000'000, "SECONDS",
                           "The most that a plane can land early (default: 600)");
  add.number<std::int64_t>("--window", recipe.window, 0, 1'000'000, "SECONDS",
                           "From a plane's earliest time to its latest (default: 1800)");
  add.text("-o,--output", options.output, "FILE", "(default: standard output)");
}

void declare_generate_jobshop(const Declarer& add, Options& options) {
  jobshop::Recipe& recipe = options.jobshop;
  declare_seed(add, options);
  add.number<std::size_t>("--jobs", recipe.jobs, 1, 1000, "N", "(default: 10)");
  add.number<std::size_t>("--machines", recipe.machines, 1, 1000, "N", "(default: 5)");
  add.number<std::int64_t>("--max-duration", recipe.max_duration, 1, 1'000'000, "N",
                           "(default: 99)");
  add.flag("--flow", recipe.flow, "Every job takes the machines in the same order");
  add.flag("--irregular", recipe.irregular, "Jobs differ in length and may revisit a machine");
  add.text("-o,--output", options.output, "FILE", "(default: standard output)");
}

struct CommandEntry {
  const char* parent;
  const char* name;
  const char* description;
  void (*declare)(const Declarer&, Options&);
  Exit (*run)(const Options&);
};

constexpr std::array<CommandEntry, 7> kCommands{{
    {"", "solve", "Find the cheapest plan", declare_solve, solve_command},
    {"", "check", "Replay a saved or edited plan, and price it", declare_check, check_command},
    {"", "emit", "Turn a plan into a program or a table", declare_emit, emit_command},
    {"", "export", "Write the network behind a plant as a model", declare_export, export_command},
    {"", "audit", "Name the first guide that would cut a plan", declare_audit, audit_command},
    {"generate", "landing", "In OR-Library's format", declare_generate_landing,
     generate_landing_command},
    {"generate", "jobshop", "In JSPLIB's format", declare_generate_jobshop,
     generate_jobshop_command},
}};

/// CLI11 leaves over what it does not know. A slip of the hand deserves a suggestion.
void refuse_leftovers(CLI::App& app) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  std::vector<std::string> known;
  for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  const bool needs_command = !known.empty() && chosen.empty();
  const std::string commands = fmt::format("{}", fmt::join(known, ", "));
  for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    throw InputError{fmt::format("{} does not take '{}'{}", app.get_name(), word,
                                 suggestion(word.substr(0, word.find('=')), known))};
  }
  if (needs_command) {
    throw InputError{fmt::format("{} needs one of {}; see --help", app.get_name(), commands)};
  }
  for (CLI::App* command : chosen) refuse_leftovers(*command);
}

}  // namespace

Exit run_command_line(int argc, const char* const* argv) {
  CLI::App app{"Finds the cheapest way to drive a timed system to a goal, and proves it.",
               "optempo"};
  app.set_version_flag("--version", "optempo " OPTEMPO_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  CLI::App* const generate = app.add_subcommand("generate", "Write a seeded random instance");
  Options options;
  const CommandEntry* chosen = nullptr;
  for (const CommandEntry& entry : kCommands) {
    const Declarer add(*entry.parent == '\0' ? app : *generate, entry.name, entry.description);
    // Only the chosen command's options are declared, which keeps the start short.
    add.command().preparse_callback([&, add, command = &entry](std::size_t /*arguments*/) {
      chosen = command;
      command->declare(add, options);
      add.flag("-q,--quiet", options.quiet, "Print no progress and no notes");
    });
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::kYes;
  } catch (const CLI::ParseError& error) {
    refuse_leftovers(app);
    throw InputError{fmt::format("{}; see --help", error.what())};
  }
  refuse_leftovers(app);
  return chosen->run(options);
}

}  // namespace optempo::cli

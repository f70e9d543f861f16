// From a plan's names back to edges. Names may fit several edges, and only a later step may show
// which was meant, so the readings that are still possible are followed side by side.
#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <map>
#include <utility>

#include "pta/plan/plan.hpp"
#include "pta/plan/replay.hpp"
#include "pta/plan/stepper.hpp"

namespace optempo {
namespace {

/// How many readings are followed at once: at first, and at most.
constexpr std::size_t kFewReadings = 16;
constexpr std::size_t kMostReadings = 1024;

/// The edges that one move's names fit, with the stated one first.
struct NamedEdges {
  ProcessId process{};
  std::vector<EdgeId> edges;
  std::optional<EdgeId> stated;
};

/// "Bed_3" for "Bed(3)": an exported model has a template for each process, named like this.
std::string exported_name(std::string_view process) {
  std::string name(process);
  std::erase(name, ')');
  std::ranges::replace_if(
      name, [](char c) { return c == '(' || c == ',' || c == '-'; }, '_');
  return name;
}

class EdgeNames {
 public:
  explicit EdgeNames(const Network& network) : network_(network) {
    for (const ProcessId id : network.processes.ids()) processes_[network.processes[id].name] = id;
  }

  /// Throws InvalidPlan for a name that the model lacks.
  std::vector<NamedEdges> resolve(const Plan::Step& step, std::size_t position) const {
    std::vector<NamedEdges> result(step.moves.size());
    for (std::size_t i = 0; i < result.size(); ++i) {
      if (const Fault fault = resolve(step.moves[i], result[i])) {
        throw InvalidPlan{step_fault(position, step.time, *fault)};
      }
    }
    if (result.empty()) throw InvalidPlan{step_fault(position, step.time, "no process moves")};
    std::ranges::sort(result.begin() + 1, result.end(), {}, &NamedEdges::process);
    return result;
  }

 private:
  template <class Named>
  static std::string nearest(const std::string& name, const std::vector<Named>& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Named& item : items) names.push_back(item.name);
    return suggestion(name, names);
  }

  /// The process of that name, or else the only one that export spells the same.
  std::optional<ProcessId> find_process(const std::string& name) const {
    if (const auto found = processes_.find(name); found != processes_.end()) return found->second;
    const std::string exported = exported_name(name);
    std::optional<ProcessId> only;
    for (const auto& [other, id] : processes_) {
      if (exported_name(other) != exported) continue;
      if (only) return {};
      only = id;
    }
    return only;
  }

  Fault resolve(const Plan::Move& move, NamedEdges& result) const {
    const std::optional<ProcessId> found = find_process(move.process);
    if (!found) {
      return fmt::format("the model has no process '{}'{}", move.process,
                         nearest(move.process, network_.processes));
    }
    const Process& process = network_.processes[*found];
    const std::optional<LocationId> from = process.find_location(move.from);
    const std::optional<LocationId> to = process.find_location(move.to);
    if (!from || !to) {
      const std::string& unknown = from ? move.to : move.from;
      return fmt::format("{} has no location '{}'{}", process.name, unknown,
                         nearest(unknown, process.locations));
    }

    result = {*found, {}, move.edge};
    for (const EdgeId id : process.edges.ids()) {
      const Edge& edge = process.edges[id];
      const auto is_selected = [&](const auto& choice) {
        return std::ranges::find(edge.selected, choice) != edge.selected.end();
      };
      if (edge.source == from && edge.target == to &&
          std::ranges::all_of(move.select, is_selected)) {
        result.edges.insert(id == move.edge ? result.edges.begin() : result.edges.end(), id);
      }
    }
    if (!result.edges.empty()) return {};
    return fmt::format("{} has no edge {} -> {}{}", process.name, move.from, move.to,
                       move.select.empty() ? "" : " with these select values");
  }

  const Network& network_;
  std::map<std::string_view, ProcessId> processes_;
};

class RunFinder {
 public:
  RunFinder(const Problem& problem, const Plan& plan, std::size_t limit)
      : problem_(problem), plan_(plan), limit_(limit), names_(problem.network) {}

  /// Throws InvalidPlan.
  Run find() {
    readings_.push_back({Stepper(problem_.network)});
    if (const Fault fault = readings_[0].stepper.broken_invariant()) {
      throw InvalidPlan{"at the start, " + *fault};
    }
    for (std::size_t i = 0; i < plan_.steps.size(); ++i) advance(i);

    first_fault_.reset();
    const Fraction end = in_model_units(*plan_.duration);
    std::erase_if(readings_, [&](Reading& reading) {
      return !allowed([&] { return reading.stepper.finish(end, problem_.goal); });
    });
    if (readings_.empty()) throw InvalidPlan{end_fault(*plan_.duration, reason())};
    return run_of(*std::ranges::min_element(readings_, {}, &Reading::rank), end);
  }

  /// Whether the limit kept a reading from being followed.
  bool cut_short() const { return cut_short_; }

 private:
  struct Choice {
    std::size_t previous;
    std::vector<Move> moves;
  };
  struct Reading {
    Stepper stepper;
    std::size_t last_choice = 0;
    /// Moves that took another edge than the stated one.
    std::size_t departures = 0;

    std::pair<std::size_t, Fraction> rank() const { return {departures, stepper.cost()}; }
  };

  Fraction in_model_units(Fraction time) const {
    return time * Fraction{problem_.network.time_scale};
  }

  /// An error of the model on an edge that the plan may not have meant counts only if nothing fits.
  template <class Attempt>
  bool allowed(Attempt attempt) {
    try {
      Fault fault = attempt();
      if (!fault) return true;
      if (!first_fault_) first_fault_ = std::move(fault);
    } catch (const InputError&) {
      if (!model_error_) model_error_ = std::current_exception();
    }
    return false;
  }

  std::string reason() const {
    if (model_error_) std::rethrow_exception(model_error_);
    return first_fault_.value_or("") +
           (cut_short_ ? "; but too many edges fit to try them all, so add 'edge' numbers" : "");
  }

  void advance(std::size_t position) {
    const Plan::Step& step = plan_.steps[position];
    const std::vector<NamedEdges> named = names_.resolve(step, position);
    first_fault_.reset();
    model_error_ = nullptr;
    for (Reading& reading : std::exchange(readings_, {})) {
      if (!allowed([&] { return reading.stepper.wait_until(in_model_units(step.time)); })) continue;
      std::vector<std::vector<Move>> options = enabled_moves(reading.stepper, named);
      if (options.empty()) continue;
      for (std::size_t i = 0; i + 1 < options.size(); ++i) follow(reading, options[i], named, step);
      follow(std::move(reading), options.back(), named, step);
    }
    if (readings_.empty()) throw InvalidPlan{step_fault(position, step.time, reason())};
    model_error_ = nullptr;
  }

  /// Every way to pick one enabled edge for each move.
  std::vector<std::vector<Move>> enabled_moves(Stepper& stepper,
                                               const std::vector<NamedEdges>& named) {
    const Fault earlier = first_fault_;
    std::vector<std::vector<Move>> options(1);
    for (const NamedEdges& candidates : named) {
      std::vector<std::vector<Move>> longer;
      for (const EdgeId edge : candidates.edges) {
        const Move move{candidates.process, edge};
        if (!allowed([&] { return stepper.disabled(move); })) continue;
        for (const std::vector<Move>& option : options) longer.emplace_back(option).push_back(move);
      }
      if (longer.empty()) return {};
      // The guard of an edge that has an enabled sibling explains nothing.
      first_fault_ = earlier;
      if (longer.size() > limit_) {
        longer.resize(limit_);
        cut_short_ = true;
      }
      options = std::move(longer);
    }
    return options;
  }

  void follow(Reading reading, const std::vector<Move>& moves, const std::vector<NamedEdges>& named,
              const Plan::Step& step) {
    if (!allowed([&] { return reading.stepper.take(moves); }) ||
        !allowed([&] { return other_channel(reading.stepper, step.channel); })) {
      return;
    }
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (named[i].stated && named[i].stated != moves[i].edge) ++reading.departures;
    }
    choices_.push_back({reading.last_choice, moves});
    reading.last_choice = choices_.size() - 1;
    keep(std::move(reading));
  }

  Fault other_channel(const Stepper& stepper, const std::string& stated) const {
    if (stated.empty()) return {};
    const Network& network = problem_.network;
    const std::optional<ChannelId> used = stepper.channel();
    const std::string name = used ? network.cell_name(network.channels[*used].cell) : "no channel";
    if (name == stated) return {};
    return fmt::format("its moves use {}, not {}", name, stated);
  }

  /// Keeps the readings ranked, and of two that reach the same state only the better.
  void keep(Reading reading) {
    const auto twin = std::ranges::find_if(readings_, [&](const Reading& other) {
      return other.stepper.state().same_state(reading.stepper.state());
    });
    if (twin != readings_.end()) {
      if (twin->rank() <= reading.rank()) return;
      readings_.erase(twin);
    }
    const auto place = std::ranges::upper_bound(readings_, reading.rank(), {}, &Reading::rank);
    readings_.insert(place, std::move(reading));
    if (readings_.size() <= limit_) return;
    readings_.pop_back();
    cut_short_ = true;
  }

  Run run_of(const Reading& reading, Fraction end) const {
    Run run{std::vector<Run::Step>(plan_.steps.size()), end};
    std::size_t choice = reading.last_choice;
    for (std::size_t i = run.steps.size(); i-- > 0; choice = choices_[choice].previous) {
      run.steps[i] = {in_model_units(plan_.steps[i].time), choices_[choice].moves};
    }
    return run;
  }

  const Problem& problem_;
  const Plan& plan_;
  std::size_t limit_;
  EdgeNames names_;
  std::vector<Reading> readings_;
  std::vector<Choice> choices_;
  Fault first_fault_;
  std::exception_ptr model_error_;
  bool cut_short_ = false;
};

}  // namespace

Run find_run(const Problem& problem, const Plan& plan) {
  if (!plan.duration) {
    throw InvalidPlan{"there is no plan to check: its status is " + status_name(plan.status)};
  }
  for (std::size_t limit = kFewReadings;; limit *= 8) {
    RunFinder finder(problem, plan, limit);
    try {
      return finder.find();
    } catch (const InvalidPlan&) {
      if (!finder.cut_short() || limit >= kMostReadings) throw;
    }
  }
}

}  // namespace optempo

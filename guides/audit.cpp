#include <fmt/format.h>

#include <algorithm>

#include "guides/compile.hpp"
#include "guides/guided_solve.hpp"
#include "guides/plan_walk.hpp"
#include "search/optimize/anytime.hpp"
#include "search/optimize/branch_and_bound.hpp"

namespace optempo {
namespace {

/// Without a time limit from the caller: the time for the search with all guides, and the states
/// for each search with one.
constexpr std::chrono::seconds kDefaultAuditTime{10};
constexpr std::uint64_t kDefaultAuditWork = 300'000;

/// One guide, or several, to be judged apart from the rest.
struct Suspect {
  std::string name;
  GuideFile file;
  BuiltInGuides built_in{false, false};

  template <class... Rules>
  bool has() const {
    return std::ranges::any_of(file.guides, [](const guide_file::Guide& guide) {
      return (std::holds_alternative<Rules>(guide.rule) || ...);
    });
  }
};

/// What a search shows of the plans that cost no more than the known one.
enum class Survival : std::uint8_t { kKept, kLost, kUnknown };

struct Trial {
  Survival survival;
  std::vector<Cost> suffix_floors;
};

class Auditor {
 public:
  Auditor(Problem& problem, const GuideFile& guides, const Run& run, SolveOptions options)
      : network_(problem.network),
        compiled_(problem),
        plan_(problem, run),
        options_(std::move(options)),
        everyone_{"the guides together", guides, {}} {
    // Errors in the file are to name each guide by its own position.
    compile(everyone_);
    const GuideFile table_only{guides.origin, guides.table, {}};
    if (network_.remaining) suspects_.push_back({"remaining", table_only, {false, true}});
    for (std::size_t position = 0; position < guides.guides.size(); ++position) {
      suspects_.push_back({guide_name(guides, position), table_only});
      suspects_.back().file.guides.push_back(guides.guides[position]);
    }
    suspects_.push_back({"the automatic bound", table_only, {true, false}});
    complete_time_indexed(guides);
  }

  std::optional<AuditFinding> run() && {
    using namespace guide_file;
    for (const Suspect& suspect : suspects_) {
      if (!suspect.has<SubNetworks>()) walk(suspect);
    }
    for (const Suspect& suspect : suspects_) {
      if (has_fault() || !suspect.has<Dominance, Symmetry, Forget>()) continue;
      if (search_alone(suspect) == Survival::kLost) {
        findings_.push_back({suspect.name, 0, loss_text("with it alone")});
      }
    }
    // All guides help to solve the sub-networks, so any wrong one could get them blamed.
    for (const Suspect& suspect : suspects_) {
      if (has_fault() || !suspect.has<SubNetworks>()) continue;
      walk(suspect);
      if (!has_fault() && together().survival == Survival::kLost &&
          solve_with(suspect).survival == Survival::kLost) {
        findings_.push_back({suspect.name, 0, loss_text("with it alone")});
      }
    }
    if (findings_.empty()) walk(everyone_);
    if (!has_fault() && together().survival == Survival::kLost) {
      findings_.push_back({everyone_.name, 0, loss_text("with them all")});
    }
    return first_finding();
  }

 private:
  /// "time-indexed" cannot work without "sub-networks", so it is tried with that guide, and only
  /// after that guide has been tried alone.
  void complete_time_indexed(const GuideFile& guides) {
    const auto lists_components = [](const guide_file::Guide& guide) {
      return std::holds_alternative<guide_file::SubNetworks>(guide.rule);
    };
    auto dependent = std::stable_partition(
        suspects_.begin(), suspects_.end(),
        [](const Suspect& suspect) { return !suspect.has<guide_file::TimeIndexedBound>(); });
    for (; dependent != suspects_.end(); ++dependent) {
      std::ranges::copy_if(guides.guides, std::back_inserter(dependent->file.guides),
                           lists_components);
    }
  }

  Guidance compile(const Suspect& suspect) {
    return compile_guides(network_, compiled_, suspect.file, suspect.built_in);
  }

  bool has_fault() const { return !std::ranges::all_of(findings_, &AuditFinding::is_allowed); }

  /// A cut that is allowed must not hide a later one that is not.
  std::optional<AuditFinding> first_finding() const {
    if (findings_.empty()) return {};
    return std::ranges::min(findings_, {}, [](const AuditFinding& finding) {
      return std::pair{finding.is_allowed, finding.step};
    });
  }

  std::string loss_text(std::string_view how) const {
    return fmt::format("a search {} loses every plan that costs {} or less", how,
                       plan_.amount_text(plan_.cost()));
  }

  void walk(const Suspect& suspect) {
    Guidance guidance = compile(suspect);
    guidance.leeway = compiled_.clocks.leeway(false);
    Setting setting(compiled_, guidance, Pricing::kInfimum);
    if (!guidance.components.empty()) setting.suffix_floors = together().suffix_floors;
    const std::optional<PlanCut> cut = walk_plan(setting, plan_);
    if (!cut) return;
    AuditFinding finding{suspect.name, cut->step, cut->reason};
    if (cut->kind == PlanCut::Kind::kRestricted) {
      finding.is_allowed = true;
      finding.reason += ". A restriction may do that, since no proof rests on it";
    } else if (cut->kind == PlanCut::Kind::kPassedOver) {
      judge_passing_over(suspect, finding);
    }
    findings_.push_back(std::move(finding));
  }

  void judge_passing_over(const Suspect& suspect, AuditFinding& finding) {
    Survival survival = search_alone(suspect);
    if (survival == Survival::kUnknown && together().survival == Survival::kKept) {
      survival = Survival::kKept;
    }
    finding.is_allowed = survival == Survival::kKept;
    if (survival == Survival::kKept) {
      finding.reason += ". That is legitimate: it keeps another plan that costs no more";
    } else if (survival == Survival::kLost) {
      finding.reason += ", and " + loss_text("with it alone");
    } else {
      finding.reason +=
          ". That is legitimate only if it keeps another plan that costs no more, and the search "
          "for one reached its limit";
    }
  }

  Survival search_alone(const Suspect& suspect) {
    const Guidance guidance = compile(suspect);
    const Setting setting(compiled_, guidance, Pricing::kInfimum);
    Watch watch(options_, [] {});
    Crew crew(setting, std::max(1U, options_.threads), watch);
    Incumbent incumbent{plan_.ceiling(), nullptr};
    BranchAndBound search(crew, Order::kBestFirst, options_.seed, incumbent);
    if (!incumbent.path) {
      const Leftover left =
          search.run(incumbent, options_.time_limit ? UINT64_MAX : kDefaultAuditWork);
      const bool is_complete = std::min(left.floor, left.restricted_floor) >= plan_.ceiling();
      if (!incumbent.path) return is_complete ? Survival::kLost : Survival::kUnknown;
    }
    const std::optional<TimedRoute> timed = retime(compiled_, incumbent.path->route(compiled_));
    return timed && timed->cost < plan_.ceiling() ? Survival::kKept : Survival::kLost;
  }

  /// An ordinary solve, which alone finds the optima of sub-networks.
  Trial solve_with(const Suspect& suspect) {
    const Guidance guidance = compile(suspect);
    Setting setting(compiled_, guidance, Pricing::kInfimum);
    SolveOptions options = options_;
    options.time_limit = options.time_limit.value_or(kDefaultAuditTime);
    Watch watch(options, [] {});
    Crew crew(setting, std::max(1U, options.threads), watch);
    Record record(compiled_, guidance, 0);
    search_anytime(setting, crew, options.seed, record);
    Trial trial{Survival::kUnknown, setting.suffix_floors};
    if (record.bound() >= plan_.ceiling()) trial.survival = Survival::kLost;
    if (record.best() && record.best()->cost < plan_.ceiling()) trial.survival = Survival::kKept;
    return trial;
  }

  const Trial& together() {
    if (!together_) together_ = solve_with(everyone_);
    return *together_;
  }

  Network& network_;
  CompiledNetwork compiled_;
  KnownPlan plan_;
  SolveOptions options_;
  Suspect everyone_;
  std::vector<Suspect> suspects_;
  std::vector<AuditFinding> findings_;
  std::optional<Trial> together_;
};

}  // namespace

std::optional<AuditFinding> audit(Problem& problem, const GuideFile& guides, const Run& run,
                                  const SolveOptions& options) {
  return Auditor(problem, guides, run, options).run();
}

}  // namespace optempo

#include "guides/compile.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "guides/automatic.hpp"
#include "guides/equivalences.hpp"
#include "guides/exchange.hpp"
#include "guides/expression_bound.hpp"
#include "guides/forget.hpp"
#include "guides/guided_solve.hpp"
#include "guides/lateness.hpp"
#include "guides/lp_bound.hpp"
#include "guides/machine_guides.hpp"
#include "guides/suffix.hpp"
#include "guides/time_indexed.hpp"

namespace optempo {
namespace {

class GuideCompiler {
 public:
  GuideCompiler(Network& network, CompiledNetwork& compiled, const GuideFile& file)
      : context_(network, compiled), file_(file), guidance_(compiled) {}

  Guidance compile(BuiltInGuides built_in) && {
    if (built_in.automatic) add_automatic_guides();
    if (built_in.cora) add_cora_guides();
    // The order of the tasks depends on the components, so those come first.
    for_each_guide([&](const guide_file::Guide& guide) {
      if (const auto* rule = std::get_if<guide_file::SubNetworks>(&guide.rule)) {
        if (!guidance_.components.empty()) context_.fail("only one guide may list components");
        guidance_.components = resolve_components(*rule, context_);
      }
    });
    context_.enter(fmt::format("{}, tasks", origin()));
    tasks_ = std::make_shared<Tasks>(file_.table, guidance_.components, context_);
    for_each_guide([&](const guide_file::Guide& guide) {
      std::visit([&](const auto& rule) { add(rule); }, guide.rule);
    });
    makers_.push_back(machine_guides_.maker(tasks_));
    note_assumptions();
    guidance_.make_kit = [makers = std::move(makers_)](const Workshop& workshop) {
      GuideKit kit;
      for (const GuideMaker& maker : makers) maker(workshop, kit);
      return kit;
    };
    return std::move(guidance_);
  }

 private:
  std::string origin() const { return file_.origin.empty() ? "the plant's guides" : file_.origin; }

  template <class Visit>
  void for_each_guide(Visit&& visit) {
    for (std::size_t position = 0; position < file_.guides.size(); ++position) {
      context_.enter(fmt::format("{}, {}", origin(), guide_name(file_, position)));
      visit(file_.guides[position]);
    }
  }

  template <class Rule>
  bool has() const {
    return std::ranges::any_of(file_.guides, [](const guide_file::Guide& guide) {
      return std::holds_alternative<Rule>(guide.rule);
    });
  }

  void add_automatic_guides() {
    guidance_.leeway = context_.compiled().clocks.leeway(true);
    // The bounds that read a task table know all that this one does, and more.
    if (has<guide_file::LatenessBound>() || has<guide_file::OneMachineBound>()) return;
    if (auto bound = automatic_bound(context_.compiled())) makers_.push_back(std::move(*bound));
  }

  void add_cora_guides() {
    const Network& network = context_.network();
    // With time as the objective, `remaining` speaks of something else, unless cost is time.
    if (network.remaining && context_.compiled().problem.objective == Objective::kCost) {
      guidance_.use_remaining = true;
      guidance_.assumes.emplace_back("remaining");
    }
    if (network.heur) {
      guidance_.orderings.push_back(
          context_.compiled().program.value(network.name_of(network.cells[*network.heur].object)));
    }
  }

  void note_assumptions() {
    if (file_.origin.empty()) return;
    for (std::size_t position = 0; position < file_.guides.size(); ++position) {
      const auto& rule = file_.guides[position].rule;
      if (!std::holds_alternative<guide_file::Ordering>(rule) &&
          !std::holds_alternative<guide_file::Restriction>(rule)) {
        guidance_.assumes.push_back(guide_name(file_, position));
      }
    }
  }

  const std::shared_ptr<const Tasks>& tasks() const {
    if (tasks_->list.empty()) context_.fail("this guide needs the file's \"tasks\"");
    return tasks_;
  }
  const std::shared_ptr<const Tasks>& timed_tasks() const {
    if (tasks_->clock == Clock::kZero) context_.fail("this guide needs the file's \"clock\"");
    return tasks();
  }

  void add(const guide_file::ExpressionBound& rule) {
    makers_.push_back(expression_bound(rule, context_));
  }
  void add(const guide_file::LpBound& rule) { makers_.push_back(lp_bound(rule, context_)); }
  void add(const guide_file::OneMachineBound& rule) {
    machine_guides_.add(rule, *tasks(), context_);
  }
  void add(const guide_file::EdgeFinding& rule) { machine_guides_.add(rule, *tasks(), context_); }
  void add(const guide_file::NoWaiting& rule) { machine_guides_.add(rule, *tasks(), context_); }
  void add(const guide_file::LatenessBound& /*rule*/) {
    makers_.push_back(lateness_bound(timed_tasks(), guidance_.components));
  }
  void add(const guide_file::Windows& /*rule*/) {
    makers_.push_back(penalty_windows(timed_tasks(), guidance_.components));
  }
  void add(const guide_file::TimeIndexedBound& /*rule*/) {
    makers_.push_back(
        time_indexed_bound(timed_tasks(), has<guide_file::Exchange>(), context_, guidance_));
  }
  void add(const guide_file::SubNetworks& /*rule*/) {
    // The lateness bound adds the suffix's optimum to its own.
    if (!has<guide_file::LatenessBound>()) makers_.push_back(suffix_bound(guidance_.components));
  }
  void add(const guide_file::Dominance& rule) { add_dominance(rule, context_, guidance_); }
  void add(const guide_file::Symmetry& rule) { add_symmetry(rule, context_, guidance_); }
  void add(const guide_file::Exchange& /*rule*/) {
    makers_.push_back(
        exchange_order(tasks(), guidance_.components, context_.network().processes.size()));
  }
  void add(const guide_file::Forget& rule) { makers_.push_back(forget_rule(rule, context_)); }
  void add(const guide_file::Reduction& rule) {
    guidance_.reductions.push_back(context_.discrete(rule.keep));
  }
  void add(const guide_file::Restriction& rule) {
    guidance_.restrictions.push_back(context_.discrete(rule.keep));
  }
  void add(const guide_file::Ordering& rule) {
    if (!rule.value.empty()) guidance_.orderings.push_back(context_.discrete(rule.value));
  }

  GuideContext context_;
  const GuideFile& file_;
  Guidance guidance_;
  std::shared_ptr<const Tasks> tasks_;
  MachineGuides machine_guides_;
  std::vector<GuideMaker> makers_;
};

}  // namespace

std::string guide_name(const GuideFile& file, std::size_t position) {
  const guide_file::Guide& guide = file.guides[position];
  return guide.name.empty() ? fmt::format("guide {} ({})", position + 1, kind_of(guide))
                            : guide.name;
}

Guidance compile_guides(Network& network, CompiledNetwork& compiled, const GuideFile& file,
                        BuiltInGuides built_in) {
  return GuideCompiler(network, compiled, file).compile(built_in);
}

Outcome solve_guided(Problem& problem, const GuideFile& guides, const SolveOptions& options) {
  CompiledNetwork compiled(problem);
  return solve(compiled, compile_guides(problem.network, compiled, guides), options);
}

}  // namespace optempo

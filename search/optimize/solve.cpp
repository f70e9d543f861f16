#include "search/optimize/solve.hpp"

#include <algorithm>

#include "search/optimize/anytime.hpp"
#include "search/optimize/branch_and_bound.hpp"
#include "search/optimize/record.hpp"

namespace optempo {
namespace {

void search_in_order(Crew& crew, const SolveOptions& options, Record& record) {
  Incumbent incumbent;
  BranchAndBound search(crew, options.order, options.seed, incumbent);
  for (std::uint64_t slice = 1024; true; slice = std::max(slice, search.work() / 8)) {
    const Leftover left = search.run(incumbent, slice);
    record.note(incumbent, left);
    if (record.is_settled() || crew.watch().has_stopped()) return;
    incumbent = record.target();
  }
}

/// The best plan may only come close to the optimum while another one attains it. This searches
/// again, over attained costs only, with no guide that could prefer a run that merely comes close.
Stats search_attained(const CompiledNetwork& compiled, const Guidance& guidance, Watch& watch,
                      Record& record) {
  Guidance bounds_only(compiled);
  bounds_only.restrictions = guidance.restrictions;
  bounds_only.components = guidance.components;
  bounds_only.make_kit = [&](const Workshop& workshop) {
    return GuideKit{.bounds = guidance.make_kit(workshop).bounds};
  };
  const Setting setting(compiled, bounds_only, Pricing::kAttained);
  Crew crew(setting, 1, watch);
  Incumbent incumbent{record.best()->cost + Cost{1}, nullptr};
  BranchAndBound search(crew, Order::kBestFirst, 0, incumbent);
  if (!incumbent.path) search.run(incumbent, UINT64_MAX);
  const auto stands_in = [](const Leeway& leeway) {
    return leeway.less_beyond != Bound::impossible();
  };
  if (!incumbent.path && std::ranges::any_of(bounds_only.leeway, stands_in)) {
    // The smaller value that stands in for a priced clock may itself only come close. Without
    // stand-ins a cyclic network can have endlessly many zones, hence the limit.
    constexpr std::uint64_t kSpareWork = 2000;
    std::ranges::fill(bounds_only.leeway, Leeway{});
    BranchAndBound exact(crew, Order::kBestFirst, 0, incumbent);
    if (!incumbent.path) {
      exact.run(incumbent, compiled.is_acyclic ? UINT64_MAX : kSpareWork + search.work());
    }
  }
  if (incumbent.path) record.offer(*incumbent.path);
  return crew.stats();
}

}  // namespace

Outcome solve(const CompiledNetwork& compiled, const Guidance& guidance,
              const SolveOptions& options) {
  Record record(compiled, guidance, options.gap);
  Setting setting(compiled, guidance, Pricing::kInfimum);
  std::optional<Crew> crew;
  Watch watch(options, [&] {
    if (!options.on_progress) return;
    const auto best = record.best() ? std::optional{record.best()->cost} : std::nullopt;
    options.on_progress(
        {best, std::min(record.bound(), best.value_or(record.bound())), crew->stats()});
  });
  crew.emplace(setting, std::max(1U, options.threads), watch);

  if (options.order == Order::kAnytime) {
    search_anytime(setting, *crew, options.seed, record);
  } else {
    search_in_order(*crew, options, record);
  }
  Outcome outcome = record.outcome();
  if (outcome.status == Status::kOptimal && !outcome.attained) {
    const Stats extra = search_attained(compiled, guidance, watch, record);
    crew->count(extra.explored, extra.stored);
    outcome = record.outcome();
  }
  outcome.stats = crew->stats();
  if (outcome.status == Status::kFeasible || outcome.status == Status::kUnknown) {
    const bool within_gap = record.bound() >= record.target().ceiling;
    outcome.stopped_by = within_gap ? "gap" : record.is_settled() ? "restrictions" : watch.reason();
  }
  return outcome;
}

Outcome solve(const Problem& problem, const SolveOptions& options) {
  const CompiledNetwork compiled(problem);
  return solve(compiled, Guidance(compiled), options);
}

}  // namespace optempo

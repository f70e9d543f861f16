#include "search/optimize/neighbourhood_search.hpp"

#include <algorithm>

#include "search/optimize/kept_movers.hpp"

namespace optempo {
namespace {

constexpr double kFirstFreedom = 0.25;
constexpr double kLeastFreedom = 0.005;
constexpr double kFreedomStep = 1.08;
constexpr double kJumpFreedom = 0.5;
constexpr std::size_t kNarrowestBeam = 2;
/// Attempts without a gain, after which a plan counts as a dead end.
constexpr std::uint64_t kPatience = 60;
constexpr std::uint64_t kJumpsPerWidth = 4;
/// One attempt in so many also accepts an equal plan.
constexpr std::uint64_t kAttemptsPerDrift = 3;

}  // namespace

/// What one thread keeps from attempt to attempt.
struct NeighbourhoodSearch::Prospector {
  Prospector(Crew& crew, unsigned member, std::uint64_t seed)
      : expander(crew.expander(member)),
        explorer(crew, member),
        beam(explorer, false),
        random(seed + member),
        fallback(crew.setting().guidance),
        neighbourhood(expander.kit().neighbourhood ? *expander.kit().neighbourhood : fallback),
        freedoms(neighbourhood.shapes(), kFirstFreedom) {}

  /// Runs a beam through a part of its plan.
  Leftover search(std::size_t shape, double freedom, std::size_t width, Incumbent& incumbent) {
    neighbourhood.focus(plan->run, shape, freedom, random);
    expander.confine(&neighbourhood);
    // With cycles a beam may wander for ever.
    constexpr std::uint64_t kWorkPerBeamNode = 64;
    const Leftover left = beam.run(explorer.compiled().layout.initial().data(), width, incumbent,
                                   kWorkPerBeamNode * width * (plan->run.steps.size() + 1));
    expander.confine(nullptr);
    neighbourhood.release();
    return left;
  }

  Expander& expander;
  Explorer explorer;
  Beam beam;
  std::mt19937_64 random;
  KeptMovers fallback;
  Neighbourhood& neighbourhood;
  /// For each shape.
  std::vector<double> freedoms;
  /// After a jump, it may be dearer than the best.
  std::shared_ptr<const TimedRoute> plan;
  Cost best_seen = Cost::infinite();
  /// Since its plan, and since the best plan, last became cheaper.
  std::uint64_t failures = 0;
  std::uint64_t jumps = 0;
};

NeighbourhoodSearch::NeighbourhoodSearch(Crew& crew, std::uint64_t seed, Record& record)
    : crew_(crew), seed_(seed), record_(record), prospectors_(crew.size()) {}

NeighbourhoodSearch::~NeighbourhoodSearch() = default;

std::shared_ptr<const TimedRoute> NeighbourhoodSearch::best() {
  const std::scoped_lock lock(mutex_);
  return best_;
}

void NeighbourhoodSearch::take(Prospector& own, const Path& path) {
  own.plan = std::make_shared<TimedRoute>(record_.timed(path));
  const std::scoped_lock lock(mutex_);
  if (own.plan->cost <= best_->cost) best_ = own.plan;
}

void NeighbourhoodSearch::descend(Prospector& own) {
  const std::size_t shape = own.random() % own.freedoms.size();
  double& freedom = own.freedoms[shape];
  const Cost before = own.plan->cost;
  // Many plans cost the same, and some of them are a step away from a better one.
  const bool drifts = own.random() % kAttemptsPerDrift == 0;
  Incumbent incumbent{before + Cost{drifts ? 1 : 0}, nullptr};
  const Leftover left = own.search(
      shape, freedom, kNarrowestBeam + own.jumps * crew_.size() / kJumpsPerWidth, incumbent);
  if (incumbent.path) take(own, *incumbent.path);
  own.failures = own.plan->cost < before ? 0 : own.failures + 1;
  if (drifts) return;
  // The freedom settles where the beam sees the whole neighbourhood every other time.
  const bool saw_all = left.floor >= incumbent.ceiling;
  // Each thread sees only its share of the attempts, so it learns faster from each.
  const double step = 1 + (kFreedomStep - 1) * std::min(crew_.size(), 4U);
  freedom = std::clamp(freedom * (saw_all ? step : 1 / step), kLeastFreedom, 1.0);
}

// Rebuilds much of the best plan greedily, at whatever cost, to descend from somewhere else.
void NeighbourhoodSearch::jump(Prospector& own) {
  own.plan = best();
  Incumbent incumbent;
  own.search(own.random() % own.freedoms.size(), kJumpFreedom, 1, incumbent);
  if (incumbent.path) take(own, *incumbent.path);
  own.failures = 0;
  ++own.jumps;
}

void NeighbourhoodSearch::attempt(Prospector& own) {
  if (std::shared_ptr<const TimedRoute> plan = best(); plan->cost < own.best_seen) {
    own.best_seen = plan->cost;
    own.plan = std::move(plan);
    own.failures = own.jumps = 0;
  }
  const std::uint64_t before = own.explorer.work();
  // Until they jump, all threads try the same plan.
  if (own.failures * (own.jumps == 0 ? crew_.size() : 1) < kPatience) {
    descend(own);
  } else {
    jump(own);
  }
  work_left_ -= static_cast<std::int64_t>(own.explorer.work() - before);
}

void NeighbourhoodSearch::serve(unsigned member) {
  std::unique_ptr<Prospector>& own = prospectors_[member];
  if (!own) own = std::make_unique<Prospector>(crew_, member, seed_);
  const bool is_caller = member == 0;
  while ((work_left_ > 0 || caller_is_busy_) && !crew_.watch().poll(is_caller)) {
    attempt(*own);
    if (!is_caller) continue;
    if (const auto plan = best(); plan->cost < record_.best()->cost) record_.offer(*plan);
    if (record_.is_settled()) work_left_ = 0;
  }
}

void NeighbourhoodSearch::do_first(const std::function<void()>& task) {
  try {
    if (task) task();
  } catch (...) {
    work_left_ = 0;
    caller_is_busy_ = false;
    throw;
  }
  if (record_.is_settled()) work_left_ = 0;
  caller_is_busy_ = false;
  const std::scoped_lock lock(mutex_);
  if (record_.best()->cost < best_->cost) best_ = std::make_shared<TimedRoute>(*record_.best());
}

bool NeighbourhoodSearch::improve(std::uint64_t work, const std::function<void()>& meanwhile) {
  if (!record_.best() || record_.is_settled()) return false;
  const Cost before = record_.best()->cost;
  best_ = std::make_shared<TimedRoute>(*record_.best());
  work_left_ = static_cast<std::int64_t>(std::min<std::uint64_t>(work, INT64_MAX));
  caller_is_busy_ = true;
  const auto job = [&](unsigned member) {
    if (member == 0) do_first(meanwhile);
    serve(member);
  };
  if (crew_.is_worth_threads()) {
    crew_.team().run(job);
  } else {
    job(0);
  }
  record_.offer(*best_);
  return best_->cost < before;
}

}  // namespace optempo

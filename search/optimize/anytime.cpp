#include "search/optimize/anytime.hpp"

#include <algorithm>

#include "search/optimize/branch_and_bound.hpp"
#include "search/optimize/neighbourhood_search.hpp"
#include "search/optimize/squeeze.hpp"
#include "search/optimize/sub_networks.hpp"

namespace optempo {
namespace {

class Anytime {
 public:
  Anytime(Setting& setting, Crew& crew, std::uint64_t seed, Record& record)
      : setting_(setting),
        crew_(crew),
        seed_(seed),
        record_(record),
        explorer_(crew),
        neighbourhoods_(crew, seed, record) {}

  void run() {
    if (setting_.guidance.components.empty()) {
      run_whole();
    } else {
      run_with_sub_networks();
    }
  }

 private:
  bool is_over() { return record_.is_settled() || crew_.watch().poll(true); }

  /// Returns the work that it took.
  std::uint64_t beam(std::size_t width, std::uint64_t max_work) {
    if (is_over()) return 0;
    const std::uint64_t before = explorer_.work();
    Incumbent incumbent = record_.target();
    const Leftover left =
        Beam(explorer_, false)
            .run(setting_.compiled.layout.initial().data(), width, incumbent, max_work);
    record_.note(incumbent, left);
    return explorer_.work() - before;
  }

  void branch_and_bound(std::uint64_t work) {
    const std::uint64_t until = work + (proof_ ? proof_->work() : 0);
    while (!is_over() && (!proof_ || proof_->work() < until)) {
      Incumbent incumbent = record_.target();
      if (!proof_) proof_.emplace(crew_, Order::kBestFirst, seed_, incumbent);
      const Leftover left = proof_->run(incumbent, std::min<std::uint64_t>(work, 1U << 16U));
      record_.note(incumbent, left);
    }
  }

  void run_whole() {
    const bool is_acyclic = setting_.compiled.is_acyclic;
    if (is_acyclic && crew_.expander(0).kit().neighbourhood) return squeeze(crew_, seed_, record_);
    std::uint64_t effort = 2000;
    for (std::size_t width = 1; !is_over(); width *= 4, effort *= 4) {
      // With cycles a beam may wander for ever, so the complete search leads.
      if (!is_acyclic) branch_and_bound(8 * effort);
      const std::uint64_t work = beam(width, is_acyclic ? UINT64_MAX : effort);
      if (!is_over()) neighbourhoods_.improve(work / 2);
      if (is_acyclic) branch_and_bound(6 * work);
    }
  }

  void run_with_sub_networks() {
    // The sub-networks give no plan until the last is solved, so if that takes long, other
    // methods fill in: first for any plan, then for a good one.
    constexpr std::uint64_t kWorkBeforeAnyPlan = 5'000;
    constexpr std::uint64_t kWorkBeforeGoodPlan = 60'000;
    SubNetworkSearch sub_networks(setting_, crew_, record_);
    sub_networks.advance(kWorkBeforeAnyPlan);
    beam(1, UINT64_MAX);
    sub_networks.advance(kWorkBeforeGoodPlan);
    if (!is_over()) sub_networks.guess_ahead();
    std::uint64_t effort = kWorkBeforeGoodPlan;
    for (std::size_t width = 16; !is_over(); effort += effort / 2) {
      sub_networks.advance(effort);
      if (!record_.best()) beam(width *= 4, UINT64_MAX);
      if (!is_over()) neighbourhoods_.improve(effort / 32);
    }
  }

  Setting& setting_;
  Crew& crew_;
  std::uint64_t seed_;
  Record& record_;
  Explorer explorer_;
  NeighbourhoodSearch neighbourhoods_;
  std::optional<BranchAndBound> proof_;
};

}  // namespace

void search_anytime(Setting& setting, Crew& crew, std::uint64_t seed, Record& record) {
  Anytime(setting, crew, seed, record).run();
}

}  // namespace optempo

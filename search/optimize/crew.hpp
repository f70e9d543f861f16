#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "search/optimize/expander.hpp"
#include "search/optimize/team.hpp"
#include "search/optimize/watch.hpp"

namespace optempo {

/// The threads of one run, each with its own expander. Both are made only when first needed.
class Crew {
 public:
  Crew(const Setting& setting, unsigned size, Watch& watch)
      : setting_(setting), watch_(watch), members_(size), team_(size) {}

  unsigned size() const { return static_cast<unsigned>(members_.size()); }
  const Setting& setting() const { return setting_; }
  Watch& watch() { return watch_; }
  Team& team() { return team_; }

  /// Only that member's thread may call it while the team runs.
  Expander& expander(unsigned member) {
    if (!members_[member].expander)
      members_[member].expander = std::make_unique<Expander>(setting_);
    return *members_[member].expander;
  }

  /// Starting threads takes longer than the smallest searches do.
  bool is_worth_threads() {
    constexpr double kHeadStartSeconds = 0.002;
    return size() > 1 && (warm_ || (warm_ = watch_.seconds() > kHeadStartSeconds));
  }

  void count(std::uint64_t explored, std::uint64_t stored) {
    explored_.fetch_add(explored, std::memory_order_relaxed);
    stored_.fetch_add(stored, std::memory_order_relaxed);
  }
  Stats stats() const { return {explored_, stored_, watch_.seconds()}; }

 private:
  struct Member {
    std::unique_ptr<Expander> expander;
  };

  const Setting& setting_;
  Watch& watch_;
  std::vector<Member> members_;
  bool warm_ = false;
  alignas(64) std::atomic<std::uint64_t> explored_{0};
  std::atomic<std::uint64_t> stored_{0};
  /// Last, so that its threads end before anything that they use.
  Team team_;
};

}  // namespace optempo

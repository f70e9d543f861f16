#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "guides/context.hpp"
#include "guides/guide_file.hpp"
#include "guides/location_tests.hpp"

namespace optempo {

/// A guide file's task table, checked and resolved. See guide_file::TaskTable for the meaning.
/// Tasks are numbered by their position here: first those of processes that are no component, as
/// listed, and then by component.
struct Tasks {
  static constexpr std::size_t kNone = SIZE_MAX;

  struct Unit {
    Clock clock;
    std::int64_t free_at;
    Code last;
  };

  struct Machine {
    std::vector<Unit> units;
    /// 0 if tasks hold a unit for their duration.
    std::size_t kinds = 0;
    std::vector<std::int64_t> separations;
    std::vector<std::size_t> tasks;

    std::int64_t separation(std::size_t first, std::size_t later) const {
      return separations[first * kinds + later];
    }
  };

  struct Task {
    ProcessId process;
    LocationId at;
    /// kNone if it needs none.
    std::size_t machine;
    std::size_t kind;
    std::int64_t duration;
    /// Clock::kZero if it has none.
    Clock clock;
    std::int64_t earliest;
    /// kMaxClockValue if it has none.
    std::int64_t latest;
    std::int64_t target;
    Cost early_rate;
    Cost late_rate;
    /// Its neighbours in its process, or kNone.
    std::size_t previous = kNone;
    std::size_t next = kNone;
    /// The number of components up to and including its own, or 0 if it is in none.
    std::size_t components_through = 0;

    bool stands_alone() const { return previous == kNone && next == kNone; }
  };

  Tasks(const guide_file::TaskTable& table, const std::vector<Component>& components,
        GuideContext& context);

  /// Clock::kZero if the table has none.
  Clock clock = Clock::kZero;
  std::vector<Machine> machines;
  std::vector<Task> list;
  /// Which tasks have yet to start.
  LocationTests pending;
  /// The tasks from `first_of_component[k]` on are those of the components from k on.
  std::vector<std::size_t> first_of_component;
};

}  // namespace optempo

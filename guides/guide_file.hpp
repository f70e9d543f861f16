#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// Guides as users write them and plants emit them: plain data, with names and expressions as text
// in the model's own language. Times and costs are in the network's whole units.
namespace optempo::guide_file {

/// One of a machine's identical units, such as a runway.
struct Unit {
  /// Without `last`: the unit is free once this clock has reached `free_at`.
  /// With `last`: the time since the unit last started a task.
  std::string clock;
  std::int64_t free_at = 0;
  /// The kind of the task that it last started. Any value that is no kind means none.
  std::string last;
};

struct Machine {
  std::string name;
  std::vector<Unit> units;
  /// `separation[a][b]`: the least time between the starts of a task of kind a and of any later
  /// task of kind b on the same unit. Empty if tasks hold a unit for their `duration` instead.
  std::vector<std::vector<std::int64_t>> separation;
};

/// Work that starts when `process` leaves location `at`, which it must do exactly once. Tasks of
/// one process run in the order listed, each after the one before has ended.
struct Task {
  std::string process;
  std::string at;
  std::string machine;
  std::int64_t kind = 0;
  std::int64_t duration = 0;
  /// A clock that shows the time since the task started, until the process starts its next one.
  std::string clock;
  /// For its start, on the table's clock. It pays `early_rate` or `late_rate` for each unit of
  /// time that it starts before or after `target`.
  std::int64_t earliest = 0;
  std::optional<std::int64_t> latest;
  std::int64_t target = 0;
  std::int64_t early_rate = 0;
  std::int64_t late_rate = 0;
};

/// What the scheduling guides know of the model.
struct TaskTable {
  /// A clock that is never reset. Needed only for windows and targets.
  std::string clock;
  std::vector<Machine> machines;
  std::vector<Task> tasks;
};

/// "bound": what is left to pay is at least the sum of the terms that apply and are positive.
struct ExpressionBound {
  struct Term {
    /// Free of clocks; empty means always.
    std::string when;
    /// Linear in the clocks.
    std::string value;
  };
  std::vector<Term> terms;
};

/// "lp": what is left to pay is at least the optimum of this program over variables of 0 or more.
struct LpBound {
  struct Row {
    std::vector<std::int64_t> factors;
    /// Linear in the clocks.
    std::string at_least;
  };
  std::vector<std::int64_t> minimize;
  std::vector<Row> subject_to;
};

/// "one-machine": the cost grows by at least `rate` a time unit until every task has ended, which
/// takes as long as the most loaded machine needs.
struct OneMachineBound {
  std::int64_t rate = 1;
};

/// "edge-finding": the same promise; narrows each task's window from the best plan's cost.
struct EdgeFinding {
  std::int64_t rate = 1;
};

/// "lateness": tasks still to start pay at least the lateness that is already forced on them.
struct LatenessBound {};

/// "windows": a task starts only when its penalty still allows a plan better than the best.
struct Windows {};

/// "time-indexed": the same promise as "lateness". Where a sub-network is hard, the tasks of its
/// congested stretch are bounded by a Lagrangian relaxation over a grid of times.
struct TimeIndexedBound {};

/// "sub-networks": removing components only relaxes the network. The engine solves the last
/// component alone, then the last two, and so on; each optimum bounds what is left to pay while
/// those components have not moved.
struct SubNetworks {
  struct Component {
    std::string process;
    /// The location in which the process starts when it is removed.
    std::string removed;
  };
  std::vector<Component> components;
};

/// "dominance": clocks and variables (or arrays of them) of which more, or less, is no worse.
struct Dominance {
  std::vector<std::string> more_is_no_worse;
  std::vector<std::string> less_is_no_worse;
};

/// "symmetry": the processes are interchangeable, together with their own clocks and variables.
struct Symmetry {
  std::vector<std::string> processes;
};

/// "exchange": of two tasks alike in machine and kind, one goes first if its times are no later,
/// its early rate no higher and its late rate no lower.
struct Exchange {};

/// "no-waiting": a task does not start if another could have run to its end before.
struct NoWaiting {};

/// "forget": where `when` holds throughout a zone, the state is as good as it is after the
/// assignments in `set`, and with the `clocks` as large as any guard can tell.
struct Forget {
  std::string when;
  std::string set;
  std::vector<std::string> clocks;
};

/// "reduction": some cheapest plan stays within the clock-free condition `keep`.
struct Reduction {
  std::string keep;
};

/// "restriction": only plans that stay within `keep` are searched, which may lose the optimum.
struct Restriction {
  std::string keep;
};

/// "ordering": among equally promising states, those with a smaller `value` go first.
struct Ordering {
  std::string value;
};

struct Guide {
  /// For messages. Empty means its kind and position.
  std::string name;
  std::variant<ExpressionBound, LpBound, OneMachineBound, EdgeFinding, LatenessBound, Windows,
               SubNetworks, Dominance, Symmetry, Exchange, NoWaiting, Forget, Reduction,
               Restriction, Ordering, TimeIndexedBound>
      rule;
};

}  // namespace optempo::guide_file

namespace optempo {

struct GuideFile {
  /// The file, for messages. Empty for a plant's own guides, which proofs need not mention.
  std::string origin;
  guide_file::TaskTable table;
  std::vector<guide_file::Guide> guides;
};

/// The guide's "kind" in the file.
std::string kind_of(const guide_file::Guide& guide);

/// Throws InputError.
GuideFile read_guide_file(const std::filesystem::path& path);
GuideFile parse_guide_file(const std::string& text, const std::string& origin);
std::string write_guide_file(const GuideFile& file);

}  // namespace optempo

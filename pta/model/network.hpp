#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pta/model/error.hpp"
#include "pta/model/expr.hpp"
#include "pta/model/ids.hpp"
#include "pta/model/type.hpp"

namespace optempo {

/// The most steps that the functions called by one guard or update may take.
inline constexpr std::int64_t kMaxLoopSteps = 10'000'000;

enum class Storage : std::uint8_t {
  kState,     ///< variables, clocks and channels
  kMeta,      ///< a `meta` variable; it keeps its value from step to step like any other
  kConstant,  ///< never changes
  /// A function's local or value parameter. There is no recursion, so each has fixed cells.
  kLocal,
  /// A function's reference parameter: one cell that holds the number of the argument's first cell.
  kReference,
};

/// Something declared by name.
struct Object {
  std::string name;
  TypePtr type;
  Storage storage = Storage::kState;
  /// The process that it belongs to, if it is not global.
  std::optional<ProcessId> owner;
  /// Set by `Network::declare`.
  CellId first_cell{};
};

/// One number, clock or channel. Storing a number outside `range` is an error.
struct Cell {
  enum class Kind : std::uint8_t { kVariable, kConstant, kLocal, kClock, kChannel };

  Kind kind = Kind::kVariable;
  ObjectId object{};
  /// The ClockId or ChannelId.
  std::uint32_t number = 0;
  Range range;
  /// A clock too may start above 0.
  std::int64_t initial = 0;
};

struct Channel {
  CellId cell{};
  bool urgent = false;
  bool broadcast = false;
};

struct Function {
  std::string name;
  std::optional<ProcessId> owner;
  /// A result that is an array or a struct is copied to `result_object`, a local.
  TypePtr result;
  std::optional<ObjectId> result_object;
  std::vector<ObjectId> parameters;
  /// Calls only functions with lower ids.
  Statement body;
  Place place;
};

struct Location {
  enum class Kind : std::uint8_t { kNormal, kUrgent, kCommitted };

  /// Never empty, and unique in its process.
  std::string name;
  Kind kind = Kind::kNormal;
  /// May be absent. Its clock constraints form one conjunction; see `disjunctive_form`.
  Expr invariant;
  /// Cost per time unit, free of clocks. May be absent.
  Expr rate;
};

struct Edge {
  enum class Sync : std::uint8_t { kNone, kSend, kReceive };

  LocationId source{};
  LocationId target{};
  /// May be absent. Free of clocks on an urgent channel and on a broadcast receiver.
  Expr guard;
  Sync sync = Sync::kNone;
  Expr channel;
  /// May be absent.
  Expr update;
  /// The values that `select` chose for this copy of the edge.
  std::vector<std::pair<std::string, std::int64_t>> selected;
  Place place;
};

struct Process {
  /// As queries write it: "Gate", "Train(0)".
  std::string name;
  IdVector<LocationId, Location> locations;
  IdVector<EdgeId, Edge> edges;
  LocationId initial{};
  /// "Train" for `T1 = Train(1);`. Empty if `name` already shows the template.
  std::string template_name;

  std::optional<LocationId> find_location(std::string_view location) const;
};

/// A network of linearly priced timed automata, with every template instantiated. Readers and
/// plants build one by declaring objects and adding processes.
struct Network {
  IdVector<ObjectId, Object> objects;
  IdVector<CellId, Cell> cells;
  IdVector<ClockId, CellId> clocks;
  IdVector<ChannelId, Channel> channels;
  IdVector<FunctionId, Function> functions;
  IdVector<ProcessId, Process> processes;
  /// Global typedefs, which the quantifiers of goals and guides range over.
  std::map<std::string, TypePtr, std::less<>> named_types;

  /// Runs once in every step, after the edges' updates. May be absent.
  Expr after_update;
  /// Paid per time unit on top of the locations' rates. `clock cost;` makes it 1.
  std::int64_t base_rate = 0;
  /// The network's whole units in one of the user's units of cost, and of time.
  std::int64_t cost_scale = 1;
  std::int64_t time_scale = 1;
  /// CORA's `remaining` and `heur`, if the model declares them.
  std::optional<CellId> remaining;
  std::optional<CellId> heur;

  Sources sources;

  /// Gives the object its cells and returns the expression that names it. `initial` has one value
  /// a cell, or is empty for zeros.
  Expr declare(Object object, std::span<const std::int64_t> initial = {});
  Expr name_of(ObjectId object, Place place = {}) const;

  /// The first cell that `expr` names, if that does not depend on the state.
  std::optional<CellId> fixed_cell(const Expr& expr) const;
  /// As queries write it: "Train(0).x", "queue[2].length".
  std::string cell_name(CellId cell) const;
  std::optional<ProcessId> find_process(std::string_view process) const;
};

enum class Objective : std::uint8_t { kCost, kTime };

/// Reach `goal`, a condition on locations, variables and clocks, for the least cost or time.
struct Problem {
  Network network;
  Expr goal;
  Objective objective = Objective::kCost;

  /// The network's whole units in one of the user's units of the objective.
  std::int64_t objective_scale() const {
    return objective == Objective::kCost ? network.cost_scale : network.time_scale;
  }
};

}  // namespace optempo

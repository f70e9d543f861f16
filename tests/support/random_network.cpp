#include "tests/support/random_network.hpp"

#include <fmt/format.h>

#include <array>

#include "tests/support/random_labels.hpp"

namespace optempo {
namespace {

constexpr std::array kFeatureNames{"local clocks",        "variables",
                                   "binary channels",     "broadcast channels",
                                   "urgent channels",     "urgent locations",
                                   "committed locations", "cycles",
                                   "zero-cost cycles",    "differences",
                                   "variable bounds",     "clock arrays",
                                   "non-zero resets",     "initial clock values",
                                   "disjunctions",        "state rates",
                                   "clock prices",        "unbounded clock prices",
                                   "functions",           "after_update",
                                   "clock goals",         "strict guards"};
static_assert(kFeatureNames.size() == static_cast<std::size_t>(Feature::kStrictGuards) + 1);

/// Each process has a chain of edges from its first location to its last, where the goal wants it,
/// and some more edges that offer other ways.
class NetworkMaker {
 public:
  NetworkMaker(Problem& problem, std::uint64_t seed, const NetworkShape& shape)
      : problem_(problem),
        network_(problem.network),
        shape_(shape),
        dice_(seed),
        labels_(network_, shape, dice_) {}

  void make() {
    declare_channels();
    for (int i = 0; i < shape_.processes; ++i) {
      const ProcessId id = network_.processes.add({fmt::format("P{}", i)});
      labels_.enter(id);
      add_locations(network_.processes[id]);
      add_edges(network_.processes[id]);
    }
    if (shape_.has(Feature::kAfterUpdate)) {
      network_.after_update = sequence({pay(labels_.bit()), labels_.variable_update()});
    }
    if (!shape_.has(Feature::kZeroCostCycles) && dice_.percent(25)) network_.base_rate = 1;
    problem_.goal = goal();
  }

 private:
  bool use(Feature feature, int chance) { return shape_.has(feature) && dice_.percent(chance); }

  void declare_channels() {
    const auto declare = [&](const std::string& name, bool urgent, bool broadcast) {
      const TypePtr type = channel_type(urgent, broadcast);
      channels_.push_back(network_.declare({name, dice_.percent(25) ? array_type(type, 2) : type}));
    };
    if (shape_.has(Feature::kBinaryChannels)) declare("call", false, false);
    if (shape_.has(Feature::kBroadcastChannels)) declare("news", false, true);
    if (shape_.has(Feature::kUrgentChannels)) {
      declare("hurry", true, use(Feature::kBroadcastChannels, 50));
    }
  }

  void add_locations(Process& process) {
    const std::int64_t count = dice_.between(2, 4) + (shape_.processes == 1 ? 2 : 0) -
                               (shape_.processes > 2 && dice_.percent(70) ? 1 : 0);
    for (std::int64_t i = 0; i < std::max<std::int64_t>(count, 2); ++i) {
      Location location{fmt::format("L{}", i)};
      const bool inner = i > 0 && i + 1 < count;
      if (inner && use(Feature::kUrgentLocations, 35)) location.kind = Location::Kind::kUrgent;
      if (inner && use(Feature::kCommittedLocations, 35))
        location.kind = Location::Kind::kCommitted;
      if (dice_.percent(i + 1 < count ? 25 : 5)) location.invariant = labels_.invariant();
      if (dice_.percent(shape_.has(Feature::kZeroCostCycles) ? 45 : 75)) {
        location.rate = labels_.rate();
      }
      process.locations.add(std::move(location));
    }
  }

  void add_edges(Process& process) {
    const std::size_t count = process.locations.size();
    for (std::size_t i = 0; i + 1 < count; ++i) add_edge(process, i, i + 1, 20);
    for (std::int64_t extra = dice_.between(2, 4); extra > 0; --extra) {
      const std::size_t from = dice_.below(count - 1);
      add_edge(process, from, std::min(from + (dice_.percent(75) ? 1 : 2), count - 1), 50);
    }
    for (int i = 0; i < 2; ++i) {
      const std::size_t from = dice_.below(count);
      if (use(Feature::kCycles, 80)) add_edge(process, from, dice_.below(from + 1), 50);
    }
    if (use(Feature::kZeroCostCycles, 80)) add_free_loop(process);
  }

  void add_edge(Process& process, std::size_t from, std::size_t to, int sync_chance) {
    Edge edge{id_at<LocationId>(from), id_at<LocationId>(to)};
    bool allow_clock_guard = true;
    if (!channels_.empty() && dice_.percent(sync_chance)) {
      edge.sync = dice_.percent(50) ? Edge::Sync::kSend : Edge::Sync::kReceive;
      edge.channel = dice_.pick(channels_);
      if (edge.channel.type().is_compound()) edge.channel = element(edge.channel, labels_.bit());
      const Type& type = edge.channel.type();
      allow_clock_guard = !type.urgent && !(type.broadcast && edge.sync == Edge::Sync::kReceive);
    }
    labels_.decorate(edge, allow_clock_guard);
    // Otherwise too many goals are reached at once and for nothing.
    if (from == 0 && allow_clock_guard && dice_.percent(70)) {
      edge.guard = all_of({labels_.lower_bound(), edge.guard ? edge.guard : truth(true)});
    }
    process.edges.add(std::move(edge));
  }

  /// A loop that costs nothing and lets one clock fall ever further behind the others.
  void add_free_loop(Process& process) {
    const auto at = id_at<LocationId>(dice_.below(process.locations.size()));
    const Expr timer = labels_.clock();
    process.locations[at].rate = {};
    process.edges.add({.source = at,
                       .target = at,
                       .guard = binary(Op::kEqual, timer, number(dice_.between(0, 2))),
                       .update = assign(timer, number(0))});
  }

  Expr goal() {
    std::vector<Expr> parts;
    for (const ProcessId id : network_.processes.ids()) {
      const auto last = id_at<LocationId>(network_.processes[id].locations.size() - 1);
      if (parts.empty() || dice_.percent(80)) parts.push_back(at_location(id, last));
    }
    if (use(Feature::kVariables, 25)) parts.push_back(labels_.test());
    if (shape_.has(Feature::kClockGoals)) parts.push_back(labels_.clock_guard());
    return all_of(std::move(parts));
  }

  Problem& problem_;
  Network& network_;
  const NetworkShape& shape_;
  Dice dice_;
  RandomLabels labels_;
  std::vector<Expr> channels_;
};

}  // namespace

NetworkShape random_shape(std::uint64_t seed) {
  Dice dice(~seed);
  NetworkShape shape{dice.pick<int>({1, 2, 2, 2, 3, 3, 4})};
  // Sparse shapes give failures that are easy to read, and dense ones find the interactions.
  const int chance = dice.pick<int>({15, 35, 60});
  for (std::size_t i = 0; i + 1 < kFeatureNames.size(); ++i) {
    if (dice.percent(chance)) shape.features.insert(static_cast<Feature>(i));
  }
  // Several features show little while the variables never change, or nothing repeats.
  if (dice.percent(50)) shape.features.insert(Feature::kVariables);
  if (dice.percent(30)) shape.features.insert(Feature::kCycles);
  return shape;
}

RandomProblem random_problem(std::uint64_t seed, const NetworkShape& shape) {
  RandomProblem result;
  NetworkMaker(result.problem, seed, shape).make();
  result.oracle = {RandomLabels::kLargestBound, shape.has(Feature::kDifferences)};
  result.strict = shape.has(Feature::kStrictGuards);
  result.recipe = fmt::format("seed {}: {} processes", seed, shape.processes);
  for (const Feature feature : shape.features) {
    result.recipe += fmt::format(", {}", kFeatureNames.at(static_cast<std::size_t>(feature)));
  }
  return result;
}

}  // namespace optempo

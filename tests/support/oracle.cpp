#include "tests/support/oracle.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <queue>
#include <stdexcept>
#include <unordered_map>

#include "pta/plan/evaluator.hpp"
#include "pta/plan/replay.hpp"

// The rules of a step are written here a second time on purpose: replay is tested against them.
namespace optempo {
namespace {

using Moves = std::vector<Move>;

/// An edge that a process can take now, as far as its own guard goes.
struct Offer {
  Move move;
  Edge::Sync sync = Edge::Sync::kNone;
  ChannelId channel{};
};

Location::Kind kind_now(const Network& network, const Evaluator& state, ProcessId process) {
  return network.processes[process].locations[state.location(process)].kind;
}

bool anyone_is(Location::Kind kind, const Network& network, const Evaluator& state) {
  for (const ProcessId id : network.processes.ids()) {
    if (kind_now(network, state, id) == kind) return true;
  }
  return false;
}

bool invariants_hold(const Network& network, Evaluator& state) {
  for (const ProcessId id : network.processes.ids()) {
    if (!state.holds(network.processes[id].locations[state.location(id)].invariant)) return false;
  }
  return true;
}

std::vector<Offer> offers_in(const Network& network, Evaluator& state) {
  std::vector<Offer> offers;
  for (const ProcessId process : network.processes.ids()) {
    for (const EdgeId id : network.processes[process].edges.ids()) {
      const Edge& edge = network.processes[process].edges[id];
      if (edge.source != state.location(process) || !state.holds(edge.guard)) continue;
      const bool alone = edge.sync == Edge::Sync::kNone;
      offers.push_back(
          {{process, id}, edge.sync, alone ? ChannelId{} : state.channel(edge.channel)});
    }
  }
  return offers;
}

/// Every step that the sender can begin.
std::vector<Moves> steps_of_sender(const Network& network, const Offer& sender,
                                   const std::vector<Offer>& offers) {
  const bool broadcast = network.channels[sender.channel].broadcast;
  std::vector<Moves> steps;
  if (broadcast) steps.push_back({sender.move});
  for (const ProcessId process : network.processes.ids()) {
    std::vector<Moves> joined;
    for (const Offer& offer : offers) {
      if (offer.move.process != process || process == sender.move.process ||
          offer.sync != Edge::Sync::kReceive || offer.channel != sender.channel) {
        continue;
      }
      if (broadcast) {
        for (const Moves& step : steps) joined.emplace_back(step).push_back(offer.move);
      } else {
        steps.push_back({sender.move, offer.move});
      }
    }
    if (!joined.empty()) steps = std::move(joined);
  }
  return steps;
}

struct Choices {
  std::vector<Moves> steps;
  bool may_wait = true;
};

Choices choices_in(const Network& network, Evaluator& state) {
  Choices choices;
  const std::vector<Offer> offers = offers_in(network, state);
  for (const Offer& offer : offers) {
    if (offer.sync == Edge::Sync::kNone) choices.steps.push_back({offer.move});
    if (offer.sync != Edge::Sync::kSend) continue;
    for (Moves& step : steps_of_sender(network, offer, offers)) {
      choices.steps.push_back(std::move(step));
      if (network.channels[offer.channel].urgent) choices.may_wait = false;
    }
  }
  if (anyone_is(Location::Kind::kUrgent, network, state)) choices.may_wait = false;
  if (anyone_is(Location::Kind::kCommitted, network, state)) {
    choices.may_wait = false;
    std::erase_if(choices.steps, [&](const Moves& step) {
      return std::ranges::none_of(step, [&](Move move) {
        return kind_now(network, state, move.process) == Location::Kind::kCommitted;
      });
    });
  }
  return choices;
}

class Dijkstra {
 public:
  Dijkstra(const Problem& problem, const OracleOptions& options)
      : problem_(problem), network_(problem.network), options_(options), next_(network_) {
    for (const CellId id : network_.cells.ids()) {
      if (network_.cells[id].kind == Cell::Kind::kVariable) variables_.push_back(id);
    }
  }

  std::optional<OracleAnswer> run() {
    Evaluator state(network_);
    if (invariants_hold(network_, state)) reach(state, {});
    while (!queue_.empty()) {
      if (visits_.size() > options_.max_states) return {};
      const Visit* visit = queue_.top().visit;
      const bool stale = queue_.top().cost != visit->cost;
      queue_.pop();
      if (stale) continue;
      load(*visit->key, state);
      if (state.holds(problem_.goal)) return answer(visit);
      expand(*visit, state);
    }
    return OracleAnswer{};
  }

 private:
  /// Locations, then variables, then clocks in ticks.
  using Key = std::vector<std::int64_t>;
  struct Visit {
    /// Times the grid, which makes it whole.
    std::int64_t cost = 0;
    const Visit* parent = nullptr;
    /// Empty for a tick.
    Moves moves;
    const Key* key = nullptr;
  };
  struct Queued {
    std::int64_t cost;
    std::size_t serial;
    const Visit* visit;
    bool operator<(const Queued& other) const {
      return std::pair(cost, serial) > std::pair(other.cost, other.serial);
    }
  };

  std::int64_t in_ticks(Fraction amount) const {
    return amount.numerator() * (options_.grid / amount.denominator());
  }

  void expand(const Visit& visit, Evaluator& state) {
    const bool priced = problem_.objective == Objective::kCost;
    Choices choices = choices_in(network_, state);
    for (Moves& step : choices.steps) {
      next_ = state;
      std::int64_t price = 0;
      for (const Move move : step) price += in_ticks(next_.take(move.process, move.edge));
      price += in_ticks(next_.finish_step());
      if (!invariants_hold(network_, next_)) continue;
      reach(next_, {visit.cost + (priced ? price : 0), &visit, std::move(step)});
    }
    if (!choices.may_wait) return;
    std::int64_t rate = network_.base_rate;
    for (const ProcessId id : network_.processes.ids()) rate += state.rate(id);
    next_ = state;
    next_.wait(Fraction{1, options_.grid});
    if (invariants_hold(network_, next_)) reach(next_, {visit.cost + (priced ? rate : 1), &visit});
  }

  void reach(const Evaluator& state, Visit visit) {
    const auto [entry, is_new] = visits_.try_emplace(key_of(state));
    if (!is_new && entry->second.cost <= visit.cost) return;
    visit.key = &entry->first;
    entry->second = std::move(visit);
    queue_.push({entry->second.cost, serial_++, &entry->second});
  }

  const Key& key_of(const Evaluator& state) {
    key_.clear();
    for (const ProcessId id : network_.processes.ids()) {
      key_.push_back(static_cast<std::int64_t>(state.location(id)));
    }
    for (const CellId id : variables_) key_.push_back(state.variable(id));
    for (const ClockId id : network_.clocks.ids()) key_.push_back(in_ticks(state.clock(id)));
    shrink(std::span(key_).last(network_.clocks.size()));
    return key_;
  }

  /// Makes the states finite. No condition tells values above the ceiling apart, or with
  /// differences, gaps above it between one clock and the next larger.
  void shrink(std::span<std::int64_t> clocks) const {
    const std::int64_t beyond = options_.ceiling * options_.grid + 1;
    if (!options_.differences) {
      for (std::int64_t& ticks : clocks) ticks = std::min(ticks, beyond);
      return;
    }
    for (std::int64_t floor = 0;;) {
      std::int64_t next = INT64_MAX;
      for (const std::int64_t ticks : clocks) next = ticks > floor ? std::min(next, ticks) : next;
      if (next == INT64_MAX) return;
      const std::int64_t excess = std::max<std::int64_t>(next - floor - beyond, 0);
      for (std::int64_t& ticks : clocks) ticks -= ticks > floor ? excess : 0;
      floor = next - excess;
    }
  }

  void load(const Key& key, Evaluator& state) const {
    auto part = key.begin();
    for (const ProcessId id : network_.processes.ids()) {
      state.set_location(id, id_at<LocationId>(*part++));
    }
    for (const CellId id : variables_) state.set_variable(id, *part++);
    for (const ClockId id : network_.clocks.ids()) state.set_clock(id, {*part++, options_.grid});
  }

  OracleAnswer answer(const Visit* goal) const {
    std::vector<const Visit*> path;
    for (const Visit* at = goal; at->parent != nullptr; at = at->parent) path.push_back(at);
    std::ranges::reverse(path);
    Run run;
    for (const Visit* visit : path) {
      if (visit->moves.empty()) {
        run.end = run.end + Fraction{1, options_.grid};
      } else {
        run.steps.push_back({run.end, visit->moves});
      }
    }
    return {std::move(run), Fraction{goal->cost, options_.grid}};
  }

  const Problem& problem_;
  const Network& network_;
  OracleOptions options_;
  std::vector<CellId> variables_;
  std::unordered_map<Key, Visit, boost::hash<Key>> visits_;
  std::priority_queue<Queued> queue_;
  std::size_t serial_ = 0;
  Evaluator next_;
  Key key_;
};

}  // namespace

std::optional<OracleAnswer> ask_oracle(const Problem& problem, const OracleOptions& options) {
  // Shrinking a clock can only lower a price, so each answer is a lower bound. It is the optimum
  // once its run really costs that much.
  constexpr std::int64_t kMostGrowth = 256;
  OracleOptions tried = options;
  for (; tried.ceiling <= (options.ceiling + 1) * kMostGrowth;
       tried.ceiling = 2 * tried.ceiling + 1) {
    std::optional<OracleAnswer> answer = Dijkstra(problem, tried).run();
    if (!answer || !answer->run) return answer;
    const Fraction replayed = replay(problem, *answer->run).objective;
    if (replayed == answer->objective) return answer;
    if (replayed < answer->objective) break;
  }
  throw std::logic_error("the oracle and replay disagree on the cost of a run");
}

}  // namespace optempo

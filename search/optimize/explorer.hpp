#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "search/optimize/crew.hpp"
#include "search/store/node_table.hpp"

namespace optempo {

/// The best plan that a search knows, and the cost that it has to beat.
struct Incumbent {
  Cost ceiling = Cost::infinite();
  std::shared_ptr<const Path> path;
};

/// Explores a state space in rounds, for whoever chooses what to explore next.
///
/// A round has two halves. First the threads expand a batch of nodes, and sort the successors into
/// shards by hash. Then each shard is stored by one thread. So no store is ever locked.
class Explorer {
 public:
  enum class Memory : std::uint8_t {
    kEverything,  ///< any node ever stored can cover a new one
    kPaths,       ///< only nodes of one round cover one another; explored ones keep their states
    kTrails,      ///< the same, but explored nodes keep only their steps
  };

  /// With `alone`, it works as that member of the crew only, and may run inside a job of the team.
  explicit Explorer(Crew& crew, std::optional<unsigned> alone = {});
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;
  ~Explorer();

  /// Forgets everything, and makes the nodes of a starting state.
  void start(const Word* state, Memory memory, Incumbent& incumbent);
  /// Expands nodes from `fresh`, which without Memory::kEverything must be from the last round.
  /// Returns false if the watch stopped it, in which case the batch counts as unexplored.
  /// The caller first does `meanwhile`, which may read stored nodes, while the others expand.
  bool expand(std::span<Node* const> batch, Incumbent& incumbent,
              const std::function<void()>& meanwhile = {});

  /// The new nodes of the last round that are neither covered nor beaten.
  std::vector<Node*>& fresh() { return fresh_; }
  /// The lowest floor among the states that restrictions have dropped since the start.
  Cost restricted_floor() const { return restricted_floor_; }
  /// Nodes stored since it was made: a measure of work that does not depend on the clock.
  std::uint64_t work() const { return work_; }
  /// With Memory::kPaths, visits the nodes that were explored since the start.
  template <class Visit>
  void for_each_explored(Visit&& visit) const {
    for (const Worker& each : workers_) {
      for (const Node* node : each.kept) visit(*node);
    }
  }
  /// Counts memory that its user holds.
  void set_extra_memory(std::size_t bytes) { extra_bytes_ = bytes; }
  const CompiledNetwork& compiled() const { return crew_.setting().compiled; }
  bool has_stopped() const { return crew_.watch().has_stopped(); }

 private:
  struct alignas(64) Worker {
    /// One holds the nodes being expanded while the other takes their successors.
    std::array<Arena, 2> rounds;
    Arena trails;
    std::vector<const Node*> kept;
    std::vector<std::vector<Node*>> outboxes;
    Yield yield;
    std::uint64_t explored = 0;
    std::size_t reported_bytes = 0;
  };
  struct alignas(64) Shard {
    NodeTable table;
    Arena home;
    std::vector<Node*> fresh;
  };

  void begin_round(std::size_t batch_size, Cost ceiling);
  void expand_share(std::span<Node* const> batch, unsigned member);
  void collect_plans(Incumbent& incumbent);
  void store(Shard& shard, std::size_t position, Cost ceiling, unsigned member);
  bool finish_round(Incumbent& incumbent);
  void run(const std::function<void(unsigned)>& job);
  Worker& worker(unsigned member) { return workers_[alone_ ? 0 : member]; }
  void report_memory(std::size_t bytes, std::size_t& reported);

  Crew& crew_;
  const std::optional<unsigned> alone_;
  std::vector<Worker> workers_;
  std::vector<Shard> shards_;
  Memory memory_ = Memory::kEverything;
  std::size_t round_ = 0;
  std::size_t shards_in_use_ = 1;
  bool in_parallel_ = false;
  alignas(64) std::atomic<std::size_t> next_claim_{0};
  alignas(64) std::vector<Node*> fresh_;
  Cost restricted_floor_;
  std::uint64_t work_ = 0;
  std::size_t extra_bytes_ = 0;
  std::size_t reported_bytes_ = 0;
};

}  // namespace optempo

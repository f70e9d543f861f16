#pragma once

#include <cstdint>
#include <memory>
#include <random>
#include <vector>

#include "search/optimize/beam.hpp"
#include "search/optimize/explorer.hpp"

namespace optempo {

/// Explores every node that could beat the incumbent, in a chosen order (Behrmann et al., 2001).
/// It can be run in slices, between which the incumbent may improve.
class BranchAndBound {
 public:
  BranchAndBound(Crew& crew, Order order, std::uint64_t seed, Incumbent& incumbent);
  BranchAndBound(const BranchAndBound&) = delete;
  BranchAndBound& operator=(const BranchAndBound&) = delete;
  ~BranchAndBound();

  /// Goes on for about `max_work` nodes, or until a better plan turns up.
  Leftover run(Incumbent& incumbent, std::uint64_t max_work);
  std::uint64_t work() const { return explorer_.work(); }

 private:
  struct Frontier;

  void enqueue(std::span<Node* const> nodes);
  std::size_t batch_size() const;
  void take_batch(std::vector<Node*>& batch, Cost ceiling);
  Cost waiting_floor() const;

  Explorer explorer_;
  Order order_;
  std::mt19937_64 random_;
  std::unique_ptr<Frontier> frontier_;
  bool shares_work_;
  std::vector<Node*> batch_;
  std::vector<Node*> next_batch_;
  std::vector<Node*> unfiled_;
  std::int64_t enqueued_ = 0;
  bool started_whole_;
};

}  // namespace optempo

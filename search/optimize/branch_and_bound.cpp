#include "search/optimize/branch_and_bound.hpp"

#include <algorithm>
#include <array>
#include <boost/heap/d_ary_heap.hpp>

namespace optempo {
namespace {

struct Waiting {
  /// The least goes first.
  std::array<std::int64_t, 3> rank;
  Node* node;

  bool operator<(const Waiting& other) const { return rank > other.rank; }
};

}  // namespace

struct BranchAndBound::Frontier {
  boost::heap::d_ary_heap<Waiting, boost::heap::arity<4>> heap;
};

BranchAndBound::BranchAndBound(Crew& crew, Order order, std::uint64_t seed, Incumbent& incumbent)
    : explorer_(crew),
      order_(order),
      random_(seed),
      frontier_(std::make_unique<Frontier>()),
      shares_work_(crew.size() > 1) {
  explorer_.start(explorer_.compiled().layout.initial().data(), Explorer::Memory::kEverything,
                  incumbent);
  started_whole_ = !explorer_.has_stopped();
  enqueue(explorer_.fresh());
}

BranchAndBound::~BranchAndBound() = default;

void BranchAndBound::enqueue(std::span<Node* const> nodes) {
  for (Node* node : nodes) {
    const std::int64_t floor = node->floor.amount();
    const std::int64_t depth = node->depth;
    const std::int64_t arrival = ++enqueued_;
    Waiting entry{{floor, node->order, -depth}, node};
    if (order_ == Order::kBreadthFirst) entry.rank = {depth, arrival, 0};
    if (order_ == Order::kDepthFirst) entry.rank = {-depth, node->promise.amount(), node->order};
    if (order_ == Order::kRandomDepthFirst) {
      entry.rank = {-depth, static_cast<std::int64_t>(random_()), 0};
    }
    if (order_ == Order::kGuided) entry.rank = {node->order, floor, -depth};
    frontier_->heap.push(entry);
  }
  // While it grows, the heap's array exists twice.
  explorer_.set_extra_memory(2 * frontier_->heap.size() * sizeof(Waiting));
}

// A batch bends the order a little, so it stays a small share of the work done so far.
std::size_t BranchAndBound::batch_size() const {
  constexpr std::uint64_t kWorkPerBatchNode = 256;
  constexpr std::uint64_t kLargestBatch = 1024;
  if (order_ == Order::kDepthFirst || order_ == Order::kRandomDepthFirst) return 1;
  return std::clamp<std::uint64_t>(work() / kWorkPerBatchNode, 1, kLargestBatch);
}

// It does not touch the nodes, which lie all over memory; the explorer skips the covered ones.
void BranchAndBound::take_batch(std::vector<Node*>& batch, Cost ceiling) {
  auto& heap = frontier_->heap;
  for (const std::size_t size = batch_size(); !heap.empty() && batch.size() < size; heap.pop()) {
    if (order_ == Order::kBestFirst && heap.top().rank[0] >= ceiling.amount()) return heap.clear();
    batch.push_back(heap.top().node);
  }
}

Cost BranchAndBound::waiting_floor() const {
  const auto& heap = frontier_->heap;
  if (!started_whole_) return Cost{};
  if (order_ == Order::kBestFirst && !heap.empty()) return heap.top().node->floor;
  Cost floor = Cost::infinite();
  for (const Waiting& entry : heap) floor = std::min(floor, entry.node->floor);
  return floor;
}

Leftover BranchAndBound::run(Incumbent& incumbent, std::uint64_t max_work) {
  const std::uint64_t work_before = work();
  const Cost ceiling = incumbent.ceiling;
  // With large batches, the caller sees to the heap while the others expand: it files the last
  // round's successors, and takes out the next round's batch.
  constexpr std::size_t kBatchWorthOverlap = 64;
  const std::function<void()> prepare = [&] {
    enqueue(unfiled_);
    unfiled_.clear();
    take_batch(next_batch_, ceiling);
  };
  while (work() - work_before < max_work && incumbent.ceiling == ceiling) {
    if (next_batch_.empty()) prepare();
    if (next_batch_.empty()) break;
    batch_.clear();
    batch_.swap(next_batch_);
    const bool overlaps = shares_work_ && batch_.size() >= kBatchWorthOverlap;
    if (!explorer_.expand(batch_, incumbent, overlaps ? prepare : nullptr)) {
      enqueue(batch_);
      break;
    }
    unfiled_.insert(unfiled_.end(), explorer_.fresh().begin(), explorer_.fresh().end());
  }
  for (std::vector<Node*>* nodes : {&next_batch_, &unfiled_}) {
    enqueue(*nodes);
    nodes->clear();
  }
  return {waiting_floor(), explorer_.restricted_floor()};
}

}  // namespace optempo

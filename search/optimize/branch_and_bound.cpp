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
    : explorer_(crew), order_(order), random_(seed), frontier_(std::make_unique<Frontier>()) {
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

void BranchAndBound::take_batch(Cost ceiling) {
  // A batch bends the order a little, so it stays a small share of the work done so far.
  constexpr std::uint64_t kWorkPerBatchNode = 256;
  constexpr std::uint64_t kLargestBatch = 1024;
  const bool dives = order_ == Order::kDepthFirst || order_ == Order::kRandomDepthFirst;
  const std::size_t size =
      dives ? 1 : std::clamp<std::uint64_t>(work() / kWorkPerBatchNode, 1, kLargestBatch);
  auto& heap = frontier_->heap;
  batch_.clear();
  while (!heap.empty() && batch_.size() < size) {
    if (order_ == Order::kBestFirst && heap.top().rank[0] >= ceiling.amount()) return heap.clear();
    Node* node = heap.top().node;
    heap.pop();
    if (!heap.empty()) __builtin_prefetch(&heap.top().node->is_covered);
    if (!node->is_covered && node->floor < ceiling) batch_.push_back(node);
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
  while (!frontier_->heap.empty() && work() - work_before < max_work &&
         incumbent.ceiling == ceiling) {
    take_batch(ceiling);
    if (!explorer_.expand(batch_, incumbent)) {
      enqueue(batch_);
      break;
    }
    enqueue(explorer_.fresh());
  }
  return {waiting_floor(), explorer_.restricted_floor()};
}

}  // namespace optempo

#include "search/optimize/explorer.hpp"

#include <algorithm>
#include <bit>

namespace optempo {
namespace {

/// Below this, handing nodes to another core costs more than expanding them.
constexpr std::size_t kSmallestSharedBatch = 12;
constexpr std::size_t kLargestClaim = 32;
constexpr std::size_t kShardsPerThread = 8;
constexpr std::size_t kNodesPerPoll = 64;

}  // namespace

Explorer::Explorer(Crew& crew, std::optional<unsigned> alone)
    : crew_(crew), alone_(alone), workers_(alone ? 1 : crew.size()) {
  const std::size_t shards =
      workers_.size() == 1 ? 1 : std::bit_ceil(workers_.size() * kShardsPerThread);
  for (std::size_t i = 0; i < shards; ++i) {
    shards_.push_back({NodeTable(crew.setting().guidance.key), {}, {}});
  }
  for (Worker& each : workers_) each.outboxes.resize(shards);
}

Explorer::~Explorer() {
  report_memory(0, reported_bytes_);
  for (Worker& each : workers_) report_memory(0, each.reported_bytes);
}

void Explorer::report_memory(std::size_t bytes, std::size_t& reported) {
  crew_.watch().add_memory(static_cast<std::ptrdiff_t>(bytes - std::exchange(reported, bytes)));
}

void Explorer::run(const std::function<void(unsigned)>& job) {
  next_claim_.store(0, std::memory_order_relaxed);
  if (in_parallel_) {
    crew_.team().run(job);
  } else {
    job(alone_.value_or(0));
  }
}

void Explorer::begin_round(std::size_t batch_size, Cost ceiling) {
  ++round_;
  in_parallel_ = !alone_ && batch_size >= kSmallestSharedBatch && crew_.is_worth_threads();
  shards_in_use_ = in_parallel_ || memory_ == Memory::kEverything ? shards_.size() : 1;
  for (Worker& each : workers_) {
    Arena& arena = each.rounds[round_ % 2];
    arena.reset();
    each.yield = {ceiling, &arena, std::span(each.outboxes).first(shards_in_use_)};
    for (std::vector<Node*>& outbox : each.yield.outboxes) outbox.clear();
  }
}

void Explorer::start(const Word* state, Memory memory, Incumbent& incumbent) {
  memory_ = memory;
  restricted_floor_ = Cost::infinite();
  for (Worker& each : workers_) {
    each.trails.reset();
    each.kept.clear();
  }
  for (Shard& shard : shards_) {
    shard.table.clear(0);
    shard.home.reset();
  }
  begin_round(0, incumbent.ceiling);
  crew_.expander(alone_.value_or(0)).start(state, workers_[0].yield);
  finish_round(incumbent);
}

void Explorer::expand_share(std::span<Node* const> batch, unsigned member) {
  Worker& own = worker(member);
  Expander& expander = crew_.expander(member);
  const std::size_t claim =
      in_parallel_ ? std::clamp<std::size_t>(batch.size() / 16 / workers_.size(), 2, kLargestClaim)
                   : kLargestClaim;
  for (std::size_t from = 0; (from = next_claim_.fetch_add(claim)) < batch.size();) {
    const std::size_t end = std::min(from + claim, batch.size());
    for (std::size_t at = from; at < end; ++at) {
      if (at + 1 < end) __builtin_prefetch(batch[at + 1]);
      const Node& node = *batch[at];
      if (node.is_covered || node.floor >= own.yield.ceiling) continue;
      if (++own.explored % kNodesPerPoll == 0) {
        report_memory(own.rounds[0].reserved_bytes() + own.rounds[1].reserved_bytes() +
                          own.trails.reserved_bytes(),
                      own.reported_bytes);
        if (crew_.watch().poll(member == 0)) return;
      }
      const Node* trail = &node;
      if (memory_ == Memory::kPaths) trail = own.kept.emplace_back(node.copy(own.trails));
      if (memory_ == Memory::kTrails) trail = node.copy_trail(own.trails);
      expander.expand(node, *trail, own.yield);
    }
  }
}

bool Explorer::expand(std::span<Node* const> batch, Incumbent& incumbent,
                      const std::function<void()>& meanwhile) {
  const auto total_explored = [&] {
    std::uint64_t total = 0;
    for (const Worker& each : workers_) total += each.explored;
    return total;
  };
  const std::uint64_t before = total_explored();
  begin_round(batch.size(), incumbent.ceiling);
  run([&](unsigned member) {
    if (meanwhile && member == alone_.value_or(0)) meanwhile();
    expand_share(batch, member);
  });
  crew_.count(total_explored() - before, 0);
  return finish_round(incumbent);
}

void Explorer::collect_plans(Incumbent& incumbent) {
  for (Worker& each : workers_) {
    Yield& yield = each.yield;
    restricted_floor_ = std::min(restricted_floor_, yield.restricted_floor);
    if (yield.last == nullptr || yield.ceiling >= incumbent.ceiling) continue;
    incumbent = {yield.ceiling, std::make_shared<Path>(*yield.last, yield.ending, yield.ceiling)};
  }
}

void Explorer::store(Shard& shard, std::size_t position, Cost ceiling, unsigned member) {
  shard.fresh.clear();
  std::size_t arriving = 0;
  for (const Worker& each : workers_) arriving += each.outboxes[position].size();
  if (arriving == 0) return;
  const bool remembers = memory_ == Memory::kEverything;
  if (!remembers) shard.table.clear(arriving);

  Expander& expander = crew_.expander(member);
  std::size_t handled = 0;
  const auto must_stop = [&] {
    return ++handled % kNodesPerPoll == 0 && crew_.watch().poll(member == 0);
  };
  for (const Worker& each : workers_) {
    const std::vector<Node*>& outbox = each.outboxes[position];
    for (std::size_t i = 0; i < outbox.size(); ++i) {
      if (i + 2 < outbox.size()) __builtin_prefetch(outbox[i + 2]);
      if (i + 1 < outbox.size()) shard.table.prefetch(*outbox[i + 1]);
      if (must_stop()) return;
      if (outbox[i]->floor >= ceiling) continue;
      Node* stored =
          shard.table.insert(*outbox[i], expander.covering(), remembers ? &shard.home : nullptr);
      if (stored != nullptr) shard.fresh.push_back(stored);
    }
  }
  std::erase_if(shard.fresh, [](const Node* node) { return node->is_covered; });
  for (Node* node : shard.fresh) {
    if (must_stop()) return;
    expander.refine(*node, ceiling);
  }
  std::erase_if(shard.fresh, [&](const Node* node) { return node->floor >= ceiling; });
}

bool Explorer::finish_round(Incumbent& incumbent) {
  collect_plans(incumbent);
  run([this, &incumbent](unsigned member) {
    for (std::size_t at = 0; (at = next_claim_.fetch_add(1)) < shards_in_use_;) {
      store(shards_[at], at, incumbent.ceiling, member);
    }
  });
  fresh_.clear();
  std::size_t bytes = extra_bytes_;
  for (const Shard& shard : shards_) {
    bytes += shard.table.reserved_bytes() + shard.home.reserved_bytes();
  }
  for (const Shard& shard : std::span(shards_).first(shards_in_use_)) {
    fresh_.insert(fresh_.end(), shard.fresh.begin(), shard.fresh.end());
  }
  crew_.count(0, fresh_.size());
  work_ += fresh_.size() + 1;
  const bool is_whole = !crew_.watch().has_stopped();
  report_memory(bytes, reported_bytes_);
  return is_whole;
}

}  // namespace optempo

#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "search/optimize/record.hpp"

namespace optempo {

/// Looks for better plans close to the best one (Shaw, 1998): each thread frees a part of it and
/// searches that with a narrow beam, again and again. It proves nothing.
class NeighbourhoodSearch {
 public:
  NeighbourhoodSearch(Crew& crew, std::uint64_t seed, Record& record);
  NeighbourhoodSearch(const NeighbourhoodSearch&) = delete;
  NeighbourhoodSearch& operator=(const NeighbourhoodSearch&) = delete;
  ~NeighbourhoodSearch();

  /// Goes on for about `work` nodes, unless the record has no plan, is settled, or the watch stops
  /// it. Returns whether the best plan became cheaper. It uses the whole crew.
  /// The caller first does `meanwhile`, alone, while the others are already at it.
  bool improve(std::uint64_t work, const std::function<void()>& meanwhile = {});

 private:
  struct Prospector;

  void do_first(const std::function<void()>& task);
  void serve(unsigned member);
  void attempt(Prospector& own);
  void descend(Prospector& own);
  void jump(Prospector& own);
  /// Makes the plan the prospector's own, and everyone's if none is better.
  void take(Prospector& own, const Path& path);
  std::shared_ptr<const TimedRoute> best();

  Crew& crew_;
  std::uint64_t seed_;
  Record& record_;
  std::vector<std::unique_ptr<Prospector>> prospectors_;
  /// The record belongs to the calling thread, so the threads share their best plan here.
  std::mutex mutex_;
  std::shared_ptr<const TimedRoute> best_;
  std::atomic<std::int64_t> work_left_{0};
  std::atomic<bool> caller_is_busy_{false};
};

}  // namespace optempo

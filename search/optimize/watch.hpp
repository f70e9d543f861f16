#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <string>

#include "search/optimize/solve.hpp"

namespace optempo {

/// Tells all threads when a search has to stop.
class Watch {
 public:
  /// `on_tick` is called about ten times a second from within `poll`.
  Watch(const SolveOptions& options, std::function<void()> on_tick)
      : options_(options), on_tick_(std::move(on_tick)) {}

  /// Looks at the clock and the stop flag. Only the caller of the search may pass true.
  bool poll(bool is_caller);
  bool has_stopped() const { return reason_.load(std::memory_order_relaxed) != nullptr; }
  /// The first reason stands. It must be a literal.
  void stop(const char* reason);
  std::string reason() const { return has_stopped() ? reason_.load() : ""; }

  /// Accounts for memory that searches have taken or given back.
  void add_memory(std::ptrdiff_t bytes);
  double seconds() const;

 private:
  const SolveOptions& options_;
  const std::function<void()> on_tick_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double last_tick_ = 0;
  std::atomic<const char*> reason_{nullptr};
  std::atomic<std::ptrdiff_t> memory_{0};
};

}  // namespace optempo

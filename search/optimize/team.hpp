#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace optempo {

/// Threads that help the caller with many short jobs. They spin between jobs for a while, since
/// a layer of a search may take only microseconds, and then sleep.
class Team {
 public:
  /// Member 0 is the caller. The other threads start with the first job.
  explicit Team(unsigned members) : members_(members) {}
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  /// Calls `job(member)` on the caller, and on each thread that gets there before the caller is
  /// done; so a job must share out its work as it goes. Rethrows what any of them throws.
  void run(const std::function<void(unsigned)>& job);

 private:
  void serve(unsigned member);
  void attempt(unsigned member);

  const unsigned members_;
  std::vector<std::thread> threads_;
  const std::function<void(unsigned)>* job_ = nullptr;
  /// Odd while a job is open.
  alignas(64) std::atomic<std::uint32_t> phase_{0};
  alignas(64) std::atomic<unsigned> helping_{0};
  std::atomic<bool> closing_{false};
  std::mutex error_mutex_;
  std::exception_ptr error_;
};

}  // namespace optempo

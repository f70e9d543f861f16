#include "search/optimize/team.hpp"

#include <utility>

namespace optempo {
namespace {

/// Spins for some tens of microseconds; returns whether `is_ready` came true.
template <class IsReady>
bool spin_until(IsReady&& is_ready) {
  for (int round = 0; round < 8000; ++round) {
    if (is_ready()) return true;
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
  }
  return false;
}

}  // namespace

Team::~Team() {
  closing_ = true;
  phase_ += 2;
  phase_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Team::attempt(unsigned member) {
  try {
    (*job_)(member);
  } catch (...) {
    const std::scoped_lock lock(error_mutex_);
    if (!error_) error_ = std::current_exception();
  }
}

void Team::serve(unsigned member) {
  for (std::uint32_t seen = 0; !closing_;) {
    if (!spin_until([&] { return phase_ != seen; })) phase_.wait(seen);
    seen = phase_;
    if (seen % 2 == 0) continue;
    // The caller waits only for those that signed in while the job was open.
    ++helping_;
    if (phase_ == seen) attempt(member);
    --helping_;
  }
}

void Team::run(const std::function<void(unsigned)>& job) {
  while (threads_.size() + 1 < members_) {
    threads_.emplace_back(&Team::serve, this, static_cast<unsigned>(threads_.size() + 1));
  }
  job_ = &job;
  ++phase_;
  phase_.notify_all();
  attempt(0);
  ++phase_;
  while (!spin_until([&] { return helping_ == 0; })) std::this_thread::yield();
  if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

}  // namespace optempo

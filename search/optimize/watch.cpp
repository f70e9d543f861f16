#include "search/optimize/watch.hpp"

namespace optempo {

double Watch::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Watch::stop(const char* reason) {
  const char* none = nullptr;
  reason_.compare_exchange_strong(none, reason);
}

bool Watch::poll(bool is_caller) {
  constexpr double kTickSeconds = 0.1;
  const double now = seconds();
  if (options_.stop != nullptr && options_.stop->load()) stop("interruption");
  const std::chrono::duration<double> before = start_ - options_.time_limit_from.value_or(start_);
  if (options_.time_limit && before.count() + now >= options_.time_limit->count())
    stop("time limit");
  if (is_caller && now >= last_tick_ + kTickSeconds) {
    last_tick_ = now;
    on_tick_();
  }
  return has_stopped();
}

void Watch::add_memory(std::ptrdiff_t bytes) {
  if (bytes == 0) return;
  const auto total = static_cast<std::size_t>(memory_ += bytes);
  if (bytes > 0 && total > options_.memory_limit_bytes.value_or(SIZE_MAX)) stop("memory limit");
}

}  // namespace optempo

#include "cli/host.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <fstream>
#include <thread>

namespace optempo::cli {
namespace {

// A signal handler can reach only globals.
std::atomic<bool> stop_requested;
std::atomic<std::int64_t> first_request_ms;

void request_stop(int signal_number) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t milliseconds = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  // One request often arrives twice, at the process and at its group.
  if (!stop_requested) {
    first_request_ms = milliseconds;
    stop_requested = true;
  } else if (milliseconds - first_request_ms > 1000) {
    std::signal(signal_number, SIG_DFL);
    std::raise(signal_number);
  }
}

}  // namespace

unsigned available_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1U, std::thread::hardware_concurrency());
}

std::size_t available_memory_bytes() {
  const auto machine = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::size_t share = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> share ? std::min(machine, share) : machine;
}

const std::atomic<bool>& stop_on_signals() {
  struct sigaction action {};
  action.sa_handler = request_stop;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return stop_requested;
}

}  // namespace optempo::cli

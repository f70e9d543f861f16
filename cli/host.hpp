#pragma once

#include <atomic>
#include <cstddef>

// What the operating system offers this process.
namespace optempo::cli {

unsigned available_cores();

/// The machine's memory, or a container's share of it.
std::size_t available_memory_bytes();

/// From now on SIGINT and SIGTERM set the returned flag. Asking again a second later ends the
/// process as usual.
const std::atomic<bool>& stop_on_signals();

}  // namespace optempo::cli

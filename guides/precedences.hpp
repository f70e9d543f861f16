#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace optempo {

/// Pairs of tasks of one machine that have to start in a given order. They form no cycle.
class Precedences {
 public:
  explicit Precedences(std::size_t tasks) : earlier_(tasks), later_(tasks) {}

  bool empty() const { return empty_; }
  void clear() {
    empty_ = true;
    for (auto& tasks : earlier_) tasks.clear();
    for (auto& tasks : later_) tasks.clear();
  }
  void add(std::size_t first, std::size_t then) {
    empty_ = false;
    earlier_[then].push_back(static_cast<std::uint32_t>(first));
    later_[first].push_back(static_cast<std::uint32_t>(then));
  }

  std::span<const std::uint32_t> earlier(std::size_t task) const { return earlier_[task]; }
  std::span<const std::uint32_t> later(std::size_t task) const { return later_[task]; }

 private:
  std::vector<std::vector<std::uint32_t>> earlier_;
  std::vector<std::vector<std::uint32_t>> later_;
  bool empty_ = true;
};

}  // namespace optempo

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace optempo {

/// Tasks that hold one machine, one at a time. Each cannot start before its head, and after its end
/// at least its tail passes before the horizon. It keeps its memory from use to use.
class OneMachine {
 public:
  using Time = std::int32_t;
  /// No head, tail or horizon, nor the sum of the durations, may be larger.
  static constexpr Time kMaxTime = Time{1} << 29U;

  explicit OneMachine(std::size_t capacity);

  void clear() { size_ = 0; }
  void add(Time head, Time duration, Time tail) {
    heads_[size_] = head;
    durations_[size_] = duration;
    tails_[size_++] = tail;
  }

  /// The least horizon if tasks could be interrupted, as in Jackson's preemptive schedule.
  Time preemptive_bound();

  /// One round of edge finding, detectable precedences, not-first and not-last.
  /// Returns false if the tasks cannot fit within the horizon.
  bool narrow(Time horizon);
  /// After `narrow`, by the order of adding.
  Time head(std::size_t position) const { return new_heads_[position]; }
  Time tail(std::size_t position) const { return new_tails_[position]; }

 private:
  void pad();

  std::size_t size_ = 0;
  std::vector<Time> heads_;
  std::vector<Time> durations_;
  std::vector<Time> tails_;
  std::vector<Time> new_heads_;
  std::vector<Time> new_tails_;
  std::vector<std::int32_t> order_;
};

}  // namespace optempo

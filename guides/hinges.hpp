#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "pta/model/cost.hpp"
#include "pta/model/type.hpp"

namespace optempo {

/// A convex function of one time: a sum of penalties for being before or after certain times.
class Hinges {
 public:
  void clear() {
    before_.clear();
    after_.clear();
  }
  void charge_before(std::int64_t time, Cost rate) { before_.push_back({time, rate}); }
  void charge_after(std::int64_t time, Cost rate) { after_.push_back({time, rate}); }

  /// The earliest of the times in `range` at which the function is least.
  std::int64_t best_time(Range range) const {
    std::int64_t time = range.low;
    while (time < range.high && slope(time) < Cost{}) {
      std::int64_t next = range.high;
      for (const Hinge& hinge : before_)
        next = hinge.time > time ? std::min(next, hinge.time) : next;
      for (const Hinge& hinge : after_)
        next = hinge.time > time ? std::min(next, hinge.time) : next;
      time = next;
    }
    return time;
  }

  Cost at(std::int64_t time) const {
    Cost sum;
    for (const Hinge& hinge : before_)
      sum += hinge.rate * std::max<std::int64_t>(0, hinge.time - time);
    for (const Hinge& hinge : after_)
      sum += hinge.rate * std::max<std::int64_t>(0, time - hinge.time);
    return sum;
  }

  /// A part of `range` outside which the function is at least `limit`. Nothing if it is so in all.
  std::optional<Range> below(Cost limit, Range range) const {
    // Newton's method: a convex function lies above its tangents, so no step goes too far.
    std::int64_t low = range.low;
    for (Cost excess; (excess = at(low) - limit) >= Cost{};) {
      const Cost fall = -slope(low);
      if (fall <= Cost{}) return {};
      const std::int64_t step = excess.amount() / fall.amount();
      if (step >= range.high - low) return {};
      low += step + 1;
    }
    std::int64_t high = range.high;
    for (Cost excess; (excess = at(high) - limit) >= Cost{};) {
      high -= excess.amount() / slope(high - 1).amount() + 1;
    }
    // Between the whole times it may still be below the limit.
    return Range{std::max(range.low, low - 1), std::min(range.high, high + 1)};
  }

 private:
  struct Hinge {
    std::int64_t time;
    Cost rate;
  };

  /// Just after `time`.
  Cost slope(std::int64_t time) const {
    Cost sum;
    for (const Hinge& hinge : before_) sum -= hinge.time > time ? hinge.rate : Cost{};
    for (const Hinge& hinge : after_) sum += hinge.time <= time ? hinge.rate : Cost{};
    return sum;
  }

  std::vector<Hinge> before_;
  std::vector<Hinge> after_;
};

}  // namespace optempo

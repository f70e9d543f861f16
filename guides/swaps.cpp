#include "guides/swaps.hpp"

#include <algorithm>
#include <array>

namespace optempo {
namespace {

// The difference of their penalties, a's less b's, never falls with time. So of two starts, a is
// the one that should have the earlier.
bool may_go_first(const Tasks::Task& a, const Tasks::Task& b) {
  return a.target <= b.target && a.earliest <= b.earliest && a.latest <= b.latest &&
         a.early_rate <= b.early_rate && a.late_rate >= b.late_rate;
}

/// A linear function on a stretch of time, by its values at both ends.
struct Line {
  Cost at_low;
  Cost at_high;
};

/// Narrows `part` of the `stretch` to the whole times at which the line is positive.
void keep_positive(Line line, Range stretch, Range& part) {
  const std::int64_t length = stretch.high - stretch.low;
  const bool starts_positive = line.at_low > Cost{};
  if (starts_positive == (line.at_high > Cost{})) {
    if (!starts_positive) part.high = part.low - 1;
    return;
  }
  const std::int64_t slope = (line.at_high - line.at_low).amount() / length;
  if (starts_positive) {
    part.high = std::min(part.high, stretch.high - (line.at_high.amount() / slope + 1));
  } else {
    part.low = std::max(part.low, stretch.low - line.at_low.amount() / slope + 1);
  }
}

}  // namespace

bool are_alike(const Tasks::Task& a, const Tasks::Task& b) {
  return a.kind == b.kind && a.machine == b.machine && a.duration == b.duration &&
         a.stands_alone() && b.stands_alone();
}

bool always_precedes(const Tasks& tasks, std::size_t first, std::size_t later) {
  // Twins keep the order of the table.
  return may_go_first(tasks.list[first], tasks.list[later]) &&
         (first < later || !may_go_first(tasks.list[later], tasks.list[first]));
}

Cost penalty(const Tasks::Task& task, std::int64_t time) {
  return time < task.target ? task.early_rate * (task.target - time)
                            : task.late_rate * (time - task.target);
}

std::int64_t first_time_to_keep_order(const Tasks::Task& first, const Tasks::Task& next,
                                      Range starts, std::int64_t gap, bool on_ties) {
  starts.low = std::max(starts.low, first.earliest);
  if (starts.low < next.earliest || starts.low > starts.high || !are_alike(first, next)) return 0;
  const auto lead = [&](std::int64_t time) { return penalty(next, time) - penalty(first, time); };
  Cost highest = lead(starts.low);
  for (const std::int64_t time : {first.target, next.target, starts.high}) {
    highest = std::max(highest, lead(std::clamp(time, starts.low, starts.high)));
  }
  const auto gain = [&](std::int64_t time) { return lead(time) - highest + Cost{on_ties ? 1 : 0}; };
  const std::int64_t deadline = std::min(first.latest, next.latest);
  std::int64_t from = starts.low + gap;
  const auto [sooner, later] = std::minmax(first.target, next.target);
  for (const std::int64_t corner : {sooner, later, deadline}) {
    const Range stretch{from, std::min(corner, deadline)};
    if (stretch.low > stretch.high) continue;
    if (gain(from) <= Cost{}) return from;
    Range part = stretch;
    keep_positive({gain(stretch.low), gain(stretch.high)}, stretch, part);
    if (part.high < stretch.high) return part.high + 1;
    from = stretch.high;
  }
  return deadline + 1;
}

// Let D be the waiting task's penalty less the starter's. Swapping starts t and t' saves
// D(t') - D(t), which is least where t' is at an end of its range or at a target.
std::optional<Range> times_to_swap(const Tasks::Task& starter, const Tasks::Task& waiting,
                                   std::int64_t gap, std::int64_t deadline) {
  const auto lead = [&](std::int64_t time) {
    return penalty(waiting, time) - penalty(starter, time);
  };
  const Range possible{std::max(starter.earliest, waiting.earliest), deadline - gap};
  if (possible.low >= possible.high) return {};
  std::array corners{possible.low,   starter.target - gap, waiting.target - gap,
                     starter.target, waiting.target,       possible.high};
  for (std::int64_t& corner : corners) corner = std::clamp(corner, possible.low, possible.high);
  std::ranges::sort(corners);

  std::optional<Range> longest;
  std::optional<Range> current;
  for (std::size_t k = 0; k + 1 < corners.size(); ++k) {
    const Range stretch{corners[k], corners[k + 1]};
    if (stretch.low == stretch.high) continue;
    const Line now{lead(stretch.low), lead(stretch.high)};
    Range part = stretch;
    keep_positive({lead(stretch.low + gap) - now.at_low, lead(stretch.high + gap) - now.at_high},
                  stretch, part);
    for (const std::int64_t later : {starter.target, waiting.target, deadline}) {
      if (later < stretch.high + gap || later > deadline) continue;
      keep_positive({lead(later) - now.at_low, lead(later) - now.at_high}, stretch, part);
    }
    if (part.low > part.high) continue;
    current = Range{current && current->high == part.low ? current->low : part.low, part.high};
    if (!longest || current->high - current->low > longest->high - longest->low) longest = current;
  }
  return longest;
}

}  // namespace optempo

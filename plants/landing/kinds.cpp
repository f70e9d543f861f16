#include "plants/landing/kinds.hpp"

#include <algorithm>
#include <cstdint>

namespace optempo::landing {
namespace {

/// Tells in constant time that two planes differ, by weighted sums of their rows and columns from
/// which the entries that concern the pair itself are taken out again.
class TwinTest {
 public:
  explicit TwinTest(const Instance& instance)
      : instance_(instance), weight_(instance.planes.size()), row_(weight_), column_(weight_) {
    std::uint64_t state = 1;
    for (std::uint64_t& weight : weight_) {
      state = state * 6364136223846793005U + 1442695040888963407U;
      weight = state ^ (state >> 32U);
    }
    for (std::size_t i = 0; i < weight_.size(); ++i) {
      std::uint64_t sum = 0;
      for (std::size_t j = 0; j < weight_.size(); ++j) {
        const std::uint64_t value = i == j ? 0 : entry(i, j);
        sum += weight_[j] * value;
        column_[j] += weight_[i] * value;
      }
      row_[i] = sum;
    }
  }

  bool twins(std::size_t a, std::size_t b) const {
    const std::uint64_t mutual = entry(a, b);
    const std::uint64_t expected = (weight_[b] - weight_[a]) * mutual;
    if (row_[a] - row_[b] != expected || column_[a] - column_[b] != expected) return false;
    for (std::size_t other = 0; other < weight_.size(); ++other) {
      if (other == a || other == b) continue;
      if (entry(a, other) != entry(b, other) || entry(other, a) != entry(other, b)) return false;
    }
    return entry(b, a) == mutual;
  }

 private:
  std::uint64_t entry(std::size_t leader, std::size_t follower) const {
    return instance_.separation(leader, follower).millionths();
  }

  const Instance& instance_;
  std::vector<std::uint64_t> weight_;
  std::vector<std::uint64_t> row_;
  std::vector<std::uint64_t> column_;
};

std::vector<Decimal> separations_after(const Instance& instance, std::size_t kind,
                                       const std::vector<std::vector<std::size_t>>& members) {
  const std::vector<std::size_t>& own = members[kind];
  std::vector<Decimal> row;
  for (const std::vector<std::size_t>& followers : members) {
    if (&followers != &own) row.push_back(instance.separation(own[0], followers[0]));
  }
  // A plane alone of its kind never follows itself. The row's least entry stands in, which neither
  // lengthens the row nor weakens a bound that takes its minimum.
  const Decimal least = row.empty() ? Decimal{} : std::ranges::min(row);
  row.insert(row.begin() + static_cast<std::ptrdiff_t>(kind),
             own.size() > 1 ? instance.separation(own[0], own[1]) : least);
  return row;
}

}  // namespace

Kinds find_kinds(const Instance& instance) {
  const TwinTest test(instance);
  Kinds kinds;
  std::vector<std::vector<std::size_t>> members;
  for (std::size_t plane = 0; plane < instance.planes.size(); ++plane) {
    // Being twins is transitive, so one member speaks for its kind.
    std::size_t kind = 0;
    while (kind < members.size() && !test.twins(plane, members[kind][0])) ++kind;
    if (kind == members.size()) members.emplace_back();
    members[kind].push_back(plane);
    kinds.of_plane.push_back(kind);
  }
  for (std::size_t kind = 0; kind < members.size(); ++kind) {
    kinds.separation.push_back(separations_after(instance, kind, members));
  }
  return kinds;
}

}  // namespace optempo::landing

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "pta/zone/priced_zone.hpp"
#include "tests/support/dice.hpp"

// The slow twins of the zone code: a matrix closed by Floyd and Warshall, and points on a grid.
namespace optempo {

/// `value`, less an infinitesimal if it is not `closed`.
struct PlainBound {
  static constexpr std::int64_t kNone = INT64_MAX / 4;

  std::int64_t value = kNone;
  bool closed = true;

  static PlainBound of(Bound bound) {
    return bound.is_none() ? PlainBound{} : PlainBound{bound.value(), !bound.is_strict()};
  }
  auto operator<=>(const PlainBound&) const = default;
};

class PlainMatrix {
 public:
  /// All clocks are 0 or more.
  explicit PlainMatrix(Slot size) : size_(size), cells_(std::size_t{size} * size) {
    for (Slot i = 0; i < size; ++i) at(i, i) = at(0, i) = {0, true};
  }

  PlainBound& at(Slot i, Slot j) { return cells_[i * size_ + j]; }
  void add(Slot i, Slot j, PlainBound bound) { at(i, j) = std::min(at(i, j), bound); }

  /// Returns false if the zone is empty.
  bool close() {
    PlainBound* cell = cells_.data();
    for (Slot k = 0; k < size_; ++k) {
      for (Slot i = 0; i < size_; ++i) {
        const PlainBound first = cell[i * size_ + k];
        for (Slot j = 0; j < size_ && first.value != PlainBound::kNone; ++j) {
          const PlainBound& second = cell[k * size_ + j];
          const PlainBound path{first.value + second.value, first.closed && second.closed};
          PlainBound& old = cell[i * size_ + j];
          if (second.value == PlainBound::kNone || path.value > old.value) continue;
          if (path.value < old.value || !path.closed) old = path;
        }
        if (cell[i * size_ + i] < PlainBound{0, true}) return false;
      }
    }
    return true;
  }

 private:
  Slot size_;
  std::vector<PlainBound> cells_;
};

/// Steps of the grid in one unit of time.
inline constexpr std::int64_t kGrid = 12;
/// No finite bound of a random zone is larger.
inline constexpr std::int64_t kReach = 5;

/// A value for each slot, in steps of the grid. The first is 0.
using Point = std::vector<std::int64_t>;

/// A priced zone copied into plain numbers.
class SampledZone {
 public:
  explicit SampledZone(ZoneView zone) : offset_(zone.offset().amount() * kGrid) {
    for (Slot i = 0; i < zone.size(); ++i) {
      rates_.push_back(zone.rate(i).amount());
      for (Slot j = 0; j < zone.size(); ++j) {
        const Bound bound = zone.at(i, j);
        if (i == j || bound.is_none()) continue;
        walls_.push_back({i, j, bound.value() * kGrid, bound.is_strict()});
      }
    }
  }

  bool contains(const Point& point, bool with_border = false) const {
    const std::int64_t* x = point.data();
    for (const Wall *wall = walls_.data(), *end = wall + walls_.size(); wall != end; ++wall) {
      const std::int64_t room = wall->limit - x[wall->i] + x[wall->j];
      if (room < 0 || (room == 0 && wall->strict && !with_border)) return false;
    }
    return true;
  }

  /// Times kGrid.
  std::int64_t cost(const Point& point) const {
    std::int64_t sum = offset_;
    for (std::size_t i = 1; i < rates_.size(); ++i) sum += rates_[i] * point[i];
    return sum;
  }

 private:
  struct Wall {
    Slot i;
    Slot j;
    std::int64_t limit;
    bool strict;
  };

  std::int64_t offset_;
  std::vector<std::int64_t> rates_;
  std::vector<Wall> walls_;
};

/// Calls `visit` with every way to give the `slots` multiples of `step` up to `last`.
template <class Visit>
void sweep(Point point, const std::vector<Slot>& slots, std::int64_t step, std::int64_t last,
           Visit visit) {
  for (const Slot slot : slots) point[slot] = 0;
  for (std::size_t carry = 0; true; carry = 0) {
    visit(point);
    for (; carry < slots.size() && (point[slots[carry]] += step) > last; ++carry) {
      point[slots[carry]] = 0;
    }
    if (carry == slots.size()) return;
  }
}

/// The same for all clocks of a zone.
template <class Visit>
void sweep_all(Slot size, std::int64_t step, std::int64_t last, Visit visit) {
  std::vector<Slot> slots;
  for (Slot slot = 1; slot < size; ++slot) slots.push_back(slot);
  sweep(Point(size), slots, step, last, visit);
}

/// Clocks 1 to `size` - 1, with any values and no cost.
inline void make_universe(PricedZone& zone, Slot size) {
  std::vector<ClockSource> sources;
  for (Slot slot = 0; slot < size; ++slot) sources.push_back({id_at<Clock>(slot), 0});
  zone.assign(PricedZone{}, sources);
  for (Slot slot = 1; slot < size; ++slot) zone.free(slot);
}

/// Whole values for a zone to be built around.
inline Point random_anchor(Dice& dice, Slot size) {
  Point anchor(size);
  for (Slot slot = 1; slot < size; ++slot) anchor[slot] = dice.between(0, 3) * kGrid;
  return anchor;
}

/// A zone that touches `anchor`, with a cost that is never negative.
inline void make_random_zone(PricedZone& zone, Dice& dice, const Point& anchor, bool bounded) {
  const auto size = static_cast<Slot>(anchor.size());
  const int strict_chance = dice.pick<int>({0, 30});
  make_universe(zone, size);
  for (Slot i = 0; i < size; ++i) {
    for (Slot j = 0; j < size; ++j) {
      if (i == j || !((bounded && j == 0) || dice.percent(50))) continue;
      const std::int64_t limit = (anchor[i] - anchor[j]) / kGrid + dice.between(0, 2);
      if (!zone.constrain(i, j, Bound::make(limit, dice.percent(strict_chance)))) {
        zone.constrain(i, j, Bound::at_most(limit));
      }
    }
  }
  zone.add_cost(Cost{200 + dice.between(0, 6)});
  for (Slot slot = 1; slot < size; ++slot) {
    if (dice.percent(25)) continue;
    zone.add_rate(slot, 0, Cost{dice.between(zone.at(slot, 0).is_none() ? 0 : -3, 3)});
  }
}

}  // namespace optempo

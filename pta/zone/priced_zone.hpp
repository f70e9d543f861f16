#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <span>
#include <vector>

#include "pta/model/cost.hpp"
#include "pta/model/ids.hpp"
#include "pta/zone/dbm.hpp"

namespace optempo {

/// A clock as zones number them: the network's clocks follow the one that is always 0.
enum class Clock : std::uint32_t { kZero };

inline Clock clock_of(ClockId id) { return id_at<Clock>(index_of(id) + 1); }

inline constexpr Slot kAbsent = UINT32_MAX;

/// `left - right` within `bound`.
struct Constraint {
  Clock left;
  Clock right;
  Bound bound;
};

/// A zone with a cost that is affine in its clocks (Larsen et al., 2001), in one block of memory
/// that someone else owns. It holds only the clocks that still matter, in ascending order. A clock
/// that is absent counts as larger than anything it will be compared with before its next reset.
class ZoneView {
 public:
  ZoneView(const std::byte* data, Slot size) : data_(data), size_(size) {}

  static constexpr std::size_t bytes_for(std::size_t size) {
    return (size + 1) * (sizeof(Cost) + size * sizeof(Bound));
  }

  /// The number of clocks, with Clock::kZero in slot 0.
  Slot size() const { return size_; }
  const std::byte* data() const { return data_; }
  std::size_t bytes() const { return bytes_for(size_); }

  /// The cost is `offset() + sum of rate(i) * x_i`. Rate 0 is such that all rates add up to 0.
  Cost offset() const { return costs()[0]; }
  Cost rate(Slot slot) const { return costs()[1 + slot]; }
  Clock clock(Slot slot) const { return clocks()[slot]; }
  /// The bound on `x_i - x_j`.
  Bound at(Slot i, Slot j) const { return cells()[i * size_ + j]; }
  /// The infimum of a clock.
  std::int64_t least(Slot slot) const { return -at(0, slot).value(); }

  Slot find(Clock wanted) const {
    for (Slot slot = 0; slot < size_; ++slot) {
      if (clock(slot) == wanted) return slot;
    }
    return kAbsent;
  }

  /// Whether the constraint holds throughout.
  bool satisfies(const Constraint& constraint) const {
    const Slot left = find(constraint.left);
    const Slot right = find(constraint.right);
    return left != kAbsent && (right == kAbsent || at(left, right) <= constraint.bound);
  }

 protected:
  const Cost* costs() const { return reinterpret_cast<const Cost*>(data_); }
  const Clock* clocks() const { return reinterpret_cast<const Clock*>(costs() + 1 + size_); }
  const Bound* cells() const { return reinterpret_cast<const Bound*>(clocks() + size_); }

  const std::byte* data_;
  Slot size_;
};

/// Where a clock of a new zone comes from: it equals the old zone's `slot` plus `shift`.
struct ClockSource {
  Clock clock;
  Slot slot;
  std::int64_t shift = 0;
};

/// A priced zone to work on. It keeps its memory from use to use.
class PricedZone : public ZoneView {
 public:
  /// No clocks and no cost.
  PricedZone();
  PricedZone(const PricedZone&) = delete;
  PricedZone& operator=(const PricedZone&) = delete;
  ~PricedZone() = default;

  void assign(ZoneView other) {
    resize(other.size());
    std::memcpy(buffer_.data(), other.data(), other.bytes());
  }
  /// Drops, adds and reorders the clocks of `other`. `sources` starts with slot 0, and must name
  /// every slot that has a rate.
  void assign(ZoneView other, std::span<const ClockSource> sources);

  /// Returns false if nothing would be left.
  bool constrain(Slot i, Slot j, Bound bound) {
    return constrain_dbm(writable(cells()), size_, i, j, bound);
  }
  bool constrain(const Constraint& constraint) {
    const Slot left = find(constraint.left);
    const Slot right = find(constraint.right);
    return left != kAbsent && (right == kAbsent || constrain(left, right, constraint.bound));
  }

  void add_cost(Cost amount) { writable(costs())[0] += amount; }
  /// Adds `rate * (x_i - x_j)` to the cost.
  void add_rate(Slot i, Slot j, Cost rate) {
    writable(costs())[1 + i] += rate;
    writable(costs())[1 + j] -= rate;
  }

  /// Lets time pass, and leaves the cost function as it is.
  void drop_upper_bounds() {
    for (Slot i = 1; i < size_; ++i) writable(cells())[std::size_t{i} * size_] = Bound::none();
  }
  /// Lets a clock that has no rate take any value.
  void free(Slot slot);

 private:
  template <class T>
  static T* writable(const T* part) {
    return const_cast<T*>(part);
  }

  void resize(Slot size) {
    const std::size_t needed = bytes_for(size) + kDbmSlack * sizeof(Bound);
    if (buffer_.size() < needed) {
      buffer_.resize(needed);
      data_ = buffer_.data();
    }
    size_ = size;
  }

  std::vector<std::byte> buffer_;
};

/// The pieces into which an operation splits a zone. Allocates only when it outgrows its past.
class ZoneList {
 public:
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  void clear() { size_ = 0; }
  /// References stay valid as the list grows.
  PricedZone& operator[](std::size_t position) { return *order_[position]; }
  const PricedZone& operator[](std::size_t position) const { return *order_[position]; }

  /// The new piece has stale contents.
  PricedZone& add() {
    if (size_ == order_.size()) order_.push_back(&zones_.emplace_back());
    return *order_[size_++];
  }
  PricedZone& add(ZoneView zone) {
    PricedZone& copy = add();
    copy.assign(zone);
    return copy;
  }
  /// The last piece takes its position.
  void remove(std::size_t position) { std::swap(order_[position], order_[--size_]); }

  /// Replaces a piece as PricedZone::assign would.
  void reshape(std::size_t position, std::span<const ClockSource> sources) {
    add().assign((*this)[position], sources);
    remove(position);
  }

 private:
  std::deque<PricedZone> zones_;
  std::vector<PricedZone*> order_;
  std::size_t size_ = 0;
};

}  // namespace optempo

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pta/zone/priced_zone.hpp"

namespace optempo {

/// What a priced zone's cost at a valuation means.
enum class Pricing : std::uint8_t {
  kInfimum,   ///< runs reach the valuation for that cost, or for as little more as one likes
  kAttained,  ///< a run reaches it for exactly that cost; valuations that no run does are left out
};

/// The operations that split a priced zone along its facets (Larsen et al., 2001). Each replaces
/// the pieces in a list by pieces whose cheapest cost at every valuation is the exact result.
/// Keeps scratch memory, so each thread needs its own.
class FacetSplitter {
 public:
  explicit FacetSplitter(Pricing pricing = Pricing::kInfimum) : pricing_(pricing) {}

  /// Minimises the cost over the clocks in `slots`, which all pieces must number alike. Afterwards
  /// they have no rate, and must be dropped or freed.
  void release(ZoneList& pieces, std::span<const Slot> slots);

  /// Lets time pass at `rate`, within an `invariant` that holds in every piece.
  void delay(ZoneList& pieces, Cost rate, std::span<const Constraint> invariant);

  /// Right after a step that reset the clocks in `fresh`: keeps only the valuations in which the
  /// step came as early as it could, wherever waiting after it, at `rate`, costs no more than
  /// waiting before it. Sound if time may pass and larger values of `fresh` are no worse.
  void keep_earliest(ZoneList& pieces, std::span<const Clock> fresh, Cost rate);

 private:
  /// A bound between the clock being minimised over and the clock in `slot`.
  struct Facet {
    Slot slot;
    Bound bound;
  };

  /// Keeps one of each set of facets that bind together, and none that never binds.
  void drop_redundant(ZoneView zone, bool lower);
  /// Replaces a piece by one for each facet, holding the valuations for which that facet binds.
  /// There, the cost gains `rate` times the distance from `anchor` to the facet.
  void split(ZoneList& pieces, std::size_t position, bool lower, Slot anchor, Cost rate);

  Pricing pricing_;
  std::vector<Facet> facets_;
  std::vector<std::uint8_t> released_;
  std::vector<Slot> priced_;
};

}  // namespace optempo

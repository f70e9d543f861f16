#pragma once

#include <vector>

#include "pta/symbolic/clock_analysis.hpp"
#include "pta/zone/facets.hpp"

namespace optempo {

/// Keeps the zones of a cyclic network finite in number, without changing any least cost.
///
/// Classic extrapolation cannot be used with prices. Instead, a zone whose bounds have outgrown a
/// clock's largest constant is split there, and in the upper part the cost is minimised over that
/// clock, since no guard tells those values apart (Bouyer, Colange and Markey, 2016, do the same
/// inside their inclusion test). On finitely many zones, "bigger and cheaper" is a well-quasi-order
/// (Larsen et al., 2001), so the search ends. A clock that a price reads is only split off. Its
/// zones are endless in number, but their corners are whole, so by Dickson's lemma covering with
/// "smaller is no worse" is a well-quasi-order too. Each thread needs its own.
class Widening {
 public:
  Widening(const ClockAnalysis& clocks, Pricing pricing) : clocks_(clocks), splitter_(pricing) {}

  void apply(ZoneList& pieces, const Word* state);

 private:
  static bool has_outgrown(ZoneView zone, Slot slot, std::int64_t largest);
  bool price_has_outgrown(ZoneView zone) const;
  /// The first clock whose bounds are far beyond its largest constant, or kAbsent.
  Slot find_outgrown(ZoneView zone, bool in_difference) const;
  Bound beyond_largest(ZoneView zone, Slot slot) const;
  /// Splits every piece so that `x_i - x_j` is within `bound` throughout, or nowhere.
  static void decide(ZoneList& pieces, Slot i, Slot j, Bound bound);
  void widen_single(ZoneList& pieces, std::size_t position, Slot slot, const Word* state);
  void widen_differences(ZoneView zone, ZoneList& into);
  void free_large_clocks(ZoneView zone, ZoneList& into);

  const ClockAnalysis& clocks_;
  FacetSplitter splitter_;
  ZoneList parts_;
  ZoneList freed_;
  std::vector<ClockSource> sources_;
  std::vector<Slot> large_;
};

}  // namespace optempo

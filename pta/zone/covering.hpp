#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pta/model/type.hpp"
#include "pta/zone/facets.hpp"
#include "pta/zone/infimum.hpp"
#include "pta/zone/priced_zone.hpp"

namespace optempo {

/// Which values of a clock can stand in for which.
struct Leeway {
  /// This clock less `other` is compared with values in `limits`.
  struct Tie {
    Clock other;
    Range limits;
  };

  /// A larger value is no worse.
  bool more = false;
  /// A smaller value is no worse, provided that it is beyond this bound on `0 - x`.
  Bound less_beyond = Bound::impossible();
  /// With a finite `less_beyond`, none of these comparisons may tell the two valuations apart.
  std::vector<Tie> ties{};
};

using ClockLeeway = IdVector<Clock, Leeway>;

/// "Bigger and cheaper": one zone covers another if it has a stand-in for each of its valuations
/// that costs no more. Without leeway a valuation stands in only for itself, and the test is exact.
/// With leeway it never claims a false cover. It may miss one, unless some clock is beyond a finite
/// `less_beyond`, since the end of a search depends on those.
/// Keeps scratch memory, so each thread needs its own.
class Covering {
 public:
  explicit Covering(const ClockLeeway& leeway) : leeway_(leeway) {}

  bool covers(ZoneView cover, ZoneView zone) { return excess(cover, zone, Cost{}).has_value(); }

  /// An amount by which no stand-in is dearer than its valuation, if one is found up to `limit`.
  std::optional<Cost> excess(ZoneView cover, ZoneView zone, Cost limit);

 private:
  /// A clock of the cover, and what the zone's valuation demands of the stand-in there.
  struct Match {
    Slot slot;
    bool at_least;
    bool at_most;
  };
  /// The stand-in's clock equals the zone's `slot` plus `shift`.
  struct Option {
    Slot slot;
    std::int64_t shift;
  };
  struct PricedClock {
    Cost rate;
    std::size_t first_option;
    std::size_t end_option;
    std::size_t chosen;
  };
  enum class StandIn : std::uint8_t { kSame, kLeast, kGreatest };

  bool match_clocks(ZoneView cover, ZoneView zone);
  /// Sets `nested_` too.
  bool has_stand_ins(ZoneView cover, ZoneView zone);
  bool list_options(ZoneView cover, ZoneView zone, Slot priced, StandIn kind);
  std::optional<Cost> excess_of(ZoneView cover, ZoneView zone, StandIn kind, Cost limit);
  /// Fills `pairs_`. Returns false if an extreme stand-in is the cheapest anyway.
  bool pair_up(ZoneView cover, ZoneView zone);
  std::optional<Cost> excess_of_cheapest(ZoneView cover, ZoneView zone, Cost limit);

  const ClockLeeway& leeway_;
  std::vector<Match> matches_;
  /// Whether the zone lies inside the cover, so that each valuation can stand in for itself.
  bool nested_ = false;
  bool some_more_ = false;
  bool some_less_ = false;
  bool some_large_ = false;
  std::vector<Option> options_;
  std::vector<PricedClock> priced_;
  std::vector<Term> terms_;
  Infimum infimum_;
  FacetSplitter splitter_;
  /// Each valuation with each of its stand-ins, priced at how much dearer the stand-in is.
  PricedZone pairs_;
  ZoneList pieces_;
  std::vector<ClockSource> sources_;
  /// In `pairs_`: the slot of each of the cover's clocks, and those that the stand-in has alone.
  std::vector<Slot> places_;
  std::vector<Slot> movable_;
};

}  // namespace optempo

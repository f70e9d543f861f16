#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pta/zone/infimum.hpp"
#include "pta/zone/priced_zone.hpp"

namespace optempo {

/// Which values of a clock can stand in for which.
struct Leeway {
  /// A larger value is no worse.
  bool more = false;
  /// A smaller value is no worse, provided that it is beyond this bound on `0 - x`.
  Bound less_beyond = Bound::impossible();
};

using ClockLeeway = IdVector<Clock, Leeway>;

/// "Bigger and cheaper": one zone covers another if it has a stand-in for each of its valuations
/// that costs no more. Without leeway a valuation stands in only for itself, and the test is exact.
/// With leeway it may miss a cover, but never claims a false one.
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

  const ClockLeeway& leeway_;
  std::vector<Match> matches_;
  /// Whether the zone lies inside the cover, so that each valuation can stand in for itself.
  bool nested_ = false;
  bool some_more_ = false;
  bool some_less_ = false;
  std::vector<Option> options_;
  std::vector<PricedClock> priced_;
  std::vector<Term> terms_;
  Infimum infimum_;
};

}  // namespace optempo

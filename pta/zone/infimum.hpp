#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pta/zone/difference_program.hpp"
#include "pta/zone/priced_zone.hpp"

namespace optempo {

/// `rate * x_slot`.
struct Term {
  Slot slot;
  Cost rate;
};

/// Finds exact infima of affine functions over zones: in closed form if at most two clocks pull
/// one way, and by min-cost flow otherwise. Keeps scratch memory, so each thread needs its own.
class Infimum {
 public:
  /// Of the zone's cost, which is never negative.
  Cost of_cost(ZoneView zone) { return *of_cost_plus(zone, {}); }
  /// Nothing means that there is no lower limit. Terms may repeat a slot.
  std::optional<Cost> of_cost_plus(ZoneView zone, std::span<const Term> extra);
  std::optional<Cost> of(ZoneView zone, std::span<const Term> terms);

 private:
  std::optional<Cost> of_rates(ZoneView zone, std::span<const Term> extra, Cost offset);
  std::optional<Cost> from_two(ZoneView zone, bool two_rising);
  std::optional<Cost> by_flow(ZoneView zone);

  std::vector<Cost> rates_;
  /// The clocks that should be large, and those that should be small, with the rates' sizes.
  std::vector<Term> rising_;
  std::vector<Term> falling_;
  DifferenceProgram program_;
};

}  // namespace optempo

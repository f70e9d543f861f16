#include <gtest/gtest.h>

#include "pta/zone/covering.hpp"
#include "pta/zone/facets.hpp"
#include "tests/support/agreement.hpp"
#include "tests/zone/plain_zone.hpp"

namespace optempo {
namespace {

using Price = std::optional<std::int64_t>;

/// Far enough to hold the cheapest witness for any sampled point.
constexpr std::int64_t kFar = (2 * kReach + 1) * kGrid;

void lower(Price& price, std::int64_t other) { price = std::min(price.value_or(other), other); }

/// The cheapest of the ways to reach one point. Points lie on a coarser grid than their witnesses,
/// so that an open set of witnesses is never missed.
struct Witnesses {
  Price inside;
  Price with_border;

  void offer(const SampledZone& zone, const Point& from, std::int64_t extra) {
    if (!zone.contains(from, true)) return;
    lower(with_border, zone.cost(from) + extra);
    if (zone.contains(from)) lower(inside, zone.cost(from) + extra);
  }
  Price price(Pricing pricing) const {
    const bool counts = pricing == Pricing::kInfimum ? inside.has_value() : inside == with_border;
    return counts ? with_border : Price{};
  }
};

Price cheapest_at(const ZoneList& pieces, const Point& point) {
  Price price;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const SampledZone piece(pieces[i]);
    if (piece.contains(point)) lower(price, piece.cost(point));
  }
  return price;
}

Point sample_near(Dice& dice, Point point) {
  const std::int64_t step = kGrid / dice.pick<std::int64_t>({1, 2, 4});
  for (std::size_t slot = 1; slot < point.size(); ++slot) {
    point[slot] = std::max<std::int64_t>(0, point[slot] + dice.between(-2, 2) * step);
  }
  return point;
}

/// A random zone, alone in a list.
struct Specimen {
  explicit Specimen(std::uint64_t seed)
      : dice(seed),
        size(static_cast<Slot>(dice.between(2, 5))),
        anchor(random_anchor(dice, size)),
        pricing(seed % 2 == 0 ? Pricing::kInfimum : Pricing::kAttained) {
    make_random_zone(zone, dice, anchor, dice.percent(30));
    pieces.add(zone);
  }
  Slot any_clock() { return static_cast<Slot>(dice.between(1, size - 1)); }

  Dice dice;
  Slot size;
  Point anchor;
  Pricing pricing;
  PricedZone zone;
  ZoneList pieces;
};

TEST(FacetSplitter, ReleaseMinimisesOverTheClocks) {
  for (const std::uint64_t seed : test_seeds(1500)) {
    SCOPED_TRACE(seed);
    Specimen given(seed);
    std::vector<Slot> slots{given.any_clock()};
    if (const Slot other = given.any_clock(); other != slots[0] && seed % 5 == 0) {
      slots.push_back(other);
    }
    FacetSplitter(given.pricing).release(given.pieces, slots);
    for (std::size_t i = 0; i < given.pieces.size(); ++i) {
      for (const Slot slot : slots) {
        ASSERT_EQ(given.pieces[i].rate(slot), Cost{});
        given.pieces[i].free(slot);
      }
    }
    const SampledZone before(given.zone);
    for (int sample = 0; sample < (slots.size() == 1 ? 40 : 12); ++sample) {
      const Point point = sample_near(given.dice, given.anchor);
      Witnesses witnesses;
      const Price price = cheapest_at(given.pieces, point);
      bool is_attained = false;
      sweep(point, slots, 1, kFar, [&](const Point& from) {
        witnesses.offer(before, from, 0);
        is_attained |= before.contains(from) && before.cost(from) == price;
      });
      // Where the infimum over two clocks is not attained, a dearer cost that is may be kept.
      if (slots.size() > 1 && is_attained && !witnesses.price(given.pricing)) continue;
      ASSERT_EQ(price, witnesses.price(given.pricing)) << testing::PrintToString(point);
    }
  }
}

Point earlier(Point point, std::int64_t by) {
  for (std::size_t slot = 1; slot < point.size(); ++slot) point[slot] -= by;
  return point;
}

Price price_after_delay(const SampledZone& zone, const Point& point, std::int64_t rate,
                        Pricing pricing) {
  Witnesses witnesses;
  for (std::int64_t wait = 0; wait <= point[1]; ++wait) {
    witnesses.offer(zone, earlier(point, wait), rate * wait);
  }
  return witnesses.price(pricing);
}

TEST(FacetSplitter, DelayFindsTheCheapestWait) {
  for (const std::uint64_t seed : test_seeds(1500)) {
    SCOPED_TRACE(seed);
    Specimen given(seed);
    const std::int64_t rate = given.dice.between(0, 4);
    PricedZone allowed;
    make_universe(allowed, given.size);
    std::vector<Constraint> invariant;
    if (const Slot slot = given.any_clock(); !given.zone.at(slot, 0).is_none()) {
      const Bound limit = given.zone.at(slot, 0).shifted(given.dice.between(0, 3));
      invariant.push_back({given.zone.clock(slot), Clock::kZero, limit});
      allowed.constrain(invariant[0]);
    }
    FacetSplitter(given.pricing).delay(given.pieces, Cost{rate}, invariant);
    const SampledZone before(given.zone);
    for (int sample = 0; sample < 30; ++sample) {
      const Point point =
          earlier(sample_near(given.dice, given.anchor), -given.dice.between(0, 6) * kGrid / 2);
      const Price expected = SampledZone(allowed).contains(point)
                                 ? price_after_delay(before, point, rate, given.pricing)
                                 : Price{};
      ASSERT_EQ(cheapest_at(given.pieces, point), expected) << testing::PrintToString(point);
    }
  }
}

TEST(FacetSplitter, KeepEarliestLeavesAStandInForEveryPoint) {
  std::size_t dropped = 0;
  for (const std::uint64_t seed : test_seeds(1500)) {
    SCOPED_TRACE(seed);
    Specimen given(seed);
    const std::int64_t rate = given.dice.between(0, 2);
    std::vector<ClockSource> sources;
    for (Slot slot = 0; slot < given.size; ++slot) sources.push_back({id_at<Clock>(slot), slot});
    sources.push_back({id_at<Clock>(given.size), 0, given.dice.between(0, 1)});
    given.pieces.reshape(0, sources);
    const SampledZone before(given.pieces[0]);
    FacetSplitter(given.pricing)
        .keep_earliest(given.pieces, std::vector{sources.back().clock}, Cost{rate});
    for (int sample = 0; sample < 20; ++sample) {
      Point point = sample_near(given.dice, given.anchor);
      point.push_back(sources.back().shift * kGrid);
      const Price kept = cheapest_at(given.pieces, point);
      ASSERT_TRUE(!kept || (before.contains(point) && kept == before.cost(point)));
      if (kept || !before.contains(point)) continue;
      ++dropped;
      Price stand_in;
      for (std::int64_t wait = 0; wait <= point[1]; wait += kGrid / 4) {
        Point from = earlier(point, wait);
        from.back() = point.back();
        if (const Price price = cheapest_at(given.pieces, from)) {
          lower(stand_in, *price + rate * wait);
        }
      }
      ASSERT_TRUE(stand_in && *stand_in <= before.cost(point)) << testing::PrintToString(point);
    }
  }
  EXPECT_GT(dropped, 0U);
}

TEST(PricedZone, AssignDropsAddsAndReordersClocks) {
  for (const std::uint64_t seed : test_seeds(1000)) {
    SCOPED_TRACE(seed);
    Specimen given(seed);
    const Slot gone = given.any_clock();
    given.zone.add_rate(0, gone, given.zone.rate(gone));
    std::vector<ClockSource> sources{{Clock::kZero, 0}};
    for (Slot slot = given.size - 1; slot > 0; --slot) {
      const Clock name = id_at<Clock>(sources.size());
      sources.push_back(slot == gone ? ClockSource{name, 0, given.dice.between(0, 3)}
                                     : ClockSource{name, slot});
    }
    given.pieces[0].assign(given.zone, sources);
    const SampledZone before(given.zone);
    for (int sample = 0; sample < 20; ++sample) {
      Point point = sample_near(given.dice, given.anchor);
      Witnesses witnesses;
      sweep(point, {gone}, 1, kFar, [&](const Point& from) { witnesses.offer(before, from, 0); });
      const std::int64_t miss = given.dice.percent(20) ? 1 : 0;
      point[gone] = sources[given.size - gone].shift * kGrid + miss;
      std::reverse(point.begin() + 1, point.end());
      ASSERT_EQ(cheapest_at(given.pieces, point), miss == 0 ? witnesses.inside : Price{});
    }
  }
}

TEST(PricedZone, StaysClosedThroughEveryOperation) {
  for (const std::uint64_t seed : test_seeds(1000)) {
    SCOPED_TRACE(seed);
    Specimen given(seed);
    FacetSplitter splitter(given.pricing);
    const Slot slot = given.any_clock();
    splitter.delay(given.pieces, Cost{given.dice.between(0, 3)}, {});
    splitter.release(given.pieces, std::vector{slot});
    for (std::size_t k = 0; k < given.pieces.size(); ++k) {
      given.pieces[k].free(slot);
      PlainMatrix plain(given.size);
      const auto own = [&](Slot cell) {
        return PlainBound::of(given.pieces[k].at(cell / given.size, cell % given.size));
      };
      const Slot cells = given.size * given.size;
      for (Slot c = 0; c < cells; ++c) plain.add(c / given.size, c % given.size, own(c));
      ASSERT_TRUE(plain.close());
      for (Slot c = 0; c < cells; ++c) ASSERT_EQ(plain.at(c / given.size, c % given.size), own(c));
    }
  }
}

/// Two bounded zones that often overlap.
struct Rivals {
  explicit Rivals(std::uint64_t seed) : dice(seed), size(seed % 4 == 0 ? 4 : 3), leeway(size) {
    const Point anchor = random_anchor(dice, size);
    make_random_zone(cover, dice, anchor, true);
    make_random_zone(zone, dice, dice.percent(70) ? anchor : random_anchor(dice, size), true);
    const int chance = dice.pick<int>({0, 70, 100});
    for (Slot cell = 0; cell < size * size; ++cell) {
      const Slot i = cell / size;
      const Slot j = cell % size;
      if (dice.percent(chance) && !cover.at(i, j).is_none()) zone.constrain(i, j, cover.at(i, j));
    }
  }

  Dice dice;
  Slot size;
  ClockLeeway leeway;
  PricedZone cover;
  PricedZone zone;
};

TEST(Covering, IsExactWithoutLeeway) {
  for (const std::uint64_t seed : test_seeds(2000)) {
    SCOPED_TRACE(seed);
    Rivals given(seed);
    const SampledZone cover(given.cover);
    const SampledZone zone(given.zone);
    bool nested = true;
    std::int64_t worst = INT64_MIN;
    sweep_all(given.size, kGrid / given.size, kReach * kGrid, [&](const Point& point) {
      if (!zone.contains(point, true)) return;
      nested &= !zone.contains(point) || cover.contains(point);
      worst = std::max(worst, cover.cost(point) - zone.cost(point));
    });
    Covering covering(given.leeway);
    ASSERT_EQ(covering.covers(given.cover, given.zone), nested && worst <= 0);
    const Cost limit{given.dice.between(-5, 20)};
    const Cost excess{worst / kGrid};
    ASSERT_EQ(covering.excess(given.cover, given.zone, limit),
              nested && excess <= limit ? std::optional(excess) : std::nullopt);
  }
}

/// Drops the last clock, which then counts as larger than any other value.
void drop_last_clock(PricedZone& zone) {
  const Slot last = zone.size() - 1;
  zone.add_rate(0, last, zone.rate(last));
  std::vector<ClockSource> sources;
  for (Slot slot = 0; slot < last; ++slot) sources.push_back({zone.clock(slot), slot});
  PricedZone copy;
  copy.assign(zone, sources);
  zone.assign(copy);
}

/// The infimum of the cost over the cover's stand-ins for `point`, if it has any.
Price cheapest_stand_in(const Rivals& given, Point point) {
  const ZoneView cover = given.cover;
  if (cover.size() < point.size() && !given.leeway.back().more) return {};
  point.resize(cover.size(), kFar);
  PlainMatrix allowed(cover.size());
  for (Slot i = 0; i < cover.size(); ++i) {
    for (Slot j = 0; j < cover.size(); ++j) {
      const Bound bound = cover.at(i, j);
      if (!bound.is_none()) allowed.add(i, j, {bound.value() * kGrid, !bound.is_strict()});
    }
    const Leeway& leeway = given.leeway[cover.clock(i)];
    if (!leeway.more) allowed.add(i, 0, {point[i], true});
    if (leeway.less_beyond.is_none()) continue;
    PlainBound least{-point[i], true};
    if (leeway.less_beyond != Bound::impossible()) {
      least = std::max(least, {leeway.less_beyond.value() * kGrid, false});
    }
    allowed.add(0, i, least);
  }
  if (!allowed.close()) return {};
  Price price;
  const SampledZone sampled(cover);
  sweep_all(cover.size(), kGrid / 2, kReach * kGrid, [&](const Point& other) {
    if (!sampled.contains(other, true)) return;
    for (Slot i = 1; i < cover.size(); ++i) {
      if (other[i] > allowed.at(i, 0).value || -other[i] > allowed.at(0, i).value) return;
    }
    lower(price, sampled.cost(other));
  });
  return price;
}

TEST(Covering, NeverClaimsAFalseCoverWithLeeway) {
  std::size_t gained = 0;
  for (const std::uint64_t seed : test_seeds(3000)) {
    SCOPED_TRACE(seed);
    Rivals given(seed);
    if (seed % 7 < 2) drop_last_clock(seed % 7 == 0 ? given.cover : given.zone);
    const bool covers_anyway = Covering(given.leeway).covers(given.cover, given.zone);
    for (Slot slot = 1; slot < given.size; ++slot) {
      given.leeway[id_at<Clock>(slot)] = {
          given.dice.percent(40),
          given.dice.pick<Bound>({Bound::impossible(), Bound::impossible(), Bound::none(),
                                  Bound::below(-given.dice.between(0, 2))})};
    }
    Covering covering(given.leeway);
    const bool covers = covering.covers(given.cover, given.zone);
    ASSERT_TRUE(covers || !covers_anyway);
    gained += covers && !covers_anyway ? 1 : 0;
    const std::optional<Cost> excess =
        covering.excess(given.cover, given.zone, covers ? Cost{} : Cost{20});
    if (!excess) continue;
    const SampledZone zone(given.zone);
    sweep_all(given.zone.size(), kGrid / 2, kReach * kGrid, [&](const Point& point) {
      if (!zone.contains(point) || (given.size > 3 && given.dice.percent(70))) return;
      const Price price = cheapest_stand_in(given, point);
      ASSERT_TRUE(price && *price <= zone.cost(point) + excess->amount() * kGrid)
          << testing::PrintToString(point);
    });
    if (HasFailure()) return;
  }
  EXPECT_GT(gained, 0U);
}

TEST(Covering, IsExactWhereClocksAreLarge) {
  for (const std::uint64_t seed : test_seeds(600)) {
    SCOPED_TRACE(seed);
    Rivals given(seed);
    for (Slot slot = 1; slot < given.size; ++slot) {
      if (given.dice.percent(85)) given.leeway[id_at<Clock>(slot)].less_beyond = Bound::below(1);
    }
    // Corners are whole, and a convex function is greatest at one of them.
    const SampledZone zone(given.zone);
    bool all_have_one = true;
    std::int64_t worst = INT64_MIN;
    sweep_all(given.size, kGrid, kReach * kGrid, [&](const Point& point) {
      if (!all_have_one || !zone.contains(point, true)) return;
      const Price price = cheapest_stand_in(given, point);
      all_have_one = price.has_value();
      if (price) worst = std::max(worst, *price - zone.cost(point));
    });
    Covering covering(given.leeway);
    // A strict bound may leave a valuation between whole ones without a stand-in.
    if (!all_have_one || !covering.excess(given.cover, given.zone, Cost{1000})) continue;
    const Cost excess{worst / kGrid};
    ASSERT_EQ(covering.excess(given.cover, given.zone, excess), excess);
    ASSERT_FALSE(covering.excess(given.cover, given.zone, excess - Cost{1}));
  }
}

}  // namespace
}  // namespace optempo

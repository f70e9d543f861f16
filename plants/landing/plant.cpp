#include "plants/landing/plant.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plants/landing/traffic.hpp"

namespace optempo::landing {
namespace {

struct Touchdown {
  std::size_t runway = 0;
  Fraction time;
  std::size_t plane = 0;

  auto operator<=>(const Touchdown&) const = default;
};

Fraction penalty(const Plane& plane, Fraction time) {
  const Fraction target = plane.target.exact();
  return time < target ? plane.early_rate.exact() * (target - time)
                       : plane.late_rate.exact() * (time - target);
}

void check_window(const Plane& plane, const Touchdown& touchdown) {
  if (touchdown.time >= plane.earliest.exact() && touchdown.time <= plane.latest.exact()) return;
  throw InvalidSchedule{fmt::format("plane {} lands at {}, outside its window from {} to {}",
                                    touchdown.plane + 1, touchdown.time.text(),
                                    plane.earliest.text(), plane.latest.text())};
}

/// Of every pair on a runway, and not only of neighbours.
void check_separations(const Instance& instance, std::vector<Touchdown> touchdowns) {
  std::ranges::sort(touchdowns);
  for (auto first = touchdowns.begin(); first != touchdowns.end(); ++first) {
    Decimal longest;
    for (auto other = first + 1; other != touchdowns.end(); ++other) {
      longest = std::max(longest, instance.separation(first->plane, other->plane));
    }
    for (auto second = first + 1; second != touchdowns.end(); ++second) {
      const Fraction apart = second->time - first->time;
      if (second->runway != first->runway || apart >= longest.exact()) break;
      const Decimal needed = instance.separation(first->plane, second->plane);
      const bool other_way_round =
          apart == Fraction{} && instance.separation(second->plane, first->plane) == Decimal{};
      if (apart >= needed.exact() || other_way_round) continue;
      throw InvalidSchedule{fmt::format(
          "plane {} lands {} after plane {} on runway {}, but needs {}", second->plane + 1,
          apart.text(), first->plane + 1, first->runway + 1, needed.text())};
    }
  }
}

class LandingPlant : public Plant {
 public:
  explicit LandingPlant(Instance instance)
      : instance_(std::move(instance)), traffic_(traffic_of(instance_)) {}

  Problem problem() const override { return build_problem(traffic_); }

  GuideFile guides(Objective objective) const override { return build_guides(traffic_, objective); }

  Schedule schedule(const Run& run) const override {
    const bool named =
        std::ranges::any_of(instance_.planes, [](const Plane& p) { return !p.name.empty(); });
    Schedule entries;
    for (const Run::Step& step : run.steps) {
      const std::size_t index = traffic_.arrivals[index_of(step.moves[0].process)].plane;
      const Plane& plane = instance_.planes[index];
      const Fraction time = step.time / Fraction{traffic_.time_scale};
      ScheduleEntry entry{
          {{"plane", ordinal(index)},
           {"runway", ordinal(index_of(step.moves[1].process) - instance_.planes.size())},
           {"time", time},
           {"target", plane.target.exact()},
           {"penalty", penalty(plane, time)}}};
      if (named) entry.fields.emplace(entry.fields.begin() + 1, "name", plane.name);
      entries.push_back(std::move(entry));
    }
    return entries;
  }

  ScheduleTotals check(const Schedule& schedule) const override {
    ScheduleTotals totals;
    std::vector<Touchdown> touchdowns;
    std::vector<int> landings(instance_.planes.size());
    for (const ScheduleEntry& entry : schedule) {
      const Touchdown touchdown{entry.position("runway", instance_.runways), entry.number("time"),
                                entry.position("plane", instance_.planes.size())};
      const Plane& plane = instance_.planes[touchdown.plane];
      check_window(plane, touchdown);
      ++landings[touchdown.plane];
      totals.cost = totals.cost + penalty(plane, touchdown.time);
      totals.duration = std::max(totals.duration, touchdown.time);
      touchdowns.push_back(touchdown);
    }
    for (std::size_t plane = 0; plane < landings.size(); ++plane) {
      if (landings[plane] == 1) continue;
      throw InvalidSchedule{fmt::format("plane {} lands {} times", plane + 1, landings[plane])};
    }
    check_separations(instance_, std::move(touchdowns));
    return totals;
  }

 private:
  Instance instance_;
  Traffic traffic_;
};

}  // namespace

std::unique_ptr<Plant> make_plant(Instance instance) {
  return std::make_unique<LandingPlant>(std::move(instance));
}

}  // namespace optempo::landing

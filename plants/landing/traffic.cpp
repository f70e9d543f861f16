#include "plants/landing/traffic.hpp"

#include <algorithm>
#include <tuple>

#include "plants/landing/kinds.hpp"

namespace optempo::landing {

Traffic traffic_of(const Instance& instance) {
  const Kinds kinds = find_kinds(instance);
  Scale time;
  Scale rate;
  for (const Plane& plane : instance.planes) {
    for (const Decimal moment : {plane.earliest, plane.target, plane.latest}) time.include(moment);
    rate.include(plane.early_rate);
    rate.include(plane.late_rate);
  }
  for (const std::vector<Decimal>& row : kinds.separation) {
    for (const Decimal separation : row) time.include(separation);
  }

  Traffic traffic{.runways = std::min(instance.runways, instance.planes.size()),
                  .time_scale = time.factor(),
                  .cost_scale = time.factor() * rate.factor()};
  for (const std::vector<Decimal>& row : kinds.separation) {
    std::vector<std::int64_t>& scaled = traffic.separation.emplace_back();
    for (const Decimal separation : row) scaled.push_back(time.ticks(separation));
  }
  for (std::size_t i = 0; i < instance.planes.size(); ++i) {
    const Plane& plane = instance.planes[i];
    traffic.arrivals.push_back({i, kinds.of_plane[i], time.ticks(plane.earliest),
                                time.ticks(plane.target), time.ticks(plane.latest),
                                rate.whole(plane.early_rate), rate.whole(plane.late_rate)});
  }
  std::ranges::sort(traffic.arrivals, {}, [](const Traffic::Arrival& arrival) {
    return std::tuple(arrival.target, arrival.earliest, arrival.latest, arrival.plane);
  });
  return traffic;
}

}  // namespace optempo::landing

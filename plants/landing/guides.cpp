#include <fmt/format.h>

#include <algorithm>

#include "plants/landing/traffic.hpp"

namespace optempo::landing {
namespace {

guide_file::TaskTable arrival_table(const Traffic& traffic) {
  guide_file::Machine airport{.name = "runways", .separation = traffic.separation};
  for (std::size_t runway = 0; runway < traffic.runways; ++runway) {
    const std::string name = runway_process(runway);
    airport.units.push_back({.clock = name + ".since", .last = name + ".last"});
  }
  guide_file::TaskTable table{.clock = "time"};
  for (const Traffic::Arrival& arrival : traffic.arrivals) {
    table.tasks.push_back({.process = arrival.process(),
                           .at = "approaching",
                           .machine = airport.name,
                           .kind = static_cast<std::int64_t>(arrival.kind),
                           .earliest = arrival.earliest,
                           .latest = arrival.latest,
                           .target = arrival.target,
                           .early_rate = arrival.early_rate,
                           .late_rate = arrival.late_rate});
  }
  table.machines.push_back(std::move(airport));
  return table;
}

}  // namespace

GuideFile build_guides(const Traffic& traffic, Objective objective) {
  GuideFile file{.table = arrival_table(traffic)};
  if (objective == Objective::kCost) {
    // A plane that has landed from the start asks nothing of any runway.
    guide_file::SubNetworks suffixes;
    for (const Traffic::Arrival& arrival : traffic.arrivals) {
      suffixes.components.push_back({arrival.process(), "landed"});
    }
    file.guides = {{.rule = std::move(suffixes)},
                   {.rule = guide_file::LatenessBound{}},
                   {.rule = guide_file::Windows{}},
                   {.rule = guide_file::Exchange{}},
                   {.rule = guide_file::TimeIndexedBound{}}};
  } else if (!traffic.arrivals.empty()) {
    const auto last_to_open = std::ranges::max(traffic.arrivals, {}, &Traffic::Arrival::earliest);
    guide_file::ExpressionBound wait;
    wait.terms.push_back({"", fmt::format("{} - time", last_to_open.earliest)});
    file.guides.push_back({.rule = std::move(wait)});
  }
  guide_file::Symmetry runways;
  for (std::size_t runway = 0; runway < traffic.runways; ++runway) {
    runways.processes.push_back(runway_process(runway));
  }
  if (traffic.runways > 1) file.guides.push_back({.rule = runways});
  // Once its longest separation has passed, the last plane holds nobody back.
  for (const std::string& name : runways.processes) {
    file.guides.push_back(
        {.rule = guide_file::Forget{fmt::format("{0}.since >= longest[{0}.last]", name),
                                    fmt::format("{}.last = {}", name, traffic.separation.size()),
                                    {name + ".since"}}});
  }
  return file;
}

}  // namespace optempo::landing

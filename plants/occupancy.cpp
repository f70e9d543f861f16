#include "plants/occupancy.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plants/schedule.hpp"

namespace optempo {

void check_exclusive(std::vector<Occupancy> uses, const std::string& resource) {
  std::ranges::sort(uses);
  for (std::size_t i = 1; i < uses.size(); ++i) {
    if (uses[i].start >= uses[i - 1].end) continue;
    throw InvalidSchedule{fmt::format("{} is needed at {}, but is busy from {} to {}", resource,
                                      uses[i].start.text(), uses[i - 1].start.text(),
                                      uses[i - 1].end.text())};
  }
}

}  // namespace optempo

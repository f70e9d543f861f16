#include "plants/landing/instance.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plants/number_reader.hpp"

namespace optempo::landing {
namespace {

void read_plane_record(NumberReader& reader, Instance& instance) {
  const std::size_t index = instance.planes.size();
  const auto take = [&] {
    if (const std::optional<Decimal> value = reader.next()) return *value;
    throw reader.error(
        fmt::format("the file is cut off: it ends before plane {} of {} has its 6 "
                    "numbers and {} separations",
                    index + 1, instance.groups, instance.groups));
  };
  take();  // The time of appearance matters only to the dynamic problem.
  const std::size_t start = reader.position();
  const Plane plane{"", take(), take(), take(), take(), take(), index};
  if (const std::optional<std::string> fault = fault_of(plane)) {
    throw reader.error_at(start, fmt::format("plane {}: {}", index + 1, *fault));
  }
  instance.planes.push_back(plane);
  for (std::size_t follower = 0; follower < instance.groups; ++follower) {
    const Decimal separation = take();
    if (separation < Decimal{} && follower != index) {
      throw reader.error(fmt::format("plane {}: a separation cannot be negative", index + 1));
    }
    instance.separations.push_back(separation);
  }
}

}  // namespace

std::optional<std::string> fault_of(const Plane& plane) {
  if (std::min({plane.earliest, plane.target, plane.latest}) < Decimal{}) {
    return "a time cannot be negative";
  }
  if (std::min(plane.early_rate, plane.late_rate) < Decimal{}) return "a rate cannot be negative";
  if (plane.latest < plane.earliest) {
    return fmt::format("its latest time, {}, is before its earliest, {}", plane.latest.text(),
                       plane.earliest.text());
  }
  return {};
}

Instance parse_or_library(std::string text, const std::string& file) {
  NumberReader reader(std::move(text), file);
  Instance instance;
  const std::size_t count = instance.groups = reader.count("the number of planes", 1, kMaxPlanes);
  if (!reader.next()) throw reader.error("the file is cut off: it ends before the freeze time");
  instance.separations.reserve(std::min(count * count, reader.bytes_left() / 2));
  while (instance.planes.size() < count) read_plane_record(reader, instance);
  if (reader.next()) {
    throw reader.error(
        fmt::format("there are more numbers than the {} planes of the first line need", count));
  }
  return instance;
}

std::string write_or_library(const Instance& instance) {
  const std::size_t count = instance.planes.size();
  std::string text = fmt::format("{} 0\n", count);
  for (std::size_t leader = 0; leader < count; ++leader) {
    const Plane& plane = instance.planes[leader];
    text += fmt::format("0 {} {} {} {} {}\n", plane.earliest.text(), plane.target.text(),
                        plane.latest.text(), plane.early_rate.text(), plane.late_rate.text());
    for (std::size_t follower = 0; follower < count; ++follower) {
      text += follower == leader ? "99999" : instance.separation(leader, follower).text();
      text += follower + 1 < count ? ' ' : '\n';
    }
  }
  return text;
}

}  // namespace optempo::landing

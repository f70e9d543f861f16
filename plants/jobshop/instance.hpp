#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "plants/decimal.hpp"
#include "plants/schedule.hpp"

namespace optempo::jobshop {

inline constexpr std::size_t kMaxJobs = 10'000;
inline constexpr std::size_t kMaxMachines = 10'000;

struct Operation {
  std::size_t machine = 0;
  Decimal duration;
};

struct Job {
  /// May be empty.
  std::string name;
  /// In the order in which they must run. Never empty.
  std::vector<Operation> operations;
};

/// Run every operation, one at a time on each machine, and end as early as possible.
struct Instance {
  /// The number or the name by which the input knows each machine.
  std::vector<ScheduleEntry::Value> machines;
  std::vector<Job> jobs;
};

/// Reads JSPLIB's format. Throws InputError.
Instance parse_jsplib(std::string text, const std::string& file);
std::string write_jsplib(const Instance& instance);

}  // namespace optempo::jobshop

#include "plants/jobshop/instance.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plants/number_reader.hpp"

namespace optempo::jobshop {
namespace {

struct Numeral {
  Decimal value;
  std::size_t position = 0;
};
using Row = std::vector<Numeral>;

std::vector<Row> read_rows(NumberReader& reader) {
  std::vector<Row> rows;
  bool new_line = true;
  while (const std::optional<Decimal> value = reader.next()) {
    if (new_line) rows.emplace_back();
    rows.back().push_back({*value, reader.position()});
    new_line = reader.at_line_end();
  }
  return rows;
}

/// Lines that an editor wrapped or joined are still clear if every job has the usual length.
void rejoin_wrapped(std::vector<Row>& rows, std::size_t jobs, std::size_t usual_length) {
  if (rows.size() == jobs) return;
  Row all;
  for (const Row& row : rows) all.insert(all.end(), row.begin(), row.end());
  if (all.size() != jobs * usual_length) return;
  rows.assign(jobs, {});
  for (std::size_t i = 0; i < all.size(); ++i) rows[i / usual_length].push_back(all[i]);
}

void check_complete(const NumberReader& reader, const std::vector<Row>& rows, std::size_t jobs,
                    std::size_t usual_length) {
  if (rows.size() < jobs) {
    throw reader.error(
        fmt::format("the file is cut off: it ends after {} of its {} jobs", rows.size(), jobs));
  }
  if (rows.size() > jobs) {
    throw reader.error_at(rows[jobs][0].position,
                          fmt::format("there are more lines than the {} jobs of the first line; "
                                      "each job is one line of machines and durations in turn",
                                      jobs));
  }
  const bool others_usual = std::all_of(rows.begin(), rows.end() - 1,
                                        [&](const Row& row) { return row.size() == usual_length; });
  if (others_usual && rows.back().size() < usual_length && !reader.ends_with_newline()) {
    throw reader.error(
        "the file looks cut off in its last job; if that job is complete, end its line");
  }
}

/// JSPLIB counts machines from 0; a file that never uses 0 counts them from 1.
std::int64_t first_machine_number(const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); i += 2) {
      if (row[i].value == Decimal{}) return 0;
    }
  }
  return 1;
}

Job job_from_row(const NumberReader& reader, const Row& row, std::int64_t first,
                 std::int64_t last) {
  if (row.size() % 2 != 0) {
    throw reader.error_at(row.back().position, "this machine has no duration after it");
  }
  Job job;
  for (std::size_t i = 0; i < row.size(); i += 2) {
    const Decimal machine = row[i].value;
    if (!machine.is_whole() || machine < Decimal{first} || machine > Decimal{last}) {
      throw reader.error_at(row[i].position,
                            fmt::format("there is no machine {}; they are numbered from {} to {}",
                                        machine.text(), first, last));
    }
    if (row[i + 1].value < Decimal{}) {
      throw reader.error_at(row[i + 1].position, "a duration cannot be negative");
    }
    job.operations.push_back(
        {static_cast<std::size_t>(machine.exact().numerator() - first), row[i + 1].value});
  }
  return job;
}

}  // namespace

Instance parse_jsplib(std::string text, const std::string& file) {
  NumberReader reader(std::move(text), file);
  const std::size_t jobs = reader.count("the number of jobs", 1, kMaxJobs);
  const std::int64_t machines = reader.count("the number of machines", 1, kMaxMachines);
  std::vector<Row> rows = read_rows(reader);
  rejoin_wrapped(rows, jobs, 2 * machines);
  check_complete(reader, rows, jobs, 2 * machines);

  Instance instance;
  const std::int64_t first = first_machine_number(rows);
  for (std::int64_t machine = 0; machine < machines; ++machine) {
    instance.machines.emplace_back(Fraction{first + machine});
  }
  for (const Row& row : rows) {
    instance.jobs.push_back(job_from_row(reader, row, first, first + machines - 1));
  }
  return instance;
}

std::string write_jsplib(const Instance& instance) {
  std::string text = fmt::format("{} {}\n", instance.jobs.size(), instance.machines.size());
  for (const Job& job : instance.jobs) {
    for (const Operation& operation : job.operations) {
      text += fmt::format("{} {} ", operation.machine, operation.duration.text());
    }
    text.back() = '\n';
  }
  return text;
}

}  // namespace optempo::jobshop

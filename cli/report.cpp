#include "cli/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "plants/schedule.hpp"

namespace optempo::cli {
namespace {

std::size_t character_count(const std::string& text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

/// Numbers go to the right of their columns, and all else to the left.
std::string aligned(const Schedule& entries) {
  std::vector<std::string> lines(entries.size() + 1);
  for (const auto& [key, first] : entries[0].fields) {
    std::vector<std::string> cells{key};
    for (const ScheduleEntry& entry : entries) {
      std::string& cell = cells.emplace_back(value_text(entry.value(key)));
      std::ranges::replace_if(
          cell, [](unsigned char byte) { return byte < ' '; }, ' ');
    }
    const std::size_t width = character_count(std::ranges::max(cells, {}, character_count));
    for (std::size_t row = 0; row < cells.size(); ++row) {
      const std::string padding(width - character_count(cells[row]), ' ');
      lines[row] += std::holds_alternative<Fraction>(first) ? padding + cells[row] + "  "
                                                            : cells[row] + padding + "  ";
    }
  }
  std::string table;
  for (const std::string& line : lines) {
    table += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return table + "\n";
}

std::string move_text(const Plan::Move& move) {
  std::string text = fmt::format("{}: {} -> {}", move.process, move.from, move.to);
  for (const auto& [name, value] : move.select) text += fmt::format(" ({} = {})", name, value);
  return text;
}

Schedule step_entries(const Plan& plan) {
  const bool synchronises =
      std::ranges::any_of(plan.steps, [](const Plan::Step& step) { return !step.channel.empty(); });
  Schedule entries;
  for (const Plan::Step& step : plan.steps) {
    std::vector<std::string> moves;
    for (const Plan::Move& move : step.moves) moves.push_back(move_text(move));
    ScheduleEntry entry{{{"time", step.time}, {"cost", step.cost}}};
    if (synchronises) entry.fields.emplace_back("channel", step.channel);
    entry.fields.emplace_back("moves", std::move(moves));
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::string status_line(const Plan& plan) {
  const std::string reason = plan.stopped_by.empty() ? "" : "; stopped by: " + plan.stopped_by;
  switch (plan.status) {
    case Status::kOptimal:
      return "optimal: " + totals_text(plan);
    case Status::kFeasible:
      return fmt::format("feasible: {}\nNot proved best: the bound is {} and the gap {}{}.",
                         totals_text(plan), plan.bound->text(), gap_text(*plan.cost, *plan.bound),
                         reason);
    case Status::kInfeasible:
      return "infeasible: no plan reaches the goal";
    default:
      return fmt::format("unknown: no plan was found, and none was ruled out{}", reason);
  }
}

}  // namespace

std::string plan_table(const Plan& plan) {
  const Schedule entries =
      plan.schedule.items().empty() ? step_entries(plan) : schedule_from_json(plan.schedule);
  return entries.empty() ? "" : aligned(entries);
}

std::string totals_text(const Plan& plan) {
  if (plan.objective == Objective::kTime) return "time " + plan.cost->text();
  return fmt::format("cost {}, duration {}", plan.cost->text(), plan.duration->text());
}

std::string verdict_text(const Plan& plan) {
  std::string text = status_line(plan) + "\n";
  if (plan.cost && plan.steps.empty()) text += "The goal is reached without any step.\n";
  if (plan.cost && !plan.attained) {
    text += fmt::format(
        "Strict guards keep {} from being attained; the steps shown come close to it.\n",
        plan.cost->text());
  }
  if (!plan.assumes.empty()) {
    const bool proved = plan.status == Status::kOptimal || plan.status == Status::kInfeasible;
    text += fmt::format("The {} assumes that these guides are sound: {}.\n",
                        proved ? "proof" : "bound", fmt::join(plan.assumes, "; "));
  }
  return text;
}

std::string gap_text(Fraction cost, Fraction bound) {
  if (cost <= bound) return "0%";
  const double share = (cost - bound).approximate() / cost.approximate();
  return fmt::format("{:g}%", std::ceil(share * 1e4 - 1e-9) / 100);
}

}  // namespace optempo::cli

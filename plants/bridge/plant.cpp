#include "plants/bridge/plant.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plants/bridge/party.hpp"

namespace optempo::bridge {
namespace {

/// Follows a schedule by the puzzle's rules.
class Referee {
 public:
  explicit Referee(const Instance& instance) : instance_(instance), safe_(instance.people.size()) {}

  void cross(const ScheduleEntry& entry) {
    const Fraction start = entry.number("start");
    const std::vector<std::string>& names = entry.names("people");
    const auto fault = [&](std::string_view what) {
      return InvalidSchedule{fmt::format("the crossing at {} {}", start.text(), what)};
    };
    if (start < totals_.duration) throw fault("starts before the torch is there");
    if (names.empty() || names.size() > 2) throw fault("needs one or two people");
    if (entry.text("direction") != (torch_safe_ ? "back" : "over")) {
      throw fault("starts on the side without the torch");
    }
    wait_until(start);
    std::vector<std::size_t> walkers;
    Decimal pace;
    for (const std::string& name : names) {
      const auto person = std::ranges::find(instance_.people, name, &Person::name);
      const auto index = static_cast<std::size_t>(person - instance_.people.begin());
      if (index == safe_.size() || safe_[index] != torch_safe_ ||
          std::ranges::count(names, name) > 1) {
        throw fault(fmt::format("needs '{}', who is not there", name));
      }
      pace = std::max(pace, person->minutes);
      walkers.push_back(index);
    }
    // Nobody pays while on the bridge.
    for (const std::size_t walker : walkers) safe_[walker] = true;
    wait_until(start + pace.exact());
    torch_safe_ = !torch_safe_;
    for (const std::size_t walker : walkers) safe_[walker] = torch_safe_;
  }

  ScheduleTotals finish() const {
    for (std::size_t i = 0; i < safe_.size(); ++i) {
      if (!safe_[i]) throw InvalidSchedule{"'" + instance_.people[i].name + "' is left behind"};
    }
    if (instance_.deadline && totals_.duration > instance_.deadline->exact()) {
      throw InvalidSchedule{"the last crossing ends after the deadline"};
    }
    return totals_;
  }

 private:
  void wait_until(Fraction time) {
    for (std::size_t i = 0; i < safe_.size(); ++i) {
      if (safe_[i]) continue;
      totals_.cost = totals_.cost + instance_.people[i].rate.exact() * (time - totals_.duration);
    }
    totals_.duration = time;
  }

  const Instance& instance_;
  std::vector<bool> safe_;
  bool torch_safe_ = false;
  ScheduleTotals totals_;
};

class BridgePlant : public Plant {
 public:
  explicit BridgePlant(Instance instance)
      : instance_(std::move(instance)), party_(party_of(instance_)) {}

  Problem problem() const override {
    Problem built = build_problem(party_);
    built.objective = instance_.objective;
    return built;
  }

  GuideFile guides(Objective objective) const override { return build_guides(party_, objective); }

  Schedule schedule(const Run& run) const override {
    const auto torch = id_at<ProcessId>(instance_.people.size());
    const Move arrival{torch, static_cast<EdgeId>(TorchEdge::kArrives)};
    Schedule entries;
    Fraction start;
    for (const Run::Step& step : run.steps) {
      const Fraction time = step.time / Fraction{party_.time_scale};
      if (step.moves[0] == arrival) {
        std::vector<std::string> names;
        for (auto move = step.moves.begin() + 1; move != step.moves.end(); ++move) {
          names.push_back(instance_.people[index_of(move->process)].name);
        }
        entries.push_back({{{"people", std::move(names)},
                            {"direction", entries.size() % 2 == 0 ? "over" : "back"},
                            {"start", start},
                            {"end", time}}});
      }
      start = time;
    }
    return entries;
  }

  ScheduleTotals check(const Schedule& schedule) const override {
    Referee referee(instance_);
    for (const ScheduleEntry& entry : schedule) referee.cross(entry);
    return referee.finish();
  }

 private:
  Instance instance_;
  Party party_;
};

}  // namespace

std::unique_ptr<Plant> make_plant(Instance instance) {
  return std::make_unique<BridgePlant>(std::move(instance));
}

}  // namespace optempo::bridge

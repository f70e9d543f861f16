#include "plants/broadcast/plant.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "plants/broadcast/tariff.hpp"
#include "plants/occupancy.hpp"

namespace optempo::broadcast {
namespace {

struct Transfer {
  std::size_t sender = 0;
  std::size_t receiver = 0;
  std::size_t channel = 0;
  Occupancy time;
};

template <class Named>
std::size_t named_in(const ScheduleEntry& entry, std::string_view key,
                     const std::vector<Named>& items) {
  const auto found = std::ranges::find(items, entry.text(key), &Named::name);
  if (found != items.end()) return found - items.begin();
  throw InvalidSchedule{fmt::format("\"{}\" names the unknown '{}'", key, entry.text(key))};
}

std::vector<Transfer> transfers_of(const Instance& instance, const Schedule& schedule) {
  std::vector<Transfer> transfers;
  for (const ScheduleEntry& entry : schedule) {
    const std::size_t channel = named_in(entry, "channel", instance.channels);
    const Fraction start = entry.number("start");
    transfers.push_back({named_in(entry, "from", instance.routers),
                         named_in(entry, "to", instance.routers),
                         channel,
                         {start, start + instance.channels[channel].duration.exact()}});
  }
  std::ranges::stable_sort(transfers, {}, &Transfer::time);
  return transfers;
}

/// The message must spread from the source and reach each router once.
void check_spreading(const Instance& instance, const std::vector<Transfer>& transfers) {
  std::vector<std::optional<Fraction>> informed(instance.routers.size());
  informed[instance.source] = Fraction{};
  const auto fault = [&](std::size_t router, std::string_view what) {
    return InvalidSchedule{fmt::format("router '{}' {}", instance.routers[router].name, what)};
  };
  for (const Transfer& transfer : transfers) {
    const std::optional<Fraction> since = informed[transfer.sender];
    if (!since || *since > transfer.time.start) {
      throw fault(transfer.sender, "sends before it has the message");
    }
    if (!instance.routers[transfer.sender].rates[transfer.channel]) {
      throw fault(transfer.sender, "sends on a channel for which it has no rate");
    }
    if (informed[transfer.receiver]) throw fault(transfer.receiver, "gets the message twice");
    informed[transfer.receiver] = transfer.time.end;
  }
  for (std::size_t router = 0; router < informed.size(); ++router) {
    if (!informed[router]) throw fault(router, "never gets the message");
  }
}

void check_one_at_a_time(const Instance& instance, const std::vector<Transfer>& transfers) {
  std::map<std::string, std::vector<Occupancy>> uses;
  for (const Transfer& transfer : transfers) {
    uses["channel '" + instance.channels[transfer.channel].name + "'"].push_back(transfer.time);
    for (const std::size_t router : {transfer.sender, transfer.receiver}) {
      uses["router '" + instance.routers[router].name + "'"].push_back(transfer.time);
    }
  }
  for (const auto& [resource, times] : uses) check_exclusive(times, resource);
}

class BroadcastPlant : public Plant {
 public:
  explicit BroadcastPlant(Instance instance)
      : instance_(std::move(instance)), tariff_(tariff_of(instance_)) {}

  Problem problem() const override {
    Problem built = build_problem(tariff_);
    built.objective = instance_.objective;
    return built;
  }

  GuideFile guides(Objective objective) const override { return build_guides(tariff_, objective); }

  Schedule schedule(const Run& run) const override {
    const std::size_t routers = instance_.routers.size();
    Schedule entries;
    for (std::size_t i = 0; i < run.steps.size(); ++i) {
      const std::vector<Move>& moves = run.steps[i].moves;
      if (index_of(moves[0].process) >= routers) continue;
      // A router sends, so the step before was its channel's call to the receiver.
      const Move called = run.steps[i - 1].moves[1];
      const Medium& channel = instance_.channels[index_of(moves[1].process) - routers];
      const Fraction start = run.steps[i].time / Fraction{tariff_.time_scale};
      entries.push_back({{{"from", instance_.routers[index_of(moves[0].process)].name},
                          {"to", instance_.routers[index_of(called.process)].name},
                          {"channel", channel.name},
                          {"start", start},
                          {"end", start + channel.duration.exact()}}});
    }
    return entries;
  }

  ScheduleTotals check(const Schedule& schedule) const override {
    const std::vector<Transfer> transfers = transfers_of(instance_, schedule);
    check_spreading(instance_, transfers);
    check_one_at_a_time(instance_, transfers);
    ScheduleTotals totals;
    for (const Transfer& transfer : transfers) {
      const Decimal rate = *instance_.routers[transfer.sender].rates[transfer.channel];
      totals.cost = totals.cost + rate.exact() * (transfer.time.end - transfer.time.start);
      totals.duration = std::max(totals.duration, transfer.time.end);
    }
    if (instance_.deadline && totals.duration > instance_.deadline->exact()) {
      throw InvalidSchedule{"the last transfer ends after the deadline"};
    }
    totals.cost = totals.cost + instance_.base_rate.exact() * totals.duration;
    return totals;
  }

 private:
  Instance instance_;
  Tariff tariff_;
};

}  // namespace

std::unique_ptr<Plant> make_plant(Instance instance) {
  return std::make_unique<BroadcastPlant>(std::move(instance));
}

}  // namespace optempo::broadcast

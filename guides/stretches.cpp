#include "guides/stretches.hpp"

#include <algorithm>

namespace optempo {
namespace {

constexpr std::size_t kShortestStretch = 10;
constexpr std::size_t kLongestStretch = 72;

/// For each task of a sequence, how far it strays from its target if they start in that order, each
/// as close to it as the ones before allow. With `sign` -1, time runs backwards.
std::vector<std::int64_t> backlog(const std::vector<const Tasks::Task*>& order,
                                  const Tasks::Machine& machine, std::int64_t sign) {
  const std::size_t units = machine.units.size();
  std::vector<std::int64_t> strays(order.size());
  for (std::size_t at = units; at < order.size(); ++at) {
    const Tasks::Task& before = *order[at - units];
    const Tasks::Task& task = *order[at];
    const std::int64_t gap = sign > 0 ? machine.separation(before.kind, task.kind)
                                      : machine.separation(task.kind, before.kind);
    strays[at] =
        std::max<std::int64_t>(0, strays[at - units] + gap - sign * (task.target - before.target));
  }
  return strays;
}

}  // namespace

Stretches::Stretches(std::shared_ptr<const Tasks> tasks, std::size_t machine, bool swaps)
    : tasks_(std::move(tasks)),
      machine_(machine),
      swaps_(swaps),
      by_task_(tasks_->list.size()),
      prizes_(tasks_->list.size()) {}

// What the stretch and the rest cost each other goes uncounted, so it should end in a lull. A good
// plan spreads a backlog to both sides, and so strays less than half as far as a one-sided one.
std::size_t Stretches::choose_end(std::size_t begin) const {
  const std::size_t components = tasks_->first_of_component.size() - 1;
  std::vector<const Tasks::Task*> order;
  std::size_t number = tasks_->first_of_component[begin];
  for (; number < tasks_->list.size() && order.size() < 2 * kLongestStretch; ++number) {
    if (tasks_->list[number].machine == machine_) order.push_back(&tasks_->list[number]);
  }
  const Tasks::Machine& machine = tasks_->machines[machine_];
  const std::vector<std::int64_t> late = backlog(order, machine, 1);
  const std::vector<std::int64_t> early = backlog({order.rbegin(), order.rend()}, machine, -1);

  std::size_t best = components;
  std::int64_t least_overlap = INT64_MAX;
  for (std::size_t at = kShortestStretch; at < std::min(order.size(), kLongestStretch); ++at) {
    const Tasks::Task& before = *order[at - std::min(at, machine.units.size())];
    const std::int64_t overlap = (late[at - 1] + early[order.size() - 1 - at]) / 2 +
                                 machine.separation(before.kind, order[at]->kind) -
                                 (order[at]->target - before.target);
    if (overlap >= least_overlap) continue;
    least_overlap = overlap;
    best = order[at]->components_through - 1;
    if (overlap <= 0) return best;
  }
  return order.size() <= kLongestStretch ? components : best;
}

void Stretches::study(const HardSubNetwork& hard) {
  const std::size_t end = choose_end(hard.removed);
  const std::size_t first = tasks_->first_of_component[hard.removed];
  const std::size_t past = tasks_->first_of_component[end];
  std::vector<std::size_t> members;
  for (std::size_t number = first; number < past; ++number) {
    if (tasks_->list[number].machine == machine_) members.push_back(number);
  }
  const Cost cost = hard.cost - hard.suffix_floors[end];
  if (members.size() < 2 || cost <= Cost{}) return;
  auto relaxed = RelaxedSequence::make(*tasks_, std::move(members), cost, swaps_);
  if (!relaxed) return;
  relaxed->optimise(cost, prizes_);

  const auto stretch = std::make_shared<const Stretch>(Stretch{std::move(relaxed), end});
  for (std::size_t number = first; number < past; ++number) {
    // Deep inside this stretch, one that was made for the tasks from there on may know more.
    const std::shared_ptr<const Stretch>& known = by_task_[number];
    if (!known || known->end <= end || number < first + kShortestStretch / 2) {
      by_task_[number] = stretch;
    }
  }
  empty_ = false;
}

}  // namespace optempo

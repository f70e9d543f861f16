#include "guides/suffix.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace optempo {
namespace {

bool has_rate(const Location& location) {
  return location.rate && !(location.rate.is_constant() && location.rate.value() == 0);
}

// Any completion, with the other components taken out, is a plan of the suffix's own network,
// and none of that plan's cost has been paid yet.
class SuffixBound : public CostBound {
 public:
  SuffixBound(const std::vector<Component>& components, const Workshop& workshop)
      : finder_(components, workshop.compiled), floors_(workshop.suffix_floors) {}

  Estimate estimate(const Candidate& state) override {
    return {state.paid + floors_[finder_.find(state.words)]};
  }

 private:
  SuffixFinder finder_;
  const std::vector<Cost>& floors_;
};

}  // namespace

std::vector<Component> resolve_components(const guide_file::SubNetworks& guide,
                                          GuideContext& context) {
  const Network& network = context.network();
  std::vector<Component> components;
  IdVector<ProcessId, bool> is_component(network.processes.size());
  for (const guide_file::SubNetworks::Component& given : guide.components) {
    const ProcessId id = context.process(given.process);
    const Process& process = network.processes[id];
    components.push_back({id, context.location(id, given.removed)});
    if (is_component[id]) context.fail(fmt::format("{} is listed twice", process.name));
    is_component[id] = true;
    if (components.back().removed == process.initial ||
        std::ranges::count(process.edges, process.initial, &Edge::target) > 0) {
      context.fail(
          fmt::format("{} must leave its initial location for good, and start in another "
                      "one when it is removed",
                      process.name));
    }
  }
  bool waiting_costs =
      network.base_rate != 0 || context.compiled().problem.objective == Objective::kTime;
  for (const ProcessId id : network.processes.ids()) {
    const Process& process = network.processes[id];
    waiting_costs |= is_component[id] ? has_rate(process.locations[process.initial])
                                      : std::ranges::any_of(process.locations, has_rate);
  }
  for (const Component& component : components) {
    waiting_costs |= has_rate(network.processes[component.process].locations[component.removed]);
  }
  if (waiting_costs) {
    context.fail(
        "only components that are under way may have a rate, or the cost of waiting "
        "would be counted twice");
  }
  return components;
}

SuffixFinder::SuffixFinder(const std::vector<Component>& components,
                           const CompiledNetwork& compiled)
    : moved_(components.size()) {
  for (const Component& component : components) {
    const Process& process = compiled.network.processes[component.process];
    std::vector<bool> has_moved(process.locations.size(), true);
    has_moved[index_of(process.initial)] = false;
    has_moved_.add(compiled.layout.of(component.process), has_moved);
  }
}

std::size_t SuffixFinder::find(const Word* state) {
  has_moved_.read(state, moved_);
  const std::span<const Word> words = moved_.words();
  for (std::size_t word = words.size(); word-- > 0;) {
    if (words[word] != 0) return word * kWordBits + std::bit_width(words[word]);
  }
  return 0;
}

GuideMaker suffix_bound(std::vector<Component> components) {
  return [components = std::move(components)](const Workshop& workshop, GuideKit& kit) {
    kit.bounds.push_back(std::make_unique<SuffixBound>(components, workshop));
  };
}

}  // namespace optempo

#include "plants/jobshop/generate.hpp"

#include <algorithm>
#include <numeric>

#include "plants/random.hpp"

namespace optempo::jobshop {

Instance generate(std::uint64_t seed, const Recipe& recipe) {
  PortableRandom random(seed);
  Instance instance;
  for (std::size_t machine = 0; machine < recipe.machines; ++machine) {
    instance.machines.emplace_back(Fraction{static_cast<std::int64_t>(machine)});
  }
  while (instance.jobs.size() < recipe.jobs) {
    std::vector<std::size_t> route(recipe.machines);
    std::iota(route.begin(), route.end(), 0);
    random.shuffle(route);
    if (recipe.irregular) {
      route.resize(1 + random.below(recipe.machines + 1));
      for (std::size_t& machine : route) machine = random.below(recipe.machines);
    }
    if (recipe.flow) std::ranges::sort(route);
    Job& job = instance.jobs.emplace_back();
    for (const std::size_t machine : route) {
      job.operations.push_back({machine, Decimal{random.between(1, recipe.max_duration)}});
    }
  }
  return instance;
}

}  // namespace optempo::jobshop

#pragma once

#include <memory>
#include <vector>

#include "guides/context.hpp"
#include "guides/guide_file.hpp"
#include "guides/location_tests.hpp"

namespace optempo {

/// Checks what can be checked of the guide's promise.
std::vector<Component> resolve_components(const guide_file::SubNetworks& guide,
                                          GuideContext& context);

/// Finds the longest suffix of the components that has not moved. Each thread needs its own.
class SuffixFinder {
 public:
  SuffixFinder(const std::vector<Component>& components, const CompiledNetwork& compiled);

  /// The number of components before that suffix.
  std::size_t find(const Word* state);

 private:
  LocationTests has_moved_;
  BitSet moved_;
};

/// Paid cost plus the optimum of the suffix that has not moved.
GuideMaker suffix_bound(std::vector<Component> components);

}  // namespace optempo

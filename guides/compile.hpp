#pragma once

#include "guides/guide_file.hpp"
#include "search/optimize/guidance.hpp"

namespace optempo {

/// Which guides to use besides those of a file.
struct BuiltInGuides {
  /// Those that follow from the network itself.
  bool automatic = true;
  /// The model's own `remaining` and `heur`.
  bool cora = true;
};

/// `compiled` must be of `network`. Throws InputError for a bad guide.
Guidance compile_guides(Network& network, CompiledNetwork& compiled, const GuideFile& file,
                        BuiltInGuides built_in = {});

/// The guide's own name, or else "guide 3 (bound)".
std::string guide_name(const GuideFile& file, std::size_t position);

}  // namespace optempo

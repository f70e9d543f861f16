#pragma once

#include "guides/guide_file.hpp"
#include "search/optimize/solve.hpp"

namespace optempo {

/// Solves with the file's guides, the model's `remaining` and `heur`, and the automatic guides.
/// The network gains the sources of the guides' expressions. Throws InputError for a bad guide.
Outcome solve_guided(Problem& problem, const GuideFile& guides, const SolveOptions& options = {});

/// A guide that would have cut a known plan.
struct AuditFinding {
  std::string guide;
  /// Counted from 1; 0 is the initial state.
  std::size_t step = 0;
  /// In plain words.
  std::string reason;
  /// The guide is a restriction, or it keeps another plan that costs no more.
  bool is_allowed = false;
};

/// Walks a valid run and names the first guide that would have cut it, if any; a cut that is
/// allowed is named only if there is no other. The options limit the searches that judge what a
/// walk cannot.
std::optional<AuditFinding> audit(Problem& problem, const GuideFile& guides, const Run& run,
                                  const SolveOptions& options = {});

}  // namespace optempo

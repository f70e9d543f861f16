#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "search/optimize/solve.hpp"
#include "tests/support/random_network.hpp"

// Holds any solver's outcome against the oracle:
//
//     for (const std::uint64_t seed : test_seeds(1000)) {
//       RandomProblem random = random_problem(seed, random_shape(seed));
//       const std::optional<Reference> reference = find_reference(random);
//       if (!reference) continue;
//       ASSERT_TRUE(agrees(random, *reference, solve(random.problem)));
//     }
namespace optempo {

/// The seeds from 0 to `count`, or a tenth of them under sanitizers. The environment's OPTEMPO_SEED
/// runs that seed alone, and OPTEMPO_SEEDS sets the count.
std::vector<std::uint64_t> test_seeds(std::uint64_t count);

struct Reference {
  /// The objective of the oracle's best run, if it found one.
  std::optional<Fraction> best;
  /// With strict guards the oracle sees only a grid of times, and the infimum may lie lower.
  bool exact = true;
};

/// For the problem's present objective. Nothing if the oracle would take too long.
std::optional<Reference> find_reference(const RandomProblem& random);

/// Whether the outcome is a proof, is what the oracle found, and has a run that bears it out.
testing::AssertionResult agrees(const RandomProblem& random, const Reference& reference,
                                const Outcome& outcome);

}  // namespace optempo

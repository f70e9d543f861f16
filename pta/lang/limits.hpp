#pragma once

#include <cstddef>
#include <cstdint>

// Far above real use. They keep bad input from exhausting the stack, the memory or the patience.
namespace optempo::lang {

inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20U;
/// Brackets, blocks and prefix operators inside one another.
inline constexpr int kMaxNesting = 256;
/// The height of a syntax tree, which a chain such as `a + b + c` adds to without any brackets.
inline constexpr int kMaxTreeHeight = 1000;
/// The same, counted through the bodies of called functions.
inline constexpr int kMaxCallHeight = 2000;
/// Arrays and structs inside one another.
inline constexpr int kMaxTypeNesting = 32;
inline constexpr std::size_t kMaxCells = 4'000'000;
inline constexpr std::size_t kMaxProcesses = 10'000;
inline constexpr std::size_t kMaxLocations = 1'000'000;
inline constexpr std::size_t kMaxEdges = 1'000'000;
/// Copies of a quantifier's body, multiplied over the quantifiers around it.
inline constexpr std::size_t kMaxQuantifierCopies = 1'000'000;
/// Operators and operands once templates, `select` and quantifiers are expanded.
inline constexpr std::size_t kMaxExpandedNodes = 10'000'000;

}  // namespace optempo::lang

#pragma once

#include <cstdint>

namespace optempo {

/// How tightly the words `not`, `and`, `or` and `imply` bind.
enum class Precedence : std::uint8_t {
  kUnknown,  ///< nothing tells the version, so an expression with two readings is an error
  kOld,      ///< more loosely than every symbol, as up to UPPAAL 4.0
  kCurrent,  ///< like `!`, `&&` and `||`
};

}  // namespace optempo

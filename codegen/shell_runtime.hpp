#pragma once

#include <string_view>

namespace optempo {

/// The part that all generated scripts share. It calls `plan` and `safe_state`, which the script
/// defines before it, and gives them `at MILLISECONDS`, `run COMMAND [ARGUMENT]...` and `rescue`,
/// which is like `run` but goes on after a failure.
std::string_view shell_runtime();

}  // namespace optempo

#pragma once

#include <string_view>

namespace optempo {

/// Whether some version of UPPAAL refuses `word` as a name, or gives it a meaning of its own.
bool is_reserved_word(std::string_view word);

namespace lang {

/// Whether `word` starts a type wherever it stands.
bool is_type_word(std::string_view word);

/// Whether `word` cannot name a variable. The other reserved words can, since files from before
/// they were reserved use them.
bool is_keyword(std::string_view word);

/// Without the blanks at both ends.
std::string_view trimmed(std::string_view text);

}  // namespace lang
}  // namespace optempo

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace optempo {

/// The file's bytes without a UTF-8 byte-order mark. Throws InputError if it cannot be read.
std::string read_file(const std::filesystem::path& path);

/// Replaces the file in one step, so that a failed write leaves the old one whole.
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace optempo

#include "pta/model/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

#include "pta/model/error.hpp"

namespace optempo {
namespace {

InputError file_error(const std::filesystem::path& path, std::string_view action, int code) {
  return InputError{fmt::format("{}: cannot {}: {}", path.string(), action,
                                std::generic_category().message(code))};
}

bool write_through(const std::filesystem::path& path, std::string_view text) {
  std::ofstream out(path, std::ios::binary);
  out << text;
  out.close();
  return out.good();
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  std::ifstream in(path, std::ios::binary);
  if (!in) throw file_error(path, "read", errno);
  if (std::filesystem::is_directory(path)) throw file_error(path, "read", EISDIR);
  std::ostringstream buffer;
  buffer << in.rdbuf();
  std::string text = std::move(buffer).str();
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    // A device or a pipe must be written to, not replaced.
    if (!write_through(path, text)) throw file_error(path, "write", errno);
    return;
  }
  const fs::path target = fs::exists(old) ? fs::canonical(path) : path;
  const fs::path draft = fmt::format("{}.{}.part", target.string(), getpid());
  const bool written = write_through(draft, text);
  if (written && fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
  if (!written || std::rename(draft.c_str(), target.c_str()) != 0) {
    const int code = errno;
    fs::remove(draft, ignored);
    throw file_error(path, "write", code);
  }
}

}  // namespace optempo

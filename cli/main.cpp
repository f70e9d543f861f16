#include <cstdio>
#include <exception>
#include <new>

#include "cli/options.hpp"

namespace {

int fail(const char* kind, const char* message, optempo::cli::Exit status) {
  std::fprintf(stderr, "optempo: %s: %s\n", kind, message);
  return static_cast<int>(status);
}

}  // namespace

int main(int argc, char** argv) {
  using optempo::cli::Exit;
  try {
    return static_cast<int>(optempo::cli::run_command_line(argc, argv));
  } catch (const optempo::InputError& error) {
    return fail("error", error.what(), Exit::kBadInput);
  } catch (const std::bad_alloc&) {
    return fail("error", "out of memory; try a lower --memory-limit", Exit::kNoAnswer);
  } catch (const std::exception& error) {
    return fail("internal error", error.what(), Exit::kNoAnswer);
  }
}

#include "cli/progress_line.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "cli/report.hpp"

namespace optempo::cli {
namespace {

constexpr const char* kWipeLine = "\r\x1B[K";

/// A line that wraps cannot be overwritten.
std::size_t terminal_room() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col - 1 : 79;
}

}  // namespace

ProgressLine::~ProgressLine() {
  if (shown_) std::fputs(kWipeLine, stderr);
}

bool ProgressLine::possible() {
  const char* const terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void ProgressLine::show(const Progress& progress) {
  if (progress.stats.seconds <= 0 || progress.bound.is_infinite()) return;
  const Fraction bound{progress.bound.amount(), scale_};
  std::string best = "none";
  std::string gap = "-";
  if (progress.best) {
    const Fraction cost{progress.best->amount(), scale_};
    best = cost.text();
    gap = gap_text(cost, bound);
  }
  const std::string line = fmt::format(
      "{:.1f} s  best {}  bound {}  gap {}  {:.0f} states/s", progress.stats.seconds, best,
      bound.text(), gap, static_cast<double>(progress.stats.explored) / progress.stats.seconds);
  std::fputs((kWipeLine + line.substr(0, terminal_room())).c_str(), stderr);
  shown_ = true;
}

}  // namespace optempo::cli

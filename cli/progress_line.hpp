#pragma once

#include <cstdint>

#include "search/optimize/solve.hpp"

namespace optempo::cli {

/// One line on standard error that each report overwrites, and that is wiped at the end.
class ProgressLine {
 public:
  /// `scale` is the objective's whole units in one of the user's.
  explicit ProgressLine(std::int64_t scale) : scale_(scale) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  /// Whether standard error is a terminal that can overwrite a line.
  static bool possible();

  void show(const Progress& progress);

 private:
  std::int64_t scale_;
  bool shown_ = false;
};

}  // namespace optempo::cli

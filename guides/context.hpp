#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "pta/lang/read.hpp"
#include "search/optimize/guidance.hpp"

namespace optempo {

/// Adds one guide to a worker's kit.
using GuideMaker = std::function<void(const Workshop&, GuideKit&)>;

/// Turns the names and expressions of a guide file into the compiled network's terms.
/// Everything here throws InputError, which names the guide at fault.
class GuideContext {
 public:
  GuideContext(Network& network, CompiledNetwork& compiled)
      : compiled_(compiled), reader_(network) {}

  CompiledNetwork& compiled() { return compiled_; }
  const Network& network() const { return compiled_.network; }

  /// Says what later errors are about: "plant.guides.json, guide 3 (bound)".
  void enter(std::string origin) { origin_ = std::move(origin); }
  [[noreturn]] void fail(std::string_view message) const;

  ProcessId process(const std::string& name);
  LocationId location(ProcessId process, const std::string& name) const;
  Clock clock(const std::string& text);
  /// The cells of a variable or a clock, or of an array or struct of them.
  std::vector<CellId> cells(const std::string& text);

  /// A number or a condition that is free of clocks. An empty text gives Code::kNone.
  Code discrete(const std::string& text);
  AffineCode affine(const std::string& text);
  /// One conjunction, which may constrain clocks.
  Condition conjunction(const std::string& text);
  /// Assignments to variables. An empty text gives Code::kNone.
  Code assignments(const std::string& text);

 private:
  CompiledNetwork& compiled_;
  ExpressionReader reader_;
  std::string origin_;
  std::unordered_map<std::string_view, ProcessId> processes_;
};

}  // namespace optempo

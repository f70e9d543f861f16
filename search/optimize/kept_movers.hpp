#pragma once

#include <vector>

#include "search/optimize/guidance.hpp"

namespace optempo {

/// The neighbourhood for any network. Outside a stretch of the plan, each step is taken by the
/// same processes as there; which edges they take, and when, is open.
class KeptMovers : public Neighbourhood {
 public:
  explicit KeptMovers(const Guidance& guidance) : guidance_(guidance) {}

  std::size_t shapes() const override { return kShapes; }
  void focus(const Run& plan, std::size_t shape, double freedom, std::mt19937_64& random) override;
  void release() override {}
  void filter(const Candidate& state, Moves& moves) override;

 private:
  enum Shape : std::uint8_t { kEnding, kMiddle, kShapes };

  const Guidance& guidance_;
  /// The processes that may move in each step. Anyone may in a step with none, and after the last.
  std::vector<std::vector<ProcessId>> movers_;
};

}  // namespace optempo

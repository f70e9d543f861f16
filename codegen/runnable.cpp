#include "codegen/runnable.hpp"

#include <fmt/format.h>

namespace optempo {

void require_runnable(const Plan& plan) {
  if (!plan.duration) {
    throw InputError{"there is no plan to emit: its status is " + status_name(plan.status)};
  }
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    if (plan.delay(i) < Fraction{}) {
      throw InputError{fmt::format("time runs backwards at step {} of the plan", i + 1)};
    }
  }
  if (*plan.duration < (plan.steps.empty() ? Fraction{} : plan.steps.back().time)) {
    throw InputError{"the plan's duration ends before its last step"};
  }
}

}  // namespace optempo

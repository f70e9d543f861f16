#pragma once

#include <string>

#include "guides/guided_solve.hpp"
#include "pta/lang/read.hpp"

namespace optempo {

inline Problem problem_from(const std::string& model, const std::string& goal) {
  Problem problem{parse_model(model, "model.xta").network};
  problem.goal = ExpressionReader(problem.network).condition(goal, "goal");
  return problem;
}

/// A model and the query file beside it. `stem` lacks the extension.
inline Problem problem_at(const std::string& stem, const std::string& extension) {
  Problem problem{read_model(stem + extension).network};
  problem.goal = first_goal(read_queries(stem + ".q", problem.network), problem.network);
  return problem;
}

/// `guides` are the items of the file's list.
inline GuideFile guides_from(const std::string& guides) {
  return parse_guide_file("{\"guides\": [" + guides + "]}", "model.guides.json");
}

}  // namespace optempo

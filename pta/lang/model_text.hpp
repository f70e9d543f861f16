#pragma once

#include <string>
#include <vector>

#include "pta/model/network.hpp"

namespace optempo::lang {

/// A problem with every declaration and label as text, which is what both file formats hold.
/// An absent label is empty.
struct ModelText {
  struct State {
    std::string name;
    Location::Kind kind = Location::Kind::kNormal;
    std::string invariant;
  };
  struct Transition {
    LocationId source{};
    LocationId target{};
    std::string select;
    std::string guard;
    std::string sync;
    std::string update;
  };
  struct Automaton {
    std::string name;
    std::string declarations;
    IdVector<LocationId, State> states;
    LocationId initial{};
    std::vector<Transition> transitions;
  };

  std::string declarations;
  std::vector<Automaton> automata;
  std::string system;
};

/// The declarations of a process are indented by `local_indent` levels.
ModelText model_text(const Problem& problem, int local_indent);
/// `E<> goal` in the same names. Empty if the goal is absent.
std::string goal_text(const Problem& problem);

}  // namespace optempo::lang

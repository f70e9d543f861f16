#pragma once

#include <memory>
#include <span>
#include <vector>

#include "search/optimize/guidance.hpp"
#include "search/optimize/known_paths.hpp"
#include "search/optimize/precedents.hpp"
#include "search/optimize/symmetry.hpp"
#include "search/store/node.hpp"

namespace optempo {

/// What all the searches of one run share. Searches only read it.
struct Setting {
  Setting(const CompiledNetwork& network, const Guidance& guides, Pricing meaning)
      : compiled(network),
        guidance(guides),
        pricing(meaning),
        suffix_floors(guides.components.size() + 1),
        known_paths(guides.key),
        precedents(guides.key) {}

  const CompiledNetwork& compiled;
  const Guidance& guidance;
  Pricing pricing;
  std::vector<Cost> suffix_floors;
  KnownPaths known_paths;
  Precedents precedents;
};

/// What one worker has produced since it was last reset.
struct Yield {
  /// Only nodes and plans below it are wanted. A plan that is found lowers it.
  Cost ceiling;
  Arena* arena = nullptr;
  /// Successors, by the high bits of their hash. Their number is a power of two.
  std::span<std::vector<Node*>> outboxes;
  /// The end of the plan that set the ceiling, if one was found.
  const Node* last = nullptr;
  Ending ending;
  /// The lowest floor among the states that a restriction dropped.
  Cost restricted_floor = Cost::infinite();
};

/// Makes a node's successors, and applies the guides to them. Each thread needs its own.
class Expander {
 public:
  explicit Expander(const Setting& setting);

  void start(const Word* state, Yield& yield);
  /// The successors point to `trail` as their parent.
  void expand(const Node& node, const Node& trail, Yield& yield);
  /// The same for one transition only.
  void follow(const Node& node, Transition transition, Yield& yield);
  /// Applies the precedents and the costly bounds.
  void refine(Node& node, Cost ceiling);

  /// While one is set, it filters the moves before the kit's filters do.
  void confine(MoveFilter* neighbourhood) { neighbourhood_ = neighbourhood; }
  GuideKit& kit() { return kit_; }
  Covering& covering() { return covering_; }

 private:
  std::size_t list_moves(const Node& node, Cost ceiling);
  void take(Transition transition, const Node& parent, Yield& yield);
  /// Carries the pieces in `entered_` through rewriting and delay.
  void arrive(Transition transition, const Node* parent, bool read_remaining, Yield& yield);
  void emit(StateView state, Node header, Transition transition, Yield& yield);
  bool all_hold(const std::vector<Code>& conditions, const Word* state);

  const Setting& setting_;
  const Guidance& guidance_;
  PricedSteps steps_;
  GuideKit kit_;
  SymmetrySorter symmetry_;
  Covering covering_;
  BitSet everyone_;
  Moves moves_;
  MoveFilter* neighbourhood_ = nullptr;
  /// Those of the node that is being expanded.
  std::span<const std::int32_t> notes_;
  std::vector<Word> target_;
  std::vector<Word> rewritten_;
  ZoneList entered_;
  ZoneList pieces_;
};

}  // namespace optempo

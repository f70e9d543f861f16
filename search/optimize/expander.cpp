#include "search/optimize/expander.hpp"

#include <algorithm>

namespace optempo {
namespace {

/// Raises the node's floor and promise. Returns false once the floor has reached the ceiling.
bool apply_bounds(const std::vector<std::unique_ptr<CostBound>>& bounds, const Candidate& state,
                  Node& node) {
  for (const std::unique_ptr<CostBound>& bound : bounds) {
    if (node.floor >= state.ceiling) break;
    const Estimate estimate = bound->estimate(state);
    node.floor = std::max(node.floor, estimate.floor);
    node.promise = std::max({node.promise, estimate.floor, estimate.promise});
    node.order += estimate.order;
  }
  return node.floor < state.ceiling;
}

}  // namespace

Expander::Expander(const Setting& setting)
    : setting_(setting),
      guidance_(setting.guidance),
      steps_(setting.compiled, guidance_.leeway, setting.pricing),
      kit_(guidance_.make_kit({setting.compiled, steps_, setting.suffix_floors})),
      symmetry_(setting.compiled, guidance_.symmetric_groups),
      covering_(guidance_.leeway),
      everyone_(setting.compiled.processes.size()),
      moves_{everyone_, everyone_, {}},
      target_(setting.compiled.layout.words()) {
  moves_.windows.resize(setting.compiled.processes.size());
  for (std::size_t process = 0; process < moves_.windows.size(); ++process) {
    everyone_.insert(process);
  }
}

void Expander::start(const Word* state, Yield& yield) {
  std::copy_n(state, target_.size(), target_.begin());
  notes_ = {};
  if (steps_.start(state, entered_)) arrive({}, nullptr, true, yield);
}

std::size_t Expander::list_moves(const Node& node, Cost ceiling) {
  moves_.movers = everyone_;
  moves_.narrowed.clear();
  const Candidate candidate{node.state(), node.paid, ceiling, node.depth, node.notes()};
  notes_ = candidate.notes;
  if (neighbourhood_ != nullptr) neighbourhood_->filter(candidate, moves_);
  for (const std::unique_ptr<MoveFilter>& filter : kit_.filters) filter->filter(candidate, moves_);
  steps_.leave(candidate);
  return steps_.transitions().list(node.words(), moves_.movers);
}

void Expander::expand(const Node& node, const Node& trail, Yield& yield) {
  const std::size_t count = list_moves(node, yield.ceiling);
  for (std::size_t i = 0; i < count; ++i) take(steps_.transitions()[i], trail, yield);
}

void Expander::follow(const Node& node, Transition transition, Yield& yield) {
  const std::size_t count = list_moves(node, yield.ceiling);
  for (std::size_t i = 0; i < count; ++i) {
    if (std::ranges::equal(steps_.transitions()[i], transition)) take(transition, node, yield);
  }
}

void Expander::take(Transition transition, const Node& parent, Yield& yield) {
  const ProcessId starter = setting_.compiled.arcs[transition[0]].process;
  std::span<const Constraint> window;
  if (moves_.narrowed.contains(index_of(starter))) window = moves_.windows[starter];
  if (steps_.enter(transition, window, target_.data(), entered_)) {
    arrive(transition, &parent, steps_.effects().set_remaining, yield);
  }
}

bool Expander::all_hold(const std::vector<Code>& conditions, const Word* state) {
  return std::ranges::all_of(conditions,
                             [&](Code code) { return steps_.machine().holds(code, state); });
}

void Expander::arrive(Transition transition, const Node* parent, bool read_remaining,
                      Yield& yield) {
  if (!all_hold(guidance_.reductions, target_.data())) return;
  const CompiledNetwork& compiled = setting_.compiled;
  Node header{.parent = parent,
              .depth = parent != nullptr ? parent->depth + 1 : 0,
              .arc_count = static_cast<std::uint32_t>(transition.size()),
              .word_count = static_cast<std::uint32_t>(target_.size())};
  // One piece, the usual case, is worked on in place.
  const bool alone = entered_.size() == 1;
  ZoneList& pieces = alone ? entered_ : pieces_;
  std::vector<Word>& words = alone ? target_ : rewritten_;
  for (std::size_t i = entered_.size(); i-- > 0;) {
    header.floor = parent != nullptr ? parent->floor : Cost{};
    if (read_remaining && guidance_.use_remaining) {
      // It speaks of this instant only. Later, the floor that successors inherit stands for it.
      const Cost remaining{compiled.layout.of(*compiled.network.remaining).get(target_.data())};
      header.promise = steps_.infimum().of_cost(entered_[i]) + remaining;
      header.floor = std::max(header.floor, header.promise);
    }
    if (!alone) {
      words = target_;
      pieces.clear();
      pieces.add(entered_[i]);
    }
    for (const std::unique_ptr<Rewriter>& rewriter : kit_.rewriters) {
      rewriter->rewrite(words.data(), pieces);
    }
    steps_.settle(words.data(), pieces);
    for (std::size_t k = 0; k < pieces.size(); ++k) {
      emit({words.data(), pieces[k]}, header, transition, yield);
    }
  }
}

void Expander::emit(StateView state, Node header, Transition transition, Yield& yield) {
  header.paid = steps_.infimum().of_cost(state.zone);
  header.floor = std::max(header.floor, header.paid);
  header.promise = std::max(header.promise, header.paid);
  if (!apply_bounds(kit_.bounds, {state, header.paid, yield.ceiling}, header)) return;
  if (!all_hold(guidance_.restrictions, target_.data())) {
    if (apply_bounds(kit_.costly_bounds, {state, header.paid, yield.ceiling}, header)) {
      yield.restricted_floor = std::min(yield.restricted_floor, header.floor);
    }
    return;
  }
  for (const Code ordering : guidance_.orderings) {
    header.order =
        (Cost{header.order} + Cost{steps_.machine().evaluate(ordering, state.words)}).amount();
  }

  state = symmetry_.sort(state);
  header.hash = guidance_.key.hash(state.words);
  header.zone_size = state.zone.size();
  header.renaming_count = static_cast<std::uint32_t>(symmetry_.renamings().size());
  header.note_count = kit_.notes;
  Node* node = Node::make(*yield.arena, header, transition, symmetry_.renamings(), state);
  // Notes know processes by name, so they do not survive a renaming.
  if (notes_.empty() || header.renaming_count > 0) {
    std::ranges::fill(node->notes(), 0);
  } else {
    std::ranges::copy(notes_, node->notes().begin());
  }

  std::size_t goal = 0;
  if (const std::optional<Cost> cost = steps_.goal_cost(state, goal);
      cost && cost < yield.ceiling) {
    yield.ceiling = *cost;
    yield.last = node;
    yield.ending = {goal, nullptr, 0};
  }
  node->is_on_known_path = setting_.known_paths.passes(*node);
  if (auto known = node->is_on_known_path
                       ? setting_.known_paths.complete(*node, yield.ceiling, covering_)
                       : std::nullopt) {
    yield.ceiling = known->cost;
    yield.last = node;
    yield.ending = std::move(known->ending);
  }
  if (node->floor >= yield.ceiling) return;
  constexpr unsigned kHighBits = 48;
  yield.outboxes[(node->hash >> kHighBits) & (yield.outboxes.size() - 1)].push_back(node);
}

void Expander::refine(Node& node, Cost ceiling) {
  if (setting_.precedents.rules_out(node, ceiling, covering_)) node.floor = ceiling;
  apply_bounds(kit_.costly_bounds, {node.state(), node.paid, ceiling, node.depth, node.notes()},
               node);
}

}  // namespace optempo

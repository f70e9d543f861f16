#include "pta/zone/difference_program.hpp"

#include <algorithm>
#include <functional>

namespace optempo {
namespace {

constexpr std::uint32_t kNowhere = UINT32_MAX;
constexpr std::int64_t kUnreached = INT64_MAX;

}  // namespace

void DifferenceProgram::reset(std::size_t variables) {
  arcs_.clear();
  touched_.clear();
  vertices_.assign(variables, {kNowhere, kNowhere, Cost{}, 0, kUnreached});
}

void DifferenceProgram::constrain(Variable i, Variable j, std::int64_t at_most) {
  const auto add = [&](Variable from, Variable to, std::int64_t length) {
    arcs_.push_back({to, vertices_[from].first_arc, length, Cost{}});
    vertices_[from].first_arc = static_cast<std::uint32_t>(arcs_.size() - 1);
  };
  add(i, j, at_most);
  add(j, i, -at_most);
}

void DifferenceProgram::charge(Variable i, Cost rate) {
  vertices_[i].supply -= rate;
  vertices_[0].supply += rate;
}

// Bellman and Ford. Potentials are a feasible solution throughout, up to a shift.
bool DifferenceProgram::find_potentials() {
  for (std::size_t round = 0; round <= vertices_.size(); ++round) {
    bool changed = false;
    for (std::size_t arc = 0; arc < arcs_.size(); arc += 2) {
      const std::int64_t least = vertices_[arcs_[arc + 1].to].potential - arcs_[arc].length;
      std::int64_t& potential = vertices_[arcs_[arc].to].potential;
      changed |= potential < least;
      potential = std::max(potential, least);
    }
    if (!changed) return true;
  }
  return false;
}

DifferenceProgram::Variable DifferenceProgram::search_from(Variable source, bool stop_at_demand) {
  for (const Variable vertex : touched_) vertices_[vertex].distance = kUnreached;
  touched_.assign(1, source);
  heap_.assign(1, {0, source});
  vertices_[source].distance = 0;
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, std::greater{});
    const auto [distance, at] = heap_.back();
    heap_.pop_back();
    const Vertex& here = vertices_[at];
    if (distance > here.distance) continue;
    if (stop_at_demand && here.supply < Cost{}) return at;
    for (std::uint32_t id = here.first_arc; id != kNowhere; id = arcs_[id].next) {
      if (id % 2 == 1 && arcs_[id - 1].flow == Cost{}) continue;
      Vertex& there = vertices_[arcs_[id].to];
      const std::int64_t further = distance + arcs_[id].length - here.potential + there.potential;
      if (further >= there.distance) continue;
      if (there.distance == kUnreached) touched_.push_back(arcs_[id].to);
      there.distance = further;
      there.reached_by = id;
      heap_.emplace_back(further, arcs_[id].to);
      std::ranges::push_heap(heap_, std::greater{});
    }
  }
  return kNowhere;
}

void DifferenceProgram::augment(Variable source, Variable sink) {
  for (const Variable vertex : touched_) {
    vertices_[vertex].potential +=
        std::max<std::int64_t>(0, vertices_[sink].distance - vertices_[vertex].distance);
  }
  const auto before = [&](Variable at) { return arcs_[vertices_[at].reached_by ^ 1U].to; };
  Cost amount = std::min(vertices_[source].supply, -vertices_[sink].supply);
  for (Variable at = sink; at != source; at = before(at)) {
    const std::uint32_t id = vertices_[at].reached_by;
    if (id % 2 == 1) amount = std::min(amount, arcs_[id - 1].flow);
  }
  for (Variable at = sink; at != source; at = before(at)) {
    const std::uint32_t id = vertices_[at].reached_by;
    arcs_[id & ~1U].flow += id % 2 == 0 ? amount : -amount;
  }
  vertices_[source].supply -= amount;
  vertices_[sink].supply += amount;
}

DifferenceProgram::Result DifferenceProgram::solve() {
  if (!find_potentials()) return Result::kInfeasible;
  for (auto source = static_cast<Variable>(vertices_.size()); source-- > 0;) {
    while (vertices_[source].supply > Cost{}) {
      const Variable sink = search_from(source, true);
      if (sink == kNowhere) return Result::kUnbounded;
      augment(source, sink);
    }
  }
  return Result::kSolved;
}

Cost DifferenceProgram::minimum() const {
  Cost total;
  for (std::size_t arc = 0; arc < arcs_.size(); arc += 2) {
    total -= arcs_[arc].flow * arcs_[arc].length;
  }
  return total;
}

// The optimal solutions are those that keep every arc with flow tight, which is what the residual
// graph says; its shortest paths from x_0 give the least of them.
std::vector<std::int64_t> DifferenceProgram::earliest_solution() {
  search_from(0, false);
  std::vector<std::int64_t> solution;
  solution.reserve(vertices_.size());
  for (const Vertex& vertex : vertices_) {
    solution.push_back(vertex.potential - vertices_[0].potential - vertex.distance);
  }
  return solution;
}

}  // namespace optempo

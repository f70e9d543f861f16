#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "pta/model/network.hpp"
#include "pta/plan/run.hpp"

namespace optempo {

/// Builds small problems without the language's reader, which lies above this layer.
struct Sketch {
  Problem problem;
  Network& network = problem.network;
  Expr x = network.declare({"x", clock_type()});
  Expr n = network.declare({"n", int_type({0, 99})});

  Expr channel(const std::string& name, bool urgent = false, bool broadcast = false) {
    return network.declare({name, channel_type(urgent, broadcast)});
  }

  /// Adds a process that starts in `a` and has a second location, `b`.
  ProcessId process(const std::string& name, std::vector<Edge> edges, Location a = {},
                    Location b = {}) {
    a.name = "a";
    b.name = "b";
    return network.processes.add({name, {a, b}, {edges.begin(), edges.end()}});
  }
};

inline constexpr LocationId kA{0};
inline constexpr LocationId kB{1};

/// Edges from `a` to `b`.
inline Edge plain(Expr guard = {}, Expr update = {}) {
  return {kA, kB, std::move(guard), Edge::Sync::kNone, {}, std::move(update)};
}
inline Edge sends(Expr channel, Expr update = {}) {
  return {kA, kB, {}, Edge::Sync::kSend, std::move(channel), std::move(update)};
}
inline Edge receives(Expr channel, Expr guard = {}, Expr update = {}) {
  return {kA, kB, std::move(guard), Edge::Sync::kReceive, std::move(channel), std::move(update)};
}

inline Expr is(Expr left, Op op, std::int64_t right) {
  return binary(op, std::move(left), number(right));
}

/// A step in which each of the processes takes its first edge.
inline Run::Step step_at(std::int64_t time, const std::vector<int>& processes) {
  Run::Step step{Fraction{time}};
  for (const int process : processes) step.moves.push_back({id_at<ProcessId>(process), EdgeId{}});
  return step;
}

inline Run run_through(std::vector<Run::Step> steps) {
  const Fraction end = steps.empty() ? Fraction{} : steps.back().time;
  return {std::move(steps), end};
}

/// The message of the `Error` that the action throws.
template <class Error, class Action>
std::string message_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

inline void PrintTo(Fraction value, std::ostream* out) { *out << value.text(); }

}  // namespace optempo

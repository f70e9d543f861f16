#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "pta/model/network.hpp"

// Shorthands with which the plants' networks read like the models that they stand for.
namespace optempo::building {

inline Expr at_least(Expr left, Expr right) {
  return binary(Op::kGreaterEqual, std::move(left), std::move(right));
}

inline Expr at_most(Expr left, Expr right) {
  return binary(Op::kLessEqual, std::move(left), std::move(right));
}

inline Expr set(Expr target, std::int64_t value) {
  return assign(std::move(target), number(value));
}

inline Expr position(std::size_t index) { return number(static_cast<std::int64_t>(index)); }

/// A location's rate; a rate of 0 is left out.
inline Expr rate_of(std::int64_t rate) { return rate == 0 ? Expr{} : number(rate); }

}  // namespace optempo::building

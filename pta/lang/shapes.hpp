#pragma once

#include <cstddef>
#include <string>

#include "pta/model/type.hpp"

// What the type checker asks of a type.
namespace optempo::lang {

/// Whether a value of one can stand for a value of the other. The ranges of numbers may differ,
/// since each store is tested against its own cell.
bool same_shape(const Type& a, const Type& b);

/// Whether it is or contains a thing of this kind.
bool holds_kind(const Type& type, Type::Kind kind);
/// Whether it consists of numbers only, so that it can be copied and compared.
bool is_data(const Type& type);

/// For messages: "a clock", "an array of 3".
std::string describe(const Type& type);

/// How many values the range has, or SIZE_MAX if more.
std::size_t value_count(Range range);
/// The product, or SIZE_MAX if more.
std::size_t capped_product(std::size_t a, std::size_t b);

}  // namespace optempo::lang

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace optempo {

/// The whole numbers from `low` to `high`, both included.
struct Range {
  std::int64_t low = 0;
  std::int64_t high = 0;

  bool contains(std::int64_t value) const { return low <= value && value <= high; }
  bool operator==(const Range&) const = default;
};

inline constexpr Range kPlainIntRange{-32768, 32767};
inline constexpr Range kInt32Range{INT32_MIN, INT32_MAX};
inline constexpr Range kInt64Range{INT64_MIN, INT64_MAX};

struct Type;
using TypePtr = std::shared_ptr<const Type>;

struct Field {
  std::string name;
  TypePtr type;
  /// Cells before this field in its struct.
  std::size_t offset = 0;
};

/// A value of any type is a run of cells: one for a scalar, and its parts in order otherwise.
struct Type {
  enum class Kind : std::uint8_t { kVoid, kInt, kBool, kClock, kChannel, kArray, kStruct };

  Kind kind = Kind::kVoid;
  /// The values of an integer or a boolean, or the indices of an array.
  Range range;
  TypePtr element;
  std::vector<Field> fields;
  bool urgent = false;
  bool broadcast = false;
  std::size_t cells = 1;

  bool is_number() const { return kind == Kind::kInt || kind == Kind::kBool; }
  bool is_compound() const { return kind == Kind::kArray || kind == Kind::kStruct; }
};

TypePtr void_type();
TypePtr bool_type();
TypePtr clock_type();
/// The type of arithmetic results and literals: any 64-bit value.
TypePtr number_type();
TypePtr int_type(Range values);
TypePtr channel_type(bool urgent = false, bool broadcast = false);
TypePtr array_type(TypePtr element, Range indices);
/// Indexed from 0.
TypePtr array_type(TypePtr element, std::size_t length);
/// Fills in the fields' offsets.
TypePtr struct_type(std::vector<Field> fields);

}  // namespace optempo

#pragma once

#include <cstdint>
#include <vector>

#include "pta/model/network.hpp"

namespace optempo {

/// A discrete state is an array of words, which expressions read and write in place.
using Word = std::uint64_t;

inline constexpr std::size_t kWordBits = 64;

/// Where one variable or location lives in a discrete state. It never straddles two words.
struct BitField {
  std::uint32_t word = 0;
  std::uint32_t shift = 0;
  Word mask = 0;
  /// The value that all zeros stand for.
  std::int64_t low = 0;

  std::int64_t get(const Word* state) const {
    return static_cast<std::int64_t>(((state[word] >> shift) & mask) + static_cast<Word>(low));
  }
  /// The bits of `word` for a value.
  Word bits(std::int64_t value) const {
    return (static_cast<Word>(value) - static_cast<Word>(low)) << shift;
  }
  void set(Word* state, std::int64_t value) const {
    state[word] = (state[word] & ~(mask << shift)) | bits(value);
  }
};

/// Packs locations, in the order of their processes, and then variables.
class Layout {
 public:
  explicit Layout(const Network& network);

  std::size_t words() const { return initial_.size(); }
  const std::vector<Word>& initial() const { return initial_; }
  const BitField& of(ProcessId process) const { return locations_[process]; }
  /// Only for cells of Cell::Kind::kVariable.
  const BitField& of(CellId variable) const { return variables_[variable]; }

  LocationId location(const Word* state, ProcessId process) const {
    return static_cast<LocationId>(of(process).get(state));
  }
  void move(Word* state, ProcessId process, LocationId to) const {
    of(process).set(state, static_cast<std::int64_t>(to));
  }

 private:
  BitField add(Range range, std::int64_t initial);

  IdVector<ProcessId, BitField> locations_;
  IdVector<CellId, BitField> variables_;
  std::vector<Word> initial_{0};
  std::size_t used_bits_ = 0;
};

}  // namespace optempo

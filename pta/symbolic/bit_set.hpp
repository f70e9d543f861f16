#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "pta/symbolic/layout.hpp"

namespace optempo {

/// A set of small numbers. Unlike boost::dynamic_bitset it shows its words, which lets it be
/// filled straight from a packed state.
class BitSet {
 public:
  static constexpr std::size_t kNone = SIZE_MAX;

  explicit BitSet(std::size_t size = 0) : words_((size + kWordBits - 1) / kWordBits) {}

  bool contains(std::size_t bit) const { return (words_[bit / kWordBits] & mask(bit)) != 0; }
  void insert(std::size_t bit) { words_[bit / kWordBits] |= mask(bit); }
  void erase(std::size_t bit) { words_[bit / kWordBits] &= ~mask(bit); }
  void clear() { std::ranges::fill(words_, 0); }
  std::span<Word> words() { return words_; }
  std::span<const Word> words() const { return words_; }

  /// The least member that is at least `from`, or kNone.
  std::size_t next(std::size_t from) const {
    std::size_t word = from / kWordBits;
    if (word >= words_.size()) return kNone;
    Word bits = words_[word] & ~(mask(from) - 1);
    while (bits == 0) {
      if (++word == words_.size()) return kNone;
      bits = words_[word];
    }
    return word * kWordBits + std::countr_zero(bits);
  }

  /// `visit` may erase the member that it is given.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::size_t word = 0; word < words_.size(); ++word) {
      for (Word bits = words_[word]; bits != 0; bits &= bits - 1) {
        visit(word * kWordBits + std::countr_zero(bits));
      }
    }
  }

 private:
  static Word mask(std::size_t bit) { return Word{1} << (bit % kWordBits); }

  std::vector<Word> words_;
};

}  // namespace optempo

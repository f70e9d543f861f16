#pragma once

#include <vector>

#include "pta/symbolic/bit_set.hpp"
#include "pta/symbolic/layout.hpp"

namespace optempo {

/// Asks many processes at once whether they are in certain locations. Neighbouring processes with
/// two locations each are read a word at a time.
class LocationTests {
 public:
  /// The test gets the next number. `passes` has an entry for each location of the process.
  void add(const BitField& location, const std::vector<bool>& passes);

  /// `passed` must have room for all tests.
  void read(const Word* state, BitSet& passed) const;

 private:
  /// Tests from `first` on, each of one bit of `field`, which pass where that differs from `fails`.
  struct Run {
    std::size_t first;
    std::size_t count;
    BitField field;
    Word fails;
  };
  /// Tests from `first` on that ask about one process, and their bits for each of its locations.
  struct Table {
    std::size_t first;
    std::size_t count;
    BitField field;
    std::vector<Word> passed;
  };

  void add_to_table(std::size_t number, const BitField& location, const std::vector<bool>& passes);

  std::vector<Run> runs_;
  std::vector<Table> tables_;
  std::size_t size_ = 0;
};

}  // namespace optempo

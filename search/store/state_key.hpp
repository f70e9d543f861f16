#pragma once

#include <cstdint>
#include <vector>

#include "pta/symbolic/layout.hpp"

namespace optempo {

/// Which discrete states may cover which. They must agree on their key, which is everything but
/// the fields that are ignored or ranked, and one must be no worse in every ranked field.
class StateKey {
 public:
  explicit StateKey(const Layout& layout) : mask_(layout.words(), ~Word{0}) {}

  void ignore(const BitField& field) { mask_[field.word] &= ~(field.mask << field.shift); }
  void rank(const BitField& field, bool more_is_no_worse) {
    ignore(field);
    ranked_.push_back({field, more_is_no_worse});
  }

  std::uint64_t hash(const Word* state) const;

  bool same(const Word* a, const Word* b) const {
    Word difference = 0;
    for (std::size_t i = 0; i < mask_.size(); ++i) difference |= (a[i] ^ b[i]) & mask_[i];
    return difference == 0;
  }

  /// For two states with the same key.
  bool is_no_worse(const Word* a, const Word* b) const {
    for (const Ranked& ranked : ranked_) {
      const std::int64_t lead = ranked.field.get(a) - ranked.field.get(b);
      if (ranked.more_is_no_worse ? lead < 0 : lead > 0) return false;
    }
    return true;
  }

 private:
  struct Ranked {
    BitField field;
    bool more_is_no_worse;
  };

  std::vector<Word> mask_;
  std::vector<Ranked> ranked_;
};

}  // namespace optempo

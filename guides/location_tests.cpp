#include "guides/location_tests.hpp"

namespace optempo {

void LocationTests::add(const BitField& location, const std::vector<bool>& passes) {
  const std::size_t number = size_++;
  if (passes.size() != 2 || passes[0] == passes[1]) {
    singles_.push_back({number, location, passes});
    return;
  }
  const auto continues = [&](const Run& run) {
    return number % kWordBits != 0 && run.first + run.count == number &&
           run.field.word == location.word && run.field.shift + run.count == location.shift;
  };
  if (runs_.empty() || !continues(runs_.back())) {
    runs_.push_back({number, 0, {location.word, location.shift}, 0});
  }
  Run& run = runs_.back();
  run.field.mask |= Word{1} << run.count;
  run.fails |= Word{passes[0] ? 1U : 0U} << run.count;
  ++run.count;
}

void LocationTests::read(const Word* state, BitSet& passed) const {
  passed.clear();
  for (const Run& run : runs_) {
    const Word bits = static_cast<Word>(run.field.get(state)) ^ run.fails;
    passed.words()[run.first / kWordBits] |= bits << (run.first % kWordBits);
  }
  for (const Single& single : singles_) {
    if (single.passes[single.field.get(state)]) passed.insert(single.number);
  }
}

}  // namespace optempo

#include "guides/location_tests.hpp"

namespace optempo {

void LocationTests::add_to_table(std::size_t number, const BitField& location,
                                 const std::vector<bool>& passes) {
  const auto continues = [&](const Table& table) {
    return number % kWordBits != 0 && table.first + table.count == number &&
           table.field.word == location.word && table.field.shift == location.shift &&
           table.passed.size() == passes.size();
  };
  if (tables_.empty() || !continues(tables_.back())) {
    tables_.push_back({number, 0, location, std::vector<Word>(passes.size())});
  }
  Table& table = tables_.back();
  for (std::size_t at = 0; at < passes.size(); ++at) {
    if (passes[at]) table.passed[at] |= Word{1} << (number % kWordBits);
  }
  ++table.count;
}

void LocationTests::add(const BitField& location, const std::vector<bool>& passes) {
  const std::size_t number = size_++;
  if (passes.size() != 2 || passes[0] == passes[1]) return add_to_table(number, location, passes);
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
  for (const Table& table : tables_) {
    passed.words()[table.first / kWordBits] |= table.passed[table.field.get(state)];
  }
}

}  // namespace optempo

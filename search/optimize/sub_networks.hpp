#pragma once

#include <vector>

#include "search/optimize/beam.hpp"
#include "search/optimize/record.hpp"

namespace optempo {

/// Solves the network with ever fewer components removed, as in Russian doll search (Verfaillie,
/// Lemaitre and Schiex, 1996). Each optimum bounds the searches that follow, and each best path
/// lets them stop as soon as they meet it. The last of them is the network itself.
class SubNetworkSearch {
 public:
  SubNetworkSearch(Setting& setting, Crew& crew);

  /// Goes on until it has solved them all, or one needs a wider beam than `max_width`.
  void advance(std::size_t max_width, Record& record);
  std::uint64_t work() const { return explorer_.work(); }

 private:
  /// Returns whether the current sub-network is solved.
  bool search(std::size_t max_width, Record& record);

  Setting& setting_;
  Explorer explorer_;
  Beam beam_;
  /// How many components the current sub-network lacks, and where it starts.
  std::size_t removed_;
  std::vector<Word> start_;
  Incumbent incumbent_;
  std::size_t width_;
};

}  // namespace optempo

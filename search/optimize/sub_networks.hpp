#pragma once

#include <cstdint>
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

  /// Goes on until the record is settled, or it has done about `more_work`.
  void advance(std::uint64_t more_work, Record& record);

 private:
  /// Runs one beam, and returns whether the current sub-network is solved.
  bool search(Record& record);
  void restore_component();

  Setting& setting_;
  Explorer explorer_;
  Beam beam_;
  /// How many components the current sub-network lacks, and where it starts.
  std::size_t removed_;
  std::vector<Word> start_;
  Incumbent incumbent_;
  std::size_t width_;
  /// How far above the known floor to look for a plan, and how much components tend to add.
  Cost reach_;
  Cost usual_rise_;
  Cost studied_at_ = Cost::infinite();
  std::uint64_t last_work_ = 0;
};

}  // namespace optempo

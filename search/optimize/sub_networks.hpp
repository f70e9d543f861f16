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
  SubNetworkSearch(Setting& setting, Crew& crew, Record& record);

  /// Goes on until the record is settled, or it has done about `more_work`.
  void advance(std::uint64_t more_work);

  /// Runs through the unsolved sub-networks with narrow beams, taking each one's best plan for its
  /// optimum. That gives the record a good plan, and a bound that is off only by the hard ones.
  void guess_ahead();

 private:
  /// One sub-network, and how far its search has come.
  struct Doll {
    /// How many components it lacks.
    std::size_t removed;
    std::vector<Word> start;
    Incumbent incumbent;
    std::size_t width;
    /// How far above the known floor to look for a first plan.
    Cost reach{1};
    /// The cost with which the guides last studied it.
    Cost studied_at = Cost::infinite();
    /// Of the last beam.
    std::uint64_t work = 0;
  };

  Leftover run_beam(Doll& doll);
  /// Prepares the next beam after one that has not solved the sub-network.
  void press_on(Doll& doll, const Leftover& left);
  bool is_solved(const Doll& doll, const Leftover& left) const;
  void raise_floors(const Doll& doll, Cost floor);
  void keep_precedents(const Doll& doll);
  /// Turns it into the next larger one.
  void restore_component(Doll& doll);

  Setting& setting_;
  Record& record_;
  Explorer explorer_;
  Beam beam_;
  Doll current_;
  /// How much a component has lately added to the optimum, if anything.
  Cost usual_rise_;
};

}  // namespace optempo

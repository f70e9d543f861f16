#pragma once

#include <memory>
#include <vector>

#include "guides/relaxed_sequence.hpp"

namespace optempo {

/// The relaxations of the congested stretches met so far. They change only between searches.
class Stretches {
 public:
  struct Stretch {
    std::unique_ptr<RelaxedSequence> relaxed;
    /// The first component after it.
    std::size_t end;
  };

  Stretches(std::shared_ptr<const Tasks> tasks, std::size_t machine, bool swaps);

  /// Relaxes the stretch with which a hard sub-network begins.
  void study(const HardSubNetwork& hard);

  bool empty() const { return empty_; }
  std::size_t machine() const { return machine_; }
  /// The stretch to use while this is the first pending task, or null.
  const Stretch* at(std::size_t task) const {
    return task < by_task_.size() ? by_task_[task].get() : nullptr;
  }

 private:
  std::size_t choose_end(std::size_t begin) const;

  std::shared_ptr<const Tasks> tasks_;
  std::size_t machine_;
  bool swaps_;
  bool empty_ = true;
  std::vector<std::shared_ptr<const Stretch>> by_task_;
  std::vector<double> prizes_;
};

}  // namespace optempo

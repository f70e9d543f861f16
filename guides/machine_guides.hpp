#pragma once

#include <memory>

#include "guides/context.hpp"
#include "guides/tasks.hpp"

namespace optempo {

/// Collects the guides about tasks that hold machines, which share their work.
/// `add` refuses a table that the guide cannot handle.
class MachineGuides {
 public:
  void add(const guide_file::OneMachineBound& rule, const Tasks& tasks,
           const GuideContext& context);
  void add(const guide_file::EdgeFinding& rule, const Tasks& tasks, const GuideContext& context);
  void add(const guide_file::NoWaiting& rule, const Tasks& tasks, const GuideContext& context);

  /// Makes them, and a neighbourhood if the table has machines. It must be the last maker.
  GuideMaker maker(std::shared_ptr<const Tasks> tasks) const;

 private:
  void note_rate(std::int64_t rate, const GuideContext& context);

  /// Every guide's promise holds, so the highest rate does.
  Cost rate_;
  bool bounds_ = false;
  bool finds_edges_ = false;
  bool forbids_waiting_ = false;
};

}  // namespace optempo

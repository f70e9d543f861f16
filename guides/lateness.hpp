#pragma once

#include <memory>
#include <vector>

#include "guides/tasks.hpp"

namespace optempo {

/// The lateness that is already forced on pending tasks, which queue for their machine. With
/// components, it counts the tasks before the suffix that has not moved, and adds its optimum.
GuideMaker lateness_bound(std::shared_ptr<const Tasks> tasks, std::vector<Component> components);

/// Lets a task start only while its own penalty, and the lateness that it forces on the tasks that
/// it overtakes, leave room for a plan below the ceiling.
GuideMaker penalty_windows(std::shared_ptr<const Tasks> tasks, std::vector<Component> components);

}  // namespace optempo

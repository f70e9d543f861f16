#pragma once

#include "guides/context.hpp"
#include "guides/guide_file.hpp"

// Guides that tell the store which states can stand in for which.
namespace optempo {

void add_dominance(const guide_file::Dominance& guide, GuideContext& context, Guidance& guidance);

/// Checks that the processes are built alike; that they also behave alike is the guide's promise.
void add_symmetry(const guide_file::Symmetry& guide, GuideContext& context, Guidance& guidance);

}  // namespace optempo

#pragma once

#include "core/engine/stage.h"

namespace dtlab {

/// Applies the last sub-step's impulses at once. At rest they are already the answer.
void warmStart(World& world, const StepInput& input);
/// One pass of sequential impulses over the contacts between bodies.
void relaxManifolds(World& world);
/// Keeps the books, for whoever wants to hold the impulses against the weight.
void addUpSupport(World& world, const StepInput& input);
/// The work of bounce, for contacts that closed faster than `slowest`. What forces have added to that
/// speed in the last `forcesActedFor` seconds is not counted.
void bounceFasterThan(double slowest, double forcesActedFor, World& world);
/// Gives back a share of the speed at which bodies met.
void bounce(World& world, const StepInput& input);
/// Parts bodies that overlap, by a velocity that they do not keep.
void pushOut(World& world, const StepInput& input);

} // namespace dtlab

#pragma once

#include "core/engine/stage.h"

// Two other integrators for gravity, springs and drag. Each looks ahead along the body's path, and so must
// know what holds the body back: a wheel on the road does not fall during the step. Contacts and joints are
// not solved yet, so they are expected to add what they added in the last sub-step. That change is used only
// for looking ahead. It is taken off again, and the solver finds the true one.

namespace dtlab {

void stepByRk4(World& world, double dt);
void finishRk4(World& world);
void stepByBackwardEuler(World& world, double dt);

void noteFreeVelocities(World& world, const StepInput& input);
void noteConstraintChanges(World& world, const StepInput& input);

} // namespace dtlab

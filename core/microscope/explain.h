#pragma once

#include "core/microscope/part.h"
#include "core/microscope/sketch.h"
#include "core/microscope/working.h"

// What the microscope shows of each stage: for one part, marks in the picture and a formula with its numbers.
// All of it is read from the world before and after. Nothing here takes part in a step.

namespace dtlab {

/// One part, at one stop.
struct Exhibit {
    const World& before;
    const World& after;
    Part part;
    double dt = 0;
    bool isFirstIteration = true;
    bool isWholeStage = true;
    /// Where the marks and the formula go.
    Sketch& sketch;
    Working& working;

    Filled timeStep() const { return working.input({"dt", R"(\Delta t)"}, dt); }
};

using Explain = void (*)(const Exhibit&);

/// The axis along which a vector is longest. A formula of vectors is shown for that one component.
struct Component {
    int axis = 1;

    explicit Component(const Vec3& vector)
    {
        if (vector.cwiseAbs().maxCoeff() > std::abs(vector.y()))
            vector.cwiseAbs().maxCoeff(&axis);
    }
    std::string letter() const { return {static_cast<char>('x' + axis)}; }
    /// As in v_y.
    std::string of(const std::string& symbol) const { return symbol + '_' + letter(); }
};

inline constexpr int lengthDigits = 5; ///< A step changes a position only in its last few.

// Bodies and particles, one at a time: explain_motion.cpp
void explainChange(const Exhibit& it);
void explainKick(const Exhibit& it);
void explainDrift(const Exhibit& it);
void explainPrediction(const Exhibit& it);
void explainDerivedVelocity(const Exhibit& it);
void explainWriteBack(const Exhibit& it);

// Collision detection: explain_collision.cpp
void explainBounds(const Exhibit& it);
void explainSeparatingAxis(const Exhibit& it);
void explainContactPoints(const Exhibit& it);
void explainFeatureIds(const Exhibit& it);
void explainParticleContact(const Exhibit& it);

// Contacts between bodies: explain_contacts.cpp
void explainEffectiveMass(const Exhibit& it);
void explainCarriedImpulse(const Exhibit& it);
void explainBias(const Exhibit& it);
void explainWarmStart(const Exhibit& it);
void explainManifoldTurn(const Exhibit& it, bool isPush);

// Joints: explain_joints.cpp
void explainJointRows(const Exhibit& it);
void explainJointBias(const Exhibit& it);
void explainJointWarmStart(const Exhibit& it);
void explainJointTurn(const Exhibit& it, bool isPush);

// Constraints on particles: explain_particles.cpp
void explainLinkTurn(const Exhibit& it);
void explainTetherTurn(const Exhibit& it);
void explainTautLinkTurn(const Exhibit& it);
void explainParticleContactTurn(const Exhibit& it);
void explainElementTurn(const Exhibit& it);
void explainImplicitSolve(const Exhibit& it);

/// Marks the velocities of the part's bodies before and after, as A and B.
void sketchBodyVelocities(const Exhibit& it, Velocity Body::* which = &Body::velocity);
/// Draws the arm r of body A or B, and returns `k` plus that body's terms of K:
///
///     1 / m + |r × n|^2 / I
///
/// `lever` is r × n, and I is the body's moment of inertia about that axis.
Filled withTermsOfBody(const Exhibit& it, const std::optional<Filled>& k, const Body& body, bool isA,
                       const Vec3& arm, const Vec3& lever);

} // namespace dtlab

#pragma once

#include "core/engine/scene.h"

namespace dtlab {

/// The velocity of a rigid body, in world axes.
struct Velocity {
    Vec3 v = Vec3::Zero(); ///< Linear, of its centre of mass, in m/s.
    Vec3 w = Vec3::Zero(); ///< Angular, in rad/s.

    /// The velocity of the point that lies `arm` from the centre: v + w × r.
    Vec3 at(const Vec3& arm) const { return v + w.cross(arm); }
};

/// A rigid body. Its motion is x, q and velocity, and it also remembers how long it has been at rest. The
/// other members are constant, or are worked out again as it moves.
struct Body {
    Velocity velocity;
    Velocity pushVelocity;  ///< From split impulses: it moves the body for one sub-step, and is then dropped.
    double inverseMass = 0; ///< Zero while the body is fixed or asleep, so no impulse moves it.
    Mat3 inverseInertia = Mat3::Zero(); ///< In world axes. Zero likewise.

    Vec3 force = Vec3::Zero();
    Vec3 x = Vec3::Zero();        ///< The position of its centre of mass.
    Quat q = Quat::Identity();    ///< Its orientation.
    Mat3 axes = Mat3::Identity(); ///< q as a rotation matrix: the body's own axes are its columns.

    Shape shape = Shape::Box;
    Vec3 halfSize = Vec3::Zero(); ///< Half of each edge of a box. For a sphere, all three are its radius.
    double mass = 0;
    Vec3 inertia = Vec3::Zero(); ///< The principal moments, about the body's own axes.
    double friction = 0;
    double restitution = 0;
    bool fixed = false;

    bool asleep = false;
    double restTime = 0;                  ///< Seconds for which it has been resting.
    std::array<double, 3> recentEnergy{}; ///< Kinetic, after each of the last three steps: the latest first.
    int island = 0; ///< Bodies that fell asleep together have the same number, and wake together.

    // An axis-aligned bounding box (AABB) around all that it can reach in this sub-step.
    Vec3 boundsMin = Vec3::Zero();
    Vec3 boundsMax = Vec3::Zero();
    Vec3 sweepVelocity = Vec3::Zero(); ///< The velocity that the search for contacts expects it to keep.
    double travel = 0;                 ///< The furthest that its surface can advance in this sub-step.
    double restingDepth = 0;           ///< Its deepest penetration in the last sub-step.

    bool inImpact = false; ///< It takes part in the impact that is being resolved.
    bool struck = false;   ///< An impact has changed its path since the last search for contacts.

    double drag = 0; ///< 1/s
    BodyIntegrator integrator = BodyIntegrator::SemiImplicitEuler;
    bool isAttached = false;   ///< A spring, a joint or a rope carries some of its weight.
    Velocity constraintChange; ///< What contacts and joints added to its velocity in the last sub-step.

    Vec3 geometricStiffness = Vec3::Zero(); ///< N m/rad, about its own axes, while steadyTautBodies sums it.

    bool moves() const { return !fixed && !asleep; }
    bool isSteppedBy(BodyIntegrator method) const { return moves() && integrator == method; }
    /// (m v^2 + w · I w) / 2
    double kineticEnergy() const
    {
        return (mass * velocity.v.squaredNorm() + inertia.dot((axes.transpose() * velocity.w).cwiseAbs2())) /
               2;
    }
    Vec3 toLocal(const Vec3& point) const { return axes.transpose() * (point - x); }
    Vec3 toWorld(const Vec3& point) const { return x + axes * point; }
    /// Turns a matrix that is diagonal in the body's own axes, such as its inertia, into the world's. With
    /// R = axes and R' its transpose, that is R D R'.
    Mat3 inWorldAxes(const Vec3& diagonal) const { return axes * diagonal.asDiagonal() * axes.transpose(); }

    /// To be called after q or asleep has changed.
    void updateDerived()
    {
        axes = q.toRotationMatrix();
        inverseMass = moves() ? 1 / mass : 0;
        inverseInertia = moves() ? inWorldAxes(inertia.cwiseInverse()) : Mat3::Zero();
    }

    /// Changes `target`, which is this body's velocity or push velocity. An impulse P at the arm r has the
    /// angular part r × P.
    void applyImpulse(Velocity& target, const Vec3& linear, const Vec3& angular) const
    {
        target.v += inverseMass * linear;
        target.w += inverseInertia * angular;
    }
};

/// What putIslandsToSleep adds up over the bodies of one island.
struct Island {
    bool anchored = false;       ///< It is held by something that does not move.
    bool hasConstraints = false; ///< Contacts or joints.
    bool rested = true;          ///< All of it has been slow for long enough.
    double mass = 0;
    std::array<double, 3> recentEnergy{};
};

Body makeBody(const BodySpec& spec);

} // namespace dtlab

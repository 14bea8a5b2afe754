#pragma once

#include "core/engine/scene.h"

namespace dtlab {

/// A linear and an angular velocity, in world axes.
struct Twist {
    Vec3 v = Vec3::Zero();
    Vec3 w = Vec3::Zero();

    /// The velocity of the point at `arm` from the centre.
    Vec3 at(const Vec3& arm) const { return v + w.cross(arm); }
};

struct Body {
    Twist velocity;
    Twist push; ///< Moves the body out of an overlap, and is forgotten at the end of the sub-step.
    double inverseMass = 0;             ///< Zero while the body is fixed or asleep.
    Mat3 inverseInertia = Mat3::Zero(); ///< Likewise; in world axes.

    Vec3 force = Vec3::Zero();
    Vec3 x = Vec3::Zero();
    Quat q = Quat::Identity();
    Mat3 axes = Mat3::Identity(); ///< q as a matrix: the body's own axes are its columns.

    Shape shape = Shape::Box;
    Vec3 halfSize = Vec3::Zero(); ///< A sphere has its radius three times.
    double mass = 0;
    Vec3 inertia = Vec3::Zero(); ///< About the body's own axes.
    double friction = 0;
    double restitution = 0;
    bool fixed = false;

    bool asleep = false;
    bool anchored = false; ///< Its island rests on something that cannot move away.
    double quietFor = 0;   ///< Seconds since it last moved noticeably.
    int island = 0;        ///< Bodies that fell asleep together share a number, and wake together.

    Vec3 low = Vec3::Zero(); ///< A box in world axes around all that it can reach in this sub-step.
    Vec3 high = Vec3::Zero();

    bool moves() const { return !fixed && !asleep; }
    Vec3 toLocal(const Vec3& point) const { return axes.transpose() * (point - x); }
    Vec3 toWorld(const Vec3& point) const { return x + axes * point; }

    /// Brings the derived members up to date with q and with sleep.
    void refresh()
    {
        axes = q.toRotationMatrix();
        inverseMass = moves() ? 1 / mass : 0;
        inverseInertia =
            moves() ? Mat3(axes * inertia.cwiseInverse().asDiagonal() * axes.transpose()) : Mat3::Zero();
    }

    /// Changes `twist`, this body's velocity or its push, by a linear and an angular impulse.
    void kick(Twist& twist, const Vec3& linear, const Vec3& angular) const
    {
        twist.v += inverseMass * linear;
        twist.w += inverseInertia * angular;
    }
};

Body makeBody(const BodySpec& spec);

} // namespace dtlab

#pragma once

#include "velocity_verlet.h"

#include <initializer_list>

namespace dtlab {

/// Yoshida's triple jump: three Verlet steps, the middle one backwards, whose errors cancel.
///
///     w = 1 / (2 - 2^(1/3)),   steps of  w dt,  (1 - 2w) dt,  w dt
///
/// Fourth order and symplectic. The cancelling relies on Verlet being reversible, so under a
/// force that depends on velocity the order is only two.
template <class Vector, Acceleration<Vector> A>
AcceleratedMotion<Vector> yoshida4(const A& a, double t, AcceleratedMotion<Vector> now, double dt)
{
    // [shown]
    constexpr double w = 1.3512071919596578;
    for (const double share : {w, 1 - 2 * w, w}) {
        now = velocityVerlet(a, t, now, share * dt);
        t += share * dt;
    }
    // [/shown]
    return now;
}

} // namespace dtlab

#include "core/engine/rigid/body.h"

namespace dtlab {

/// The principal moments of inertia, for a uniform solid of mass m:
///
///     a sphere of radius r:    I = 2/5 m r^2
///     a box of sides a, b, c:  I = m/12 (b^2 + c^2) about the axis along a, and likewise for b and c
Body makeBody(const BodySpec& spec)
{
    Body body{
        .velocity = spec.fixed ? Velocity{} : Velocity{spec.velocity, spec.spin},
        .x = spec.position,
        .q = spec.orientation(),
        .shape = spec.shape,
        .mass = spec.mass,
        .friction = spec.friction,
        .restitution = spec.restitution,
        .fixed = spec.fixed,
        .drag = spec.drag,
    };
    const Vec3 squares = spec.size.cwiseAbs2();
    switch (spec.shape) {
    case Shape::Box:
        body.halfSize = spec.size / 2;
        body.inertia = spec.mass / 12 * (Vec3::Constant(squares.sum()) - squares);
        break;
    case Shape::Sphere:
        body.halfSize = Vec3::Constant(spec.radius);
        body.inertia = Vec3::Constant(2.0 / 5 * spec.mass * spec.radius * spec.radius);
        break;
    case Shape::Ground: break; // A fixed plane has neither a size nor an inertia.
    }
    body.updateDerived();
    return body;
}

} // namespace dtlab

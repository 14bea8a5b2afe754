#include "core/engine/rigid/body.h"

namespace dtlab {

Body makeBody(const BodySpec& spec)
{
    const bool isSphere = spec.shape == Shape::Sphere;
    const Vec3 squares = spec.size.cwiseAbs2();
    Body body{
        .velocity = spec.fixed ? Twist{} : Twist{spec.velocity, spec.spin},
        .x = spec.position,
        .q = spec.orientation(),
        .shape = spec.shape,
        .halfSize = isSphere ? Vec3(Vec3::Constant(spec.radius)) : Vec3(spec.size / 2),
        .mass = spec.mass,
        .inertia = isSphere ? Vec3(Vec3::Constant(0.4 * spec.mass * spec.radius * spec.radius))
                            : Vec3(spec.mass / 12 * (Vec3::Constant(squares.sum()) - squares)),
        .friction = spec.friction,
        .restitution = spec.restitution,
        .fixed = spec.fixed,
    };
    body.refresh();
    return body;
}

} // namespace dtlab

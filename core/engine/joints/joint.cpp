#include "core/engine/joints/joint.h"

namespace dtlab {

Joint makeJoint(const JointSpec& spec, const std::array<Vec3, 2>& ends, const std::vector<Body>& bodies)
{
    Joint joint{.kind = spec.kind, .a = spec.a, .b = spec.b.value_or(static_cast<int>(bodies.size()) - 1)};
    const Body& a = bodies[joint.a];
    const Body& b = bodies[joint.b];
    joint.anchorA = a.toLocal(ends[0]);
    joint.anchorB = b.toLocal(ends[1]);
    joint.length = (ends[0] - ends[1]).norm();
    if (spec.kind == JointKind::Hinge) {
        const Vec3 axis = spec.axis.normalized();
        const Vec3 across = axis.unitOrthogonal();
        joint.axisA = a.axes.transpose() * axis;
        joint.frameB << across, axis.cross(across), axis;
        joint.frameB = b.axes.transpose() * joint.frameB;
        joint.lastSpeed = axis.dot(a.velocity.w - b.velocity.w);
        joint.motorSpeed = spec.motorSpeed;
        joint.motorTorque = spec.motorTorque;
    }
    return joint;
}

} // namespace dtlab

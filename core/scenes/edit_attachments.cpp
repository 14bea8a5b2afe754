#include "core/scenes/edit_attachments.h"

#include "core/engine/rigid/body.h"
#include "core/scenes/attachment_keys.h"
#include "core/scenes/edit_scene.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

template <class Spec>
Result<void> changeAttachment(const Scene& scene, Spec& attachment, Spec changed, const Node& keys)
{
    Reader in;
    readAttachment(in, keys, changed, scene);
    return in.finish(changed).map([&](const Spec& checked) { attachment = checked; });
}

} // namespace

void attachSpring(Scene& scene, int body)
{
    constexpr double omegaSquared = 40; // 1/s^2: about one swing a second, whatever its mass.
    const Body made = makeBody(scene.bodies[body]);
    const double height = std::max(1.0, 3 * made.halfSize.maxCoeff());
    scene.springs.push_back({.body = body,
                             .anchor = tidied(made.x + height * Vec3::UnitY()),
                             .stiffness = omegaSquared * made.mass,
                             .length = std::round(900 * height) / 1000});
}

void attachHinge(Scene& scene, int body)
{
    const Body made = makeBody(scene.bodies[body]);
    scene.joints.push_back({.a = body, .anchor = tidied(made.toWorld({0, made.halfSize.y(), 0}))});
}

Result<void> setAttachmentKeys(Scene& scene, SpringSpec& spring, const Node& keys)
{
    return changeAttachment(scene, spring, spring, keys);
}

/// A form changes one key at a time, so a joint that becomes a rod to the world is given a point to hang
/// from.
Result<void> setAttachmentKeys(Scene& scene, JointSpec& joint, const Node& keys)
{
    JointSpec hung = joint;
    hung.otherAnchor = joint.otherAnchor.value_or(tidied(endsOf(scene, joint)[0] + Vec3::UnitY()));
    return changeAttachment(scene, joint, joint, keys).or_else([&](const Message& /*first*/) {
        return changeAttachment(scene, joint, hung, keys);
    });
}

} // namespace dtlab

#include "core/engine/scene.h"

#include "core/engine/collision/signed_distance.h"

#include <algorithm>
#include <numbers>

namespace dtlab {

Quat Pose::orientation() const
{
    const Vec3 angles = rotation * (std::numbers::pi / 180);
    const auto about = [&](int axis) { return Eigen::AngleAxisd(angles[axis], Eigen::Vector3d::Unit(axis)); };
    const Quat turned(about(2) * about(1) * about(0));
    return turned;
}

int Scene::substeps() const
{
    const auto needsShortSteps = [](const ThreadSpec& thread) {
        return thread.model != ClothModel::Implicit;
    };
    return settings.substeps.value_or(
        std::ranges::any_of(cloths, needsShortSteps) || std::ranges::any_of(ropes, needsShortSteps) ? 8 : 4);
}

const ObjectSpec& Scene::object(int index) const
{
    return *visitObject(*this, index, [](const ObjectSpec& spec) { return &spec; });
}

double Scene::particleCount() const
{
    double count = 0;
    for (const ClothSpec& cloth : cloths)
        count += 1.0 * cloth.points[0] * cloth.points[1];
    for (const RopeSpec& rope : ropes)
        count += rope.points;
    for (const SoftSpec& soft : softs)
        count += 1.0 * soft.points[0] * soft.points[1] * soft.points[2];
    return count;
}

std::array<Vec3, 2> endsOf(const Scene& scene, const JointSpec& joint)
{
    const Vec3 onA = joint.anchor.value_or(scene.bodies[joint.a].position);
    if (joint.kind != JointKind::Distance)
        return {onA, onA};
    return {onA, joint.otherAnchor.value_or(joint.b ? scene.bodies[*joint.b].position : Vec3::Zero())};
}

std::array<Vec3, 2> endsOf(const Scene& scene, const RopeSpec& rope)
{
    const auto centre = [&](const RopeEnd& end) {
        return end.body ? scene.bodies[*end.body].position : end.point;
    };
    // Bisection on the body's signed distance. The rope keeps half of its thickness from the surface.
    const auto place = [&](const RopeEnd& end, Vec3 outside) {
        constexpr int bisections = 60; // Enough for every digit of a double.
        if (!end.body)
            return end.point;
        const Body body = makeBody(scene.bodies[*end.body]);
        Vec3 inside = body.x;
        for (int i = 0; i < bisections; ++i) {
            const Vec3 middle = (inside + outside) / 2;
            (signedDistance(body, middle).distance < rope.thickness / 2 ? inside : outside) = middle;
        }
        return outside;
    };
    const Vec3 from = place(rope.from, centre(rope.to));
    return {from, place(rope.to, from)};
}

std::vector<BodyIntegrator> integratorsOf(const Scene& scene)
{
    std::vector<BodyIntegrator> integrators(scene.bodies.size());
    std::ranges::transform(scene.bodies, integrators.begin(), &BodySpec::integrator);
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (const SpringSpec& spring : scene.springs) {
            if (!spring.other || scene.bodies[spring.body].fixed || scene.bodies[*spring.other].fixed)
                continue;
            BodyIntegrator& one = integrators[spring.body];
            BodyIntegrator& other = integrators[*spring.other];
            spreading = spreading || one != other;
            one = other = std::max(one, other);
        }
    }
    return integrators;
}

Message labelOf(const Scene& scene, int object)
{
    if (object >= scene.objectCount())
        return phrase("dropped box %1").arg(object - scene.objectCount() + 1);
    return scene.object(object).label.empty() ? verbatim(scene.object(object).name)
                                              : scene.object(object).label;
}

std::string colourOf(const Scene& scene, int object)
{
    constexpr std::array usual{"#3f8bb5", "#e0a030", "#4f9d7a", "#d9574a", "#8a63b8", "#86c0cf"};
    if (object < scene.objectCount() && !scene.object(object).colour.empty())
        return scene.object(object).colour;
    const bool isFixed = object < std::ssize(scene.bodies) && scene.bodies[object].fixed;
    return isFixed ? "#b9b2a6" : usual[object % usual.size()];
}

} // namespace dtlab

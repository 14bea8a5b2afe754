#include "core/engine/scene.h"

#include <numbers>

namespace dtlab {

Quat Pose::orientation() const
{
    const Vec3 angles = rotation * (std::numbers::pi / 180);
    const auto about = [&](int axis) { return Eigen::AngleAxisd(angles[axis], Eigen::Vector3d::Unit(axis)); };
    const Quat turned(about(2) * about(1) * about(0));
    return turned;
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

Message labelOf(const Scene& scene, int object)
{
    if (object >= scene.objectCount())
        return phrase("dropped box %1").arg(object - scene.objectCount() + 1);
    return scene.object(object).label.empty() ? verbatim(scene.object(object).name)
                                              : scene.object(object).label;
}

} // namespace dtlab

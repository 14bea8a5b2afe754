#include "core/microscope/sketch.h"

namespace dtlab {

void Sketch::normal(const Vec3& at, const Vec3& direction)
{
    arrow(Annotation::Quantity::Direction, Hue::Purple, at, direction, "n");
}

void Sketch::velocities(const Vec3& at, const Vec3& before, const Vec3& after, const std::string& name)
{
    const std::string v = name.empty() ? "v" : "v_" + name;
    arrow(Annotation::Quantity::Velocity, Hue::Green, at, before, v).isEarlier = true;
    arrow(Annotation::Quantity::Velocity, Hue::Green, at, after, v + "'").isResult = true;
}

void Sketch::move(const Vec3& before, const Vec3& after, std::string label)
{
    add(Annotation::Kind::Ring, Hue::Plain, {before});
    arrow(Annotation::Quantity::Move, Hue::Blue, before, after - before, std::move(label)).isResult = true;
}

void Sketch::box(Annotation::Kind kind, Hue hue, const Vec3& centre, const Vec3& halfSize, const Mat3& axes)
{
    // Corner number i has the signs of its three bits. An edge joins two that differ in one bit.
    const auto corner = [&](int i) -> Vec3 {
        return centre + axes * halfSize.cwiseProduct(Vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
    };
    for (int i = 0; i < 8; ++i)
        for (const int bit : {1, 2, 4})
            if ((i & bit) == 0)
                add(kind, hue, {corner(i), corner(i | bit)});
}

} // namespace dtlab

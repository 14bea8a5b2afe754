#include "core/engine/collision/clipping.h"
#include "core/engine/collision/separating_axis.h"
#include "core/microscope/explain.h"

#include <fmt/format.h>

#include <algorithm>

namespace dtlab {
namespace {

/// Half the length of the box's shadow on a line in this direction.
double shadowRadius(const Body& box, const Vec3& direction)
{
    return (box.axes.transpose() * direction).cwiseAbs().dot(box.halfSize);
}

/// An axis beside the two boxes, and their shadows on it. With `isChosen`, also the lines that cast them.
void sketchShadows(Sketch& sketch, const Body& a, const Body& b, const Vec3& axis, bool isOfB, bool isChosen)
{
    // Seen along z, A's axes lie below and to the left of the boxes, and B's on the other two sides.
    Vec3 aside =
        std::abs(axis.z()) < 0.9 ? Vec3(axis.cross(Vec3::UnitZ()).normalized()) : Vec3(axis.unitOrthogonal());
    aside *= (aside.x() + 2 * aside.y() > 0) == isOfB ? 1 : -1;
    const double size = std::min(a.halfSize.norm(), b.halfSize.norm());
    const Vec3 origin =
        a.x + aside * (std::max(shadowRadius(a, aside), aside.dot(b.x - a.x) + shadowRadius(b, aside)) +
                       0.3 * size);
    const auto onAxis = [&](double along, double off = 0) -> Vec3 {
        return origin + along * axis + off * size * aside;
    };
    const double radiusA = shadowRadius(a, axis);
    const double radiusB = shadowRadius(b, axis);
    const double centreB = axis.dot(b.x - a.x);

    const std::size_t first = sketch.marks.size();
    sketch.add(Annotation::Kind::Line, isChosen ? Hue::Purple : Hue::Plain,
               {onAxis(std::min(-radiusA, centreB - radiusB) - 0.3 * size),
                onAxis(std::max(radiusA, centreB + radiusB) + 0.3 * size)});
    sketch.add(Annotation::Kind::Bar, Hue::Blue, {onAxis(-radiusA, -0.05), onAxis(radiusA, -0.05)},
               isChosen ? "2r_A" : "");
    sketch.add(Annotation::Kind::Bar, Hue::Green,
               {onAxis(centreB - radiusB, 0.05), onAxis(centreB + radiusB, 0.05)}, isChosen ? "2r_B" : "");
    if (!isChosen) {
        for (Annotation& mark : std::span(sketch.marks).subspan(first))
            mark.isEarlier = true;
        return;
    }
    sketch.add(Annotation::Kind::Bar, Hue::Red, {onAxis(radiusA, 0.16), onAxis(centreB - radiusB, 0.16)}, "s")
        .isResult = true;
    const auto furthestCorner = [](const Body& box, const Vec3& direction) {
        return box.toWorld((box.axes.transpose() * direction).cwiseSign().cwiseProduct(box.halfSize));
    };
    for (const double side : {-1.0, 1.0}) {
        sketch.add(Annotation::Kind::Dashes, Hue::Blue,
                   {furthestCorner(a, side * axis), onAxis(side * radiusA, -0.05)});
        sketch.add(Annotation::Kind::Dashes, Hue::Green,
                   {furthestCorner(b, side * axis), onAxis(centreB + side * radiusB, 0.05)});
    }
}

void sketchFace(Sketch& sketch, const std::array<Vec3, 4>& corners, Hue hue)
{
    sketch.add(Annotation::Kind::Bar, hue, {corners[0], corners[1], corners[2], corners[3], corners[0]});
}

/// The reference face with the four planes that clip, and the incident face that they cut.
void sketchClipping(Sketch& sketch, const Body& reference, const Body& incident, const Vec3& outward)
{
    sketchFace(sketch, faceTowards(incident, -outward), Hue::Green);
    if (reference.shape == Shape::Ground)
        return;
    const std::array<Vec3, 4> face = faceTowards(reference, outward);
    sketchFace(sketch, face, Hue::Blue);
    const Vec3 reach = 0.5 * std::min(reference.halfSize.norm(), incident.halfSize.norm()) * outward;
    for (const Vec3& corner : face)
        sketch.add(Annotation::Kind::Dashes, Hue::Blue, {corner - reach, corner + reach});
}

} // namespace

void explainBounds(const Exhibit& it)
{
    const Body& body = it.after.bodies[it.part.index];
    const auto pairs = std::ranges::count_if(it.after.pairs, [&](const std::array<int, 2>& pair) {
        return pair[0] == it.part.index || pair[1] == it.part.index;
    });
    it.sketch.box(Annotation::Kind::Line, pairs > 0 ? Hue::Red : Hue::Blue,
                  (body.boundsMin + body.boundsMax) / 2, (body.boundsMax - body.boundsMin) / 2);
    for (int axis = 0; axis < 3; ++axis) {
        const std::string letter{static_cast<char>('x' + axis)};
        it.working.show(
            {letter, fmt::format(R"(({0}_\text{{min}},{0}_\text{{max}}))", letter), Hue::Plain, "m"},
            std::array{body.boundsMin[axis], body.boundsMax[axis]});
    }
    it.working.input({"own_pairs"}, static_cast<double>(pairs));
    it.working.input({"pairs"}, static_cast<double>(it.after.pairs.size()));
}

void explainSeparatingAxis(const Exhibit& it)
{
    const Manifold& manifold = it.after.manifolds[it.part.index];
    const Body& a = it.after.bodies[manifold.a];
    const Body& b = it.after.bodies[manifold.b];
    const Vec3& n = manifold.normal;

    // The faces that were tried too. One that looks along z, or along an axis already drawn, would only
    // clutter.
    std::vector<Vec3> drawn{n, Vec3::UnitZ()};
    std::vector<double> separations;
    const auto tryAxis = [&](const CandidateAxis& candidate) {
        const Vec3 axis = a.axes * candidate.direction;
        separations.push_back(candidate.separation);
        if (std::ranges::none_of(drawn, [&](const Vec3& other) { return std::abs(other.dot(axis)) > 0.99; }))
            sketchShadows(it.sketch, a, b, drawn.emplace_back(axis),
                          candidate.axis.kind == ContactAxis::Kind::FaceOfB, false);
    };
    BoxProjections(a, b).forFacesOfA(tryAxis);
    BoxProjections(a, b).forFacesOfB(tryAxis);
    sketchShadows(it.sketch, a, b, n, manifold.axis.kind == ContactAxis::Kind::FaceOfB, true);
    it.sketch.normal(a.x, n);

    Working& w = it.working;
    w.show({"of_a", R"(s_\text{A})", Hue::Plain, "m"}, std::span(separations).first(3));
    w.show({"of_b", R"(s_\text{B})", Hue::Plain, "m"}, std::span(separations).last(3));
    const Filled distance = w.input({"distance", R"(\purple{n}\cdot(x_B - x_A))"}, n.dot(b.x - a.x));
    const Filled radiusA = w.input({"radius_a", "r_A", Hue::Blue}, shadowRadius(a, n));
    const Filled radiusB = w.input({"radius_b", "r_B", Hue::Green}, shadowRadius(b, n));
    w.conclude({"s", "s", Hue::Red, "m"}, distance - radiusA - radiusB, manifold.separation);
}

void explainContactPoints(const Exhibit& it)
{
    const Manifold& manifold = it.after.manifolds[it.part.index];
    Body a = it.after.bodies[manifold.a];
    Body b = it.after.bodies[manifold.b];
    a.x = manifold.centreA; // Where they will be when they meet.
    b.x = manifold.centreB;
    if (a.shape != Shape::Sphere && b.shape != Shape::Sphere) {
        if (manifold.axis.kind == ContactAxis::Kind::FaceOfA)
            sketchClipping(it.sketch, a, b, manifold.normal);
        else if (manifold.axis.kind == ContactAxis::Kind::FaceOfB)
            sketchClipping(it.sketch, b, a, -manifold.normal);
    }
    std::vector<double> separations;
    for (const ContactPoint& point : manifold.points()) {
        separations.push_back(point.separation);
        it.sketch.add(Annotation::Kind::Dot, Hue::Red, {point.position}).isResult = true;
    }
    const Vec3& closest = manifold.closestPoint().position;
    it.sketch.normal(closest, manifold.normal);

    it.working.input({"points"}, manifold.count);
    it.working.input({"s"}, manifold.closestPoint().separation);
    it.working.show({"n", "n", Hue::Purple}, std::span(manifold.normal.data(), 3));
    it.working.show({"s", "s", Hue::Red, "m"}, separations);
    it.working.show({"p", "p", Hue::Red, "m"}, std::span(closest.data(), 3));
    it.working.show({"reach", R"(s_\text{max})", Hue::Plain, "m"}, manifold.speculativeDistance);
}

void explainFeatureIds(const Exhibit& it)
{
    const Manifold& manifold = it.after.manifolds[it.part.index];
    const auto idsIn = [](const Manifold& each) {
        std::vector<double> ids;
        for (const ContactPoint& point : each.points())
            ids.push_back(point.featureId);
        return ids;
    };
    for (const ContactPoint& point : manifold.points())
        it.sketch.add(Annotation::Kind::Dot, Hue::Red, {point.position}, std::to_string(point.featureId));
    constexpr int allDigits = 9;
    it.working.show({"id", R"(\text{id})", Hue::Red, "", allDigits}, idsIn(manifold));
    for (const Manifold& old : it.after.oldManifolds)
        if (old.bodies() == manifold.bodies())
            it.working.show({"old_id", R"(\text{id}_\text{prev})", Hue::Plain, "", allDigits}, idsIn(old));
}

void explainParticleContact(const Exhibit& it)
{
    const ParticleContact& contact = it.after.particleContacts[it.part.index];
    const Vec3 point = contact.interpolate(it.after.particles, &Particle::x);
    it.sketch.add(Annotation::Kind::Dot, Hue::Red, {point});
    it.sketch.normal(point, contact.normal);
    it.working.show({"n", "n", Hue::Purple}, std::span(contact.normal.data(), 3));
    it.working.show({"s", "s", Hue::Red, "m"}, contact.separation);
}

} // namespace dtlab

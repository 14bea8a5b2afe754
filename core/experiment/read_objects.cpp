#include "core/experiment/read_objects.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/experiment/keywords.h"

#include <algorithm>

namespace dtlab {
namespace {

constexpr Bounds moderate{0, 1e9};

template <std::size_t Size>
std::array<int, Size> readCounts(Reader& in, const Node& node, int least)
{
    std::array<int, Size> counts{};
    in.numbers(node, Size);
    for (std::size_t i = 0; i < Size; ++i)
        counts[i] = in.failed() ? least : in.count(node.items[i], least, std::numeric_limits<int>::max());
    return counts;
}

std::vector<Key> sharedKeys(Reader& in, ObjectSpec& object)
{
    return {
        in.key("name", object.name),
        in.key("label", object.label),
        {"colour",
         [&](const Node& node) {
             object.colour = lowerCase(in.text(node));
             if (object.colour.size() != 7 || object.colour[0] != '#' ||
                 object.colour.find_first_not_of("0123456789abcdef", 1) != std::string::npos)
                 in.fail(phrase("A colour is written as in \"#d98e48\"."), node);
         }},
        vectorKey(in, "velocity", object.velocity),
        in.key("mass", object.mass, magnitude),
        in.key("friction", object.friction, moderate),
    };
}

std::vector<Key> poseKeys(Reader& in, Pose& pose)
{
    return {vectorKey(in, "position", pose.position), vectorKey(in, "rotation", pose.rotation)};
}

std::vector<Key> threadKeys(Reader& in, ThreadSpec& thread)
{
    return {
        in.key("model", thread.model, keywords::clothModels()),
        in.key("compliance", thread.compliance, moderate),
        in.key("stiffness", thread.stiffness, {1e-9, 1e15}),
        in.key("tethers", thread.tethers),
        in.key("self_collision", thread.selfCollision),
        in.key("thickness", thread.thickness, magnitude),
        in.key("drag", thread.drag, moderate),
        {"wind", [&](const Node& node) { thread.wind = readVector(in, node); }},
    };
}

std::vector<Key> keysOf(Reader& in, BodySpec& body)
{
    return poseKeys(in, body) + std::vector{
                                    body.shape == Shape::Box ? vectorKey(in, "size", body.size, magnitude)
                                                             : in.key("radius", body.radius, magnitude),
                                    vectorKey(in, "spin", body.spin),
                                    in.key("fixed", body.fixed),
                                    in.key("restitution", body.restitution, zeroToOne),
                                };
}

std::vector<Key> keysOf(Reader& in, ClothSpec& cloth)
{
    const auto readPins = [&](const Node& node) {
        cloth.pins.clear();
        for (const Node& item : Reader::list(node)) {
            const auto [i, j] = cloth.pins.emplace_back(readCounts<2>(in, item, 0));
            if (i >= cloth.points[0] || j >= cloth.points[1])
                in.fail(phrase("The pin [%1, %2] is outside the cloth, whose last point is [%3, %4].")
                            .arg(i)
                            .arg(j)
                            .arg(cloth.points[0] - 1)
                            .arg(cloth.points[1] - 1),
                        item);
        }
    };
    const auto readSize = [&](const Node& node) {
        std::ranges::copy(in.numbers(node, 2, magnitude), cloth.size.begin());
    };
    return poseKeys(in, cloth) + threadKeys(in, cloth) +
           std::vector<Key>{
               {"size", readSize},
               {"points", [&](const Node& node) { cloth.points = readCounts<2>(in, node, 2); }},
               {"pins", readPins},
               in.key("shear_compliance", cloth.shearCompliance, moderate),
               in.key("bend_compliance", cloth.bendCompliance, moderate),
           };
}

std::vector<Key> keysOf(Reader& in, RopeSpec& rope)
{
    const auto readPins = [&](const Node& node) {
        rope.pins.clear();
        for (const Node& item : Reader::list(node))
            if (rope.pins.emplace_back(in.count(item, 0, std::numeric_limits<int>::max())) >= rope.points)
                in.fail(phrase("The pin %1 is outside the rope, whose last point is %2.")
                            .arg(rope.pins.back())
                            .arg(rope.points - 1),
                        item);
    };
    return threadKeys(in, rope) +
           std::vector<Key>{
               vectorKey(in, "from", rope.from),
               vectorKey(in, "to", rope.to),
               {"points",
                [&](const Node& node) { rope.points = in.count(node, 2, std::numeric_limits<int>::max()); }},
               {"pins", readPins},
           };
}

std::vector<Key> keysOf(Reader& in, SoftSpec& soft)
{
    return poseKeys(in, soft) +
           std::vector<Key>{
               vectorKey(in, "size", soft.size, magnitude),
               {"points", [&](const Node& node) { soft.points = readCounts<3>(in, node, 2); }},
               in.key("stiffness", soft.stiffness, {1e-9, 1e15}),
               in.key("integrator", soft.integrator, keywords::softIntegrators()),
           };
}

} // namespace

Vec3 readVector(Reader& in, const Node& node, Bounds bounds)
{
    const std::vector<double> parts = in.numbers(node, 3, bounds);
    return {parts[0], parts[1], parts[2]};
}

Key vectorKey(Reader& in, std::string name, Vec3& target, Bounds bounds)
{
    return {std::move(name),
            [&in, &target, bounds](const Node& node) { target = readVector(in, node, bounds); }};
}

void readObject(Reader& in, const Node& table, Scene& scene, int object)
{
    visitObject(scene, object, [&]<class Spec>(Spec& spec) {
        in.table(table, sharedKeys(in, spec) + keysOf(in, spec));
        if constexpr (std::is_same_v<Spec, RopeSpec>)
            if ((spec.to - spec.from).norm() < magnitude.least)
                in.fail(phrase("A rope’s “from” and “to” must be different points."), table);
    });
    checkLimits(in, scene, table);
}

void checkLimits(Reader& in, const Scene& scene, const Node& place)
{
    if (std::ssize(scene.bodies) > limits::bodies)
        in.fail(phrase("A scene may have at most %1 bodies.").arg(limits::bodies), place);
    if (scene.particleCount() > limits::particles)
        in.fail(phrase("That makes %1 particles, and a scene may have at most %2.")
                    .arg(exactText(scene.particleCount()))
                    .arg(limits::particles),
                place);
}

} // namespace dtlab

#include "core/experiment/read_scene.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/experiment/keywords.h"

#include <algorithm>

namespace dtlab {
namespace {

// Beyond these, squares and inverses would leave the range of a double, or cancel to nothing.
constexpr Bounds magnitude{1e-9, 1e9};
constexpr Bounds coordinate{-1e9, 1e9};

Vec3 readVector(Reader& in, const Node& node, Bounds bounds = coordinate)
{
    const std::vector<double> parts = in.numbers(node, 3, bounds);
    return {parts[0], parts[1], parts[2]};
}

Key vectorKey(Reader& in, std::string name, Vec3& target, Bounds bounds = coordinate)
{
    return {std::move(name),
            [&in, &target, bounds](const Node& node) { target = readVector(in, node, bounds); }};
}

void readObject(Reader& in, const Node& table, ObjectSpec& object, std::vector<Key> keys)
{
    keys.insert(keys.end(),
                {
                    in.key("name", object.name),
                    in.key("label", object.label),
                    {"colour",
                     [&](const Node& node) {
                         object.colour = lowerCase(in.text(node));
                         if (object.colour.size() != 7 || object.colour[0] != '#' ||
                             object.colour.find_first_not_of("0123456789abcdef", 1) != std::string::npos)
                             in.fail(phrase("A colour is written as in \"#d98e48\"."), node);
                     }},
                    vectorKey(in, "position", object.position),
                    vectorKey(in, "rotation", object.rotation),
                    vectorKey(in, "velocity", object.velocity),
                    in.key("mass", object.mass, magnitude),
                    in.key("friction", object.friction, notNegative),
                });
    in.table(table, keys);
}

void readBody(Reader& in, const Node& table, Shape shape, Scene& scene)
{
    if (std::ssize(scene.bodies) == limits::bodies)
        in.fail(phrase("A scene may have at most %1 bodies.").arg(limits::bodies), table);
    if (in.failed())
        return;
    BodySpec body;
    body.shape = shape;
    body.name = (shape == Shape::Box ? "box " : "sphere ") +
                std::to_string(std::ranges::count(scene.bodies, shape, &BodySpec::shape) + 1);
    readObject(in, table, body,
               {
                   shape == Shape::Box ? vectorKey(in, "size", body.size, magnitude)
                                       : in.key("radius", body.radius, magnitude),
                   vectorKey(in, "spin", body.spin),
                   in.key("fixed", body.fixed),
                   in.key("restitution", body.restitution, zeroToOne),
               });

    // Boxes stand before spheres, even where a later layer adds them.
    const auto place = std::ranges::upper_bound(scene.bodies, shape, {}, &BodySpec::shape);
    for (SpringSpec& spring : scene.springs)
        spring.body += spring.body >= place - scene.bodies.begin() ? 1 : 0;
    scene.bodies.insert(place, body);
}

std::array<int, 2> readIndices(Reader& in, const Node& node, int least)
{
    in.numbers(node, 2);
    if (in.failed())
        return {least, least};
    constexpr int most = std::numeric_limits<int>::max();
    return {in.count(node.items[0], least, most), in.count(node.items[1], least, most)};
}

void readCloth(Reader& in, const Node& table, Scene& scene)
{
    ClothSpec cloth;
    cloth.name = "cloth " + std::to_string(scene.cloths.size() + 1);
    readObject(
        in, table, cloth,
        {
            {"size",
             [&](const Node& node) {
                 std::ranges::copy(in.numbers(node, 2, magnitude), cloth.size.begin());
             }},
            {"points", [&](const Node& node) { cloth.points = readIndices(in, node, 2); }},
            {"pins",
             [&](const Node& node) {
                 for (const Node& item : Reader::list(node)) {
                     const auto [i, j] = cloth.pins.emplace_back(readIndices(in, item, 0));
                     if (i >= cloth.points[0] || j >= cloth.points[1])
                         in.fail(
                             phrase("The pin [%1, %2] is outside the cloth, whose last point is [%3, %4].")
                                 .arg(i)
                                 .arg(j)
                                 .arg(cloth.points[0] - 1)
                                 .arg(cloth.points[1] - 1),
                             item);
                 }
             }},
            {"model", [&](const Node& node) { in.choice(node, {"xpbd"}); }},
            in.key("compliance", cloth.compliance, notNegative),
            in.key("shear_compliance", cloth.shearCompliance, notNegative),
            in.key("bend_compliance", cloth.bendCompliance, notNegative),
            in.key("thickness", cloth.thickness, magnitude),
            in.key("drag", cloth.drag, notNegative),
            {"wind", [&](const Node& node) { cloth.wind = readVector(in, node); }},
        });
    if (in.failed())
        return;
    scene.cloths.push_back(cloth);
    std::int64_t particles = 0;
    for (const ClothSpec& each : scene.cloths)
        particles += static_cast<std::int64_t>(each.points[0]) * each.points[1];
    if (particles > limits::particles)
        in.fail(phrase("That makes %1 particles, and a scene may have at most %2.")
                    .arg(particles)
                    .arg(limits::particles),
                table);
}

/// The number of the object that `node` names, among the first `count`.
int objectNamed(Reader& in, const Node& node, const Scene& scene, int count)
{
    const std::string name = in.text(node);
    std::vector<std::string> names;
    for (int i = 0; i < count; ++i) {
        if (scene.object(i).name == name)
            return i;
        names.push_back(scene.object(i).name);
    }
    in.fail(withSuggestion(phrase("No object that fits here is named “%1”.").arg(name), name, names), node);
    return 0;
}

void readSpring(Reader& in, const Node& table, Scene& scene)
{
    SpringSpec spring;
    in.table(table, {
                        {"body",
                         [&](const Node& node) {
                             spring.body =
                                 objectNamed(in, node, scene, static_cast<int>(scene.bodies.size()));
                         }},
                        vectorKey(in, "anchor", spring.anchor),
                        in.key("stiffness", spring.stiffness, notNegative),
                        in.key("length", spring.length, notNegative),
                    });
    in.require(table, "body");
    scene.springs.push_back(spring);
}

void readSettings(Reader& in, const Node& table, Settings& settings)
{
    constexpr int mostRepeats = 1000;
    in.table(
        table,
        {
            {"substeps", [&](const Node& node) { settings.substeps = in.count(node, 1, mostRepeats); }},
            {"iterations", [&](const Node& node) { settings.iterations = in.count(node, 1, mostRepeats); }},
            {"cloth_iterations",
             [&](const Node& node) { settings.clothIterations = in.count(node, 1, mostRepeats); }},
            in.key("gravity", settings.gravity, coordinate),
            in.key("ground", settings.ground),
            in.key("ground_friction", settings.groundFriction, notNegative),
            in.key("collisions", settings.collisions),
            in.key("friction", settings.friction),
            in.key("sleep", settings.sleep),
            {"push_out",
             [&](const Node& node) {
                 settings.pushOut = static_cast<PushOut>(in.choice(node, keywords::pushOuts()));
             }},
            in.key("bias", settings.bias, zeroToOne),
            {"coupling",
             [&](const Node& node) {
                 settings.coupling = static_cast<Coupling>(in.choice(node, keywords::couplings()));
             }},
        });
}

void readView(Reader& in, const Node& table, const Scene& scene, View& view)
{
    in.table(table, {
                        vectorKey(in, "target", view.target),
                        in.key("distance", view.distance, {0, 1e9}),
                        in.key("azimuth", view.azimuth, coordinate),
                        in.key("elevation", view.elevation, {-89, 89}),
                        {"track",
                         [&](const Node& node) {
                             view.tracked = objectNamed(in, node, scene, scene.objectCount());
                         }},
                    });
}

} // namespace

std::vector<Key> sceneKeys(Reader& reader, Scene& scene, View& view)
{
    const auto each = [](std::string name, auto readOne) {
        return Key{std::move(name),
                   [readOne](const Node& node) { std::ranges::for_each(Reader::list(node), readOne); }};
    };
    return {
        {"set", [&](const Node& table) { readSettings(reader, table, scene.settings); }},
        each("box", [&](const Node& table) { readBody(reader, table, Shape::Box, scene); }),
        each("sphere", [&](const Node& table) { readBody(reader, table, Shape::Sphere, scene); }),
        each("cloth", [&](const Node& table) { readCloth(reader, table, scene); }),
        each("spring", [&](const Node& table) { readSpring(reader, table, scene); }),
        {"view", [&](const Node& table) { readView(reader, table, scene, view); }},
    };
}

} // namespace dtlab

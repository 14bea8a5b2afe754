#include "core/experiment/write_scene.h"

#include "core/experiment/keywords.h"

namespace dtlab {
namespace {

std::string vectorText(const Vec3& vector)
{
    return tomlNumbers({vector.data(), 3});
}

std::string indicesText(const std::array<int, 2>& indices)
{
    return tomlList({std::to_string(indices[0]), std::to_string(indices[1])});
}

void writeSettings(TomlWriter& out, const Settings& settings)
{
    out.entry("iterations", std::to_string(settings.iterations));
    out.entry("cloth_iterations", std::to_string(settings.clothIterations));
    out.entry("gravity", tomlNumber(settings.gravity));
    out.entry("ground", tomlFlag(settings.ground));
    out.entry("ground_friction", tomlNumber(settings.groundFriction));
    out.entry("collisions", tomlFlag(settings.collisions));
    out.entry("friction", tomlFlag(settings.friction));
    out.entry("sleep", tomlFlag(settings.sleep));
    out.entry("push_out", tomlText(keywords::wordFor(settings.pushOut, keywords::pushOuts())));
    out.entry("bias", tomlNumber(settings.bias));
    out.entry("coupling", tomlText(keywords::wordFor(settings.coupling, keywords::couplings())));
}

void writeObject(TomlWriter& out, std::string_view kind, const ObjectSpec& object)
{
    out.section(kind, true);
    out.entry("name", tomlText(object.name));
    if (!object.label.empty())
        out.entry("label", tomlWords(object.label));
    if (!object.colour.empty())
        out.entry("colour", tomlText(object.colour));
    out.entry("position", vectorText(object.position));
    out.entry("rotation", vectorText(object.rotation));
    out.entry("velocity", vectorText(object.velocity));
    out.entry("mass", tomlNumber(object.mass));
    out.entry("friction", tomlNumber(object.friction));
}

void writeBody(TomlWriter& out, const BodySpec& body)
{
    const bool isBox = body.shape == Shape::Box;
    writeObject(out, isBox ? "box" : "sphere", body);
    out.entry(isBox ? "size" : "radius", isBox ? vectorText(body.size) : tomlNumber(body.radius));
    out.entry("spin", vectorText(body.spin));
    out.entry("fixed", tomlFlag(body.fixed));
    out.entry("restitution", tomlNumber(body.restitution));
}

void writeCloth(TomlWriter& out, const ClothSpec& cloth)
{
    writeObject(out, "cloth", cloth);
    out.entry("size", tomlNumbers(cloth.size));
    out.entry("points", indicesText(cloth.points));
    std::vector<std::string> pins;
    pins.reserve(cloth.pins.size());
    for (const std::array<int, 2>& pin : cloth.pins)
        pins.push_back(indicesText(pin));
    out.entry("pins", tomlList(pins));
    out.entry("compliance", tomlNumber(cloth.compliance));
    out.entry("shear_compliance", tomlNumber(cloth.shearCompliance));
    out.entry("bend_compliance", tomlNumber(cloth.bendCompliance));
    out.entry("thickness", tomlNumber(cloth.thickness));
    out.entry("drag", tomlNumber(cloth.drag));
    if (cloth.wind)
        out.entry("wind", vectorText(*cloth.wind));
}

} // namespace

void writeScene(TomlWriter& out, const Scene& scene, const View& view)
{
    if (scene.objectCount() == 0)
        out.entry("box", "[]"); // Something must mark the file as a scene.
    out.section("set");
    out.entry("substeps", std::to_string(scene.substeps()));
    writeSettings(out, scene.settings);

    out.section("view");
    out.entry("target", vectorText(view.target));
    out.entry("distance", tomlNumber(view.distance));
    out.entry("azimuth", tomlNumber(view.azimuth));
    out.entry("elevation", tomlNumber(view.elevation));
    if (view.tracked < scene.objectCount())
        out.entry("track", tomlText(scene.object(view.tracked).name));

    for (const BodySpec& body : scene.bodies)
        writeBody(out, body);
    for (const ClothSpec& cloth : scene.cloths)
        writeCloth(out, cloth);
    for (const SpringSpec& spring : scene.springs) {
        out.section("spring", true);
        out.entry("body", tomlText(scene.bodies[spring.body].name));
        out.entry("anchor", vectorText(spring.anchor));
        out.entry("stiffness", tomlNumber(spring.stiffness));
        out.entry("length", tomlNumber(spring.length));
    }
}

} // namespace dtlab

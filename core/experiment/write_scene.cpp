#include "core/experiment/write_scene.h"

#include "core/experiment/edit_scene.h"
#include "core/experiment/keywords.h"

#include <algorithm>

namespace dtlab {
namespace {

std::string vectorText(const Vec3& vector)
{
    return tomlNumbers({vector.data(), 3});
}

std::string countsText(std::span<const int> counts)
{
    return tomlNumbers(std::vector<double>(counts.begin(), counts.end()));
}

template <class Enum>
std::string wordText(Enum value, const keywords::Words& words)
{
    return tomlText(keywords::wordFor(value, words));
}

/// Its name, unless that would lead to another object or it has none.
std::string objectText(const Scene& scene, int object)
{
    bool byName = object < scene.objectCount();
    for (int other = 0; other < object && byName; ++other)
        byName = scene.object(other).name != scene.object(object).name;
    return byName ? tomlText(scene.object(object).name) : std::to_string(object);
}

void writePose(TomlWriter& out, const Pose& pose)
{
    out.entry("position", vectorText(pose.position));
    out.entry("rotation", vectorText(pose.rotation));
}

void writeThread(TomlWriter& out, const ThreadSpec& thread)
{
    out.entry("model", wordText(thread.model, keywords::clothModels()));
    if (thread.model == ClothModel::Springs) {
        out.entry("stiffness", tomlNumber(thread.stiffness));
    } else {
        out.entry("compliance", tomlNumber(thread.compliance));
        out.entry("tethers", tomlFlag(thread.tethers));
    }
    out.entry("self_collision", tomlFlag(thread.selfCollision));
    out.entry("thickness", tomlNumber(thread.thickness));
    out.entry("drag", tomlNumber(thread.drag));
    if (thread.wind)
        out.entry("wind", vectorText(*thread.wind));
}

void writeOwnKeys(TomlWriter& out, const BodySpec& body)
{
    const bool isBox = body.shape == Shape::Box;
    out.entry(isBox ? "size" : "radius", isBox ? vectorText(body.size) : tomlNumber(body.radius));
    writePose(out, body);
    out.entry("spin", vectorText(body.spin));
    out.entry("fixed", tomlFlag(body.fixed));
    out.entry("restitution", tomlNumber(body.restitution));
}

void writeOwnKeys(TomlWriter& out, const ClothSpec& cloth)
{
    out.entry("size", tomlNumbers(cloth.size));
    writePose(out, cloth);
    out.entry("points", countsText(cloth.points));
    std::vector<std::string> pins(cloth.pins.size());
    std::ranges::transform(cloth.pins, pins.begin(), countsText);
    out.entry("pins", tomlList(pins));
    writeThread(out, cloth);
    out.entry("shear_compliance", tomlNumber(cloth.shearCompliance));
    out.entry("bend_compliance", tomlNumber(cloth.bendCompliance));
}

void writeOwnKeys(TomlWriter& out, const RopeSpec& rope)
{
    out.entry("from", vectorText(rope.from));
    out.entry("to", vectorText(rope.to));
    out.entry("points", std::to_string(rope.points));
    out.entry("pins", countsText(rope.pins));
    writeThread(out, rope);
}

void writeOwnKeys(TomlWriter& out, const SoftSpec& soft)
{
    out.entry("size", vectorText(soft.size));
    writePose(out, soft);
    out.entry("points", countsText(soft.points));
    out.entry("stiffness", tomlNumber(soft.stiffness));
    out.entry("integrator", wordText(soft.integrator, keywords::softIntegrators()));
}

struct ActionWriter {
    TomlWriter& out;
    const Scene& scene;

    void operator()(const action::Push& push) const
    {
        out.entry("push", objectText(scene, push.object));
        out.entry("velocity", vectorText(push.velocity));
    }
    void operator()(const action::Grab& grab) const
    {
        out.entry("grab", objectText(scene, grab.object));
        out.entry("point", vectorText(grab.point));
    }
    void operator()(const action::Drop& drop) const
    {
        out.entry("drop", vectorText(drop.position));
        out.entry("size", tomlNumber(drop.size));
    }
    void operator()(const action::Look& look) const
    {
        out.entry("camera", vectorText(look.eye));
        out.entry("point", vectorText(look.target));
    }
    void operator()(const action::MoveHand& move) const { out.entry("hand", vectorText(move.point)); }
    void operator()(const action::Release& /*release*/) const { out.entry("release", "true"); }
    void operator()(const action::Gust& gust) const { out.entry("gust", vectorText(gust.wind)); }
    void operator()(const action::Hitch& hitch) const { out.entry("hitch", tomlNumber(hitch.seconds)); }
};

void writeView(TomlWriter& out, const Scene& scene, const View& view)
{
    out.entry("target", vectorText(view.target));
    out.entry("distance", tomlNumber(view.distance));
    out.entry("azimuth", tomlNumber(view.azimuth));
    out.entry("elevation", tomlNumber(view.elevation));
    if (view.tracked < scene.objectCount())
        out.entry("track", objectText(scene, view.tracked));
    std::vector<std::string> overlays(view.overlays.size());
    std::ranges::transform(view.overlays, overlays.begin(),
                           [](Overlay overlay) { return wordText(overlay, keywords::overlays()); });
    out.entry("overlays", tomlList(overlays));
}

} // namespace

void writeSettings(TomlWriter& out, const Scene& scene)
{
    const Settings& settings = scene.settings;
    out.entry("substeps", std::to_string(scene.substeps()));
    out.entry("iterations", std::to_string(settings.iterations));
    out.entry("cloth_iterations", std::to_string(settings.clothIterations));
    out.entry("gravity", tomlNumber(settings.gravity));
    out.entry("ground", tomlFlag(settings.ground));
    out.entry("ground_friction", tomlNumber(settings.groundFriction));
    out.entry("collisions", tomlFlag(settings.collisions));
    out.entry("friction", tomlFlag(settings.friction));
    out.entry("sleep", tomlFlag(settings.sleep));
    out.entry("push_out", wordText(settings.pushOut, keywords::pushOuts()));
    out.entry("bias", tomlNumber(settings.bias));
    out.entry("soft_bias", tomlNumber(settings.softBias));
    out.entry("coupling", wordText(settings.coupling, keywords::couplings()));
    if (settings.mostPairs)
        out.entry("most_pairs", std::to_string(*settings.mostPairs));
}

void writeObject(TomlWriter& out, const Scene& scene, int object)
{
    const ObjectSpec& spec = scene.object(object);
    out.entry("name", tomlText(spec.name));
    if (!spec.label.empty())
        out.entry("label", tomlWords(spec.label));
    if (!spec.colour.empty())
        out.entry("colour", tomlText(spec.colour));
    visitObject(scene, object, [&](const auto& ofItsKind) { writeOwnKeys(out, ofItsKind); });
    out.entry("velocity", vectorText(spec.velocity));
    out.entry("mass", tomlNumber(spec.mass));
    out.entry("friction", tomlNumber(spec.friction));
}

void writeScene(TomlWriter& out, const Scene& scene, const View& view)
{
    if (scene.objectCount() == 0)
        out.entry("box", "[]"); // Something must mark the file as a scene.
    out.section("set");
    writeSettings(out, scene);
    out.section("view");
    writeView(out, scene, view);

    for (int object = 0; object < scene.objectCount(); ++object) {
        out.section(keywords::wordFor(kindOf(scene, object), keywords::objectKinds()), true);
        writeObject(out, scene, object);
    }
    for (const SpringSpec& spring : scene.springs) {
        out.section("spring", true);
        out.entry("body", objectText(scene, spring.body));
        out.entry("anchor", vectorText(spring.anchor));
        out.entry("stiffness", tomlNumber(spring.stiffness));
        out.entry("length", tomlNumber(spring.length));
    }
    for (const Event& event : scene.events) {
        out.section("event", true);
        out.entry("at", tomlNumber(event.time));
        std::visit(ActionWriter{out, scene}, event.action);
    }
}

} // namespace dtlab

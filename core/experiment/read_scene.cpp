#include "core/experiment/read_scene.h"

#include "core/base/text.h"
#include "core/experiment/edit_scene.h"
#include "core/experiment/keywords.h"
#include "core/experiment/read_objects.h"

#include <algorithm>

namespace dtlab {
namespace {

/// The object that `node` gives by its name or its number, which must be below `count`.
int objectNamed(Reader& in, const Node& node, const Scene& scene, int count)
{
    if (node.kind == Node::Kind::Number && count > 0)
        return in.count(node, 0, count - 1);
    const std::string name = in.text(node);
    std::vector<std::string> names;
    for (int i = 0; i < std::min(count, scene.objectCount()); ++i) {
        if (scene.object(i).name == name)
            return i;
        names.push_back(scene.object(i).name);
    }
    in.fail(withSuggestion(phrase("No object that fits here is named “%1”.").arg(name), name, names), node);
    return 0;
}

void readSpring(Reader& in, const Node& table, Scene& scene)
{
    SpringSpec& spring = scene.springs.emplace_back();
    const auto bodies = static_cast<int>(scene.bodies.size());
    in.table(table,
             {
                 {"body", [&](const Node& node) { spring.body = objectNamed(in, node, scene, bodies); }},
                 vectorKey(in, "anchor", spring.anchor),
                 in.key("stiffness", spring.stiffness, notNegative),
                 in.key("length", spring.length, notNegative),
             });
    in.require(table, "body");
}

/// One key says what happens, and some take a second key beside them.
void readEvent(Reader& in, const Node& table, Scene& scene)
{
    std::vector<double> times;
    std::vector<Action> actions;
    Vec3 velocity = Vec3::Zero();
    Vec3 point = Vec3::Zero();
    double size = action::Drop().size;
    const auto object = [&](const Node& node, const char* needed) {
        in.require(table, needed);
        return objectNamed(in, node, scene, scene.objectCount() + World::spareBodies);
    };
    const auto doing = [&](std::string name, auto make) {
        return Key{std::move(name), [&actions, make](const Node& node) { actions.emplace_back(make(node)); }};
    };
    const auto readTimes = [&](const Node& node) {
        for (const Node& item : Reader::list(node))
            times.push_back(in.number(item, notNegative));
    };
    using namespace action;
    in.table(table,
             {
                 {"at", readTimes},
                 vectorKey(in, "velocity", velocity),
                 vectorKey(in, "point", point),
                 in.key("size", size, magnitude),
                 doing("push", [&](const Node& node) { return Push{object(node, "velocity"), velocity}; }),
                 doing("grab", [&](const Node& node) { return Grab{object(node, "point"), point}; }),
                 doing("hand", [&](const Node& node) { return MoveHand{readVector(in, node)}; }),
                 {"release",
                  [&](const Node& node) {
                      if (in.flag(node))
                          actions.emplace_back(Release{});
                  }},
                 doing("drop", [&](const Node& node) { return Drop{readVector(in, node), size}; }),
                 doing("gust", [&](const Node& node) { return action::Gust{readVector(in, node)}; }),
                 doing("hitch", [&](const Node& node) { return Hitch{in.number(node, positive)}; }),
                 doing("camera", [&](const Node& node) { return Look{readVector(in, node), point}; }),
             });
    in.require(table, "at");
    if (actions.size() != 1)
        in.fail(phrase("An event does exactly one of: push, grab, hand, release, drop, gust, hitch, camera."),
                table);
    for (const double time : in.failed() ? std::vector<double>() : times)
        scene.events.push_back({time, actions[0]});
}

void readView(Reader& in, const Node& table, const Scene& scene, View& view)
{
    const auto readOverlays = [&](const Node& node) {
        view.overlays.clear();
        for (const Node& item : Reader::list(node))
            view.overlays.insert(static_cast<Overlay>(in.choice(item, keywords::overlays())));
    };
    in.table(table, {
                        vectorKey(in, "target", view.target),
                        in.key("distance", view.distance, {0, 1e9}),
                        in.key("azimuth", view.azimuth, coordinate),
                        in.key("elevation", view.elevation, {-89, 89}),
                        {"track",
                         [&](const Node& node) {
                             view.tracked = objectNamed(in, node, scene, scene.objectCount());
                         }},
                        {"overlays", readOverlays},
                    });
}

} // namespace

void readSettings(Reader& in, const Node& table, Settings& settings)
{
    const auto count = [&](std::string name, auto& target, int most) {
        return Key{std::move(name),
                   [&in, &target, most](const Node& node) { target = in.count(node, 1, most); }};
    };
    constexpr int mostRepeats = 1000;
    in.table(table, {
                        count("substeps", settings.substeps, mostRepeats),
                        count("iterations", settings.iterations, mostRepeats),
                        count("cloth_iterations", settings.clothIterations, mostRepeats),
                        in.key("gravity", settings.gravity, coordinate),
                        in.key("ground", settings.ground),
                        in.key("ground_friction", settings.groundFriction, notNegative),
                        in.key("collisions", settings.collisions),
                        in.key("friction", settings.friction),
                        in.key("sleep", settings.sleep),
                        in.key("push_out", settings.pushOut, keywords::pushOuts()),
                        in.key("bias", settings.bias, zeroToOne),
                        in.key("soft_bias", settings.softBias, zeroToOne),
                        in.key("coupling", settings.coupling, keywords::couplings()),
                        count("most_pairs", settings.mostPairs, 200'000),
                    });
}

std::vector<Key> sceneKeys(Reader& reader, Scene& scene, View& view)
{
    const auto each = [&reader](std::string name, auto readOne) {
        return Key{std::move(name), [&reader, readOne](const Node& node) {
                       for (const Node& item : Reader::list(node))
                           if (!reader.failed())
                               readOne(item);
                   }};
    };
    std::vector<Key> keys{{"set", [&](const Node& table) { readSettings(reader, table, scene.settings); }}};
    const std::vector<std::string> kinds = keywords::objectKinds();
    for (std::size_t i = 0; i < kinds.size(); ++i)
        keys.push_back(each(kinds[i], [&, i](const Node& table) {
            readObject(reader, table, scene, insertObject(scene, view, static_cast<ObjectKind>(i)));
        }));
    const Key events = each("event", [&](const Node& table) { readEvent(reader, table, scene); });
    return keys + std::vector<Key>{
                      each("spring", [&](const Node& table) { readSpring(reader, table, scene); }),
                      {"event",
                       [&, events](const Node& node) {
                           events.read(node);
                           std::ranges::stable_sort(scene.events, {}, &Event::time);
                       }},
                      {"view", [&](const Node& table) { readView(reader, table, scene, view); }},
                  };
}

} // namespace dtlab

#include "core/scenes/event_keys.h"

#include "core/base/overloaded.h"
#include "core/engine/world.h"
#include "core/scenes/object_keys.h"
#include "core/scenes/references.h"

#include <algorithm>

namespace dtlab {
namespace {

/// The first key says what happens. Any other goes beside it.
Fields actionFields(Action& action, const Scene& scene)
{
    const int objects = scene.objectCount() + World::spareBodies;
    const auto vector = [](const char* name, Vec3& value) { return field(name, value, coordinates); };
    return std::visit(
        Overloaded{
            [&](action::Push& push) {
                return Fields{referenceField("push", push.object, scene, objects),
                              vector("velocity", push.velocity)};
            },
            [&](action::Grab& grab) {
                return Fields{referenceField("grab", grab.object, scene, objects),
                              vector("point", grab.point)};
            },
            [&](action::MoveHand& move) { return Fields{vector("hand", move.point)}; },
            [](action::Release&) {
                return Fields{{"release", [](Reader&, const Node&) {}, [] { return nodeOf(true); }}};
            },
            [&](action::Drop& drop) {
                return Fields{vector("drop", drop.position), field("size", drop.size, magnitude)};
            },
            [&](action::Gust& gust) { return Fields{vector("gust", gust.wind)}; },
            [](action::Hitch& hitch) { return Fields{field("hitch", hitch.seconds, positive)}; },
            [&](action::Look& look) {
                return Fields{vector("camera", look.eye), vector("point", look.target)};
            },
        },
        action);
}

template <class... Kinds>
std::vector<Action> oneOfEach(const std::variant<Kinds...>& /*any*/)
{
    return {Kinds{}...};
}

/// The table is read into one action of each kind, and the one that it names is kept.
void readEvent(Reader& in, const Node& table, Scene& scene)
{
    std::vector<double> times;
    std::vector<Action> candidates = oneOfEach(Action());
    std::vector<const Action*> named;
    Fields all{field("at", times, notNegative)};
    for (Action& candidate : candidates) {
        Fields own = actionFields(candidate, scene);
        const bool needsSecondKey = std::holds_alternative<action::Push>(candidate) ||
                                    std::holds_alternative<action::Grab>(candidate);
        own[0].read = [&, read = own[0].read, needed = own[needsSecondKey ? 1 : 0].name](Reader&,
                                                                                         const Node& node) {
            in.require(table, needed);
            read(in, node);
            if (!std::holds_alternative<action::Release>(candidate) || in.flag(node))
                named.push_back(&candidate);
        };
        all = std::move(all) + std::move(own);
    }
    readFields(in, table, all);
    in.require(table, "at");
    if (named.size() != 1)
        in.fail(phrase("An event does exactly one of: push, grab, hand, release, drop, gust, hitch, camera."),
                table);
    for (const double time : in.failed() ? std::vector<double>() : times)
        scene.events.push_back({time, *named[0]});
}

} // namespace

Field eventsField(Scene& scene)
{
    Field events = repeated(
        "event", [&](Reader& in, const Node& table) { readEvent(in, table, scene); },
        [&] {
            return sectionsOf(scene.events, [&](Event& event) {
                return Fields{field("at", event.time)} + actionFields(event.action, scene);
            });
        });
    events.read = [&, read = events.read](Reader& in, const Node& node) {
        read(in, node);
        std::ranges::stable_sort(scene.events, {}, &Event::time);
    };
    return events;
}

} // namespace dtlab

#include "core/outside/requests.h"

#include "core/engine/input/actions.h"
#include "core/engine/input/grabbing.h"
#include "core/engine/stage.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace dtlab {
namespace {

using Request = nlohmann::ordered_json;

/// A quarter turn leaves 1e-17 where there should be 0, which would take a 2D engine out of its plane.
double withoutRoundOff(double value)
{
    return std::abs(value) < 1e-12 ? 0 : value;
}

std::array<double, 3> triple(const Vec3& vector)
{
    return {withoutRoundOff(vector.x()), withoutRoundOff(vector.y()), withoutRoundOff(vector.z())};
}

Request indexOrNull(std::optional<int> index)
{
    return index ? Request(*index) : Request();
}

bool leavesPlane(const Scene& scene, const World& world)
{
    const auto hasZ = [](const Vec3& vector) { return withoutRoundOff(vector.z()) != 0; };
    const auto isTilted = [](const Vec3& axis) { return withoutRoundOff(axis.head<2>().norm()) != 0; };
    const auto anyOf = std::ranges::any_of;
    return anyOf(world.presentBodies(),
                 [&](const Body& body) {
                     return hasZ(body.x) || hasZ(body.velocity.v) || isTilted(body.q.vec()) ||
                            isTilted(body.velocity.w);
                 }) ||
           anyOf(world.particles, [&](const Particle& p) { return hasZ(p.x) || hasZ(p.v); }) ||
           anyOf(world.springs, [&](const Spring& spring) { return hasZ(spring.anchor); }) ||
           anyOf(scene.joints,
                 [&](const JointSpec& joint) {
                     return anyOf(endsOf(scene, joint), hasZ) ||
                            (joint.kind == JointKind::Hinge && isTilted(joint.axis));
                 }) ||
           anyOf(scene.events, [&](const Event& event) {
               const auto* push = std::get_if<action::Push>(&event.action);
               return push && hasZ(push->velocity);
           });
}

/// A contact has friction if both of its sides have some.
bool hasFriction(const Scene& scene)
{
    const Settings& settings = scene.settings;
    int rough = settings.ground && settings.groundFriction > 0 ? 1 : 0;
    for (int object = 0; object < scene.objectCount(); ++object)
        rough += scene.object(object).friction > 0 ? 1 : 0;
    return settings.collisions && settings.friction && rough > 1;
}

std::vector<std::string> needsOf(const Scene& scene, const World& world)
{
    const auto anyOf = std::ranges::any_of;
    const auto hasShape = [&](Shape shape) {
        return std::ranges::count(scene.bodies, shape, &BodySpec::shape) > 0;
    };
    const auto hasDrag = [](const auto& object) { return object.drag > 0; };
    const std::initializer_list<std::pair<const char*, bool>> all{
        {"sphere", hasShape(Shape::Sphere)},
        {"box", hasShape(Shape::Box)},
        {"spring", !scene.springs.empty()},
        {"friction", hasFriction(scene)},
        {"particles", !world.particles.empty()},
        {"links", anyOf(world.cloths, [](const Cloth& cloth) { return !cloth.links.empty(); })},
        {"coupling", scene.settings.collisions && !world.particles.empty() && !scene.bodies.empty()},
        {"joint", !scene.joints.empty()},
        {"drag", anyOf(scene.bodies, hasDrag) || anyOf(world.cloths, hasDrag)},
        {"damper", anyOf(scene.springs, [](const SpringSpec& spring) { return spring.damping > 0; })},
        {"spring-pair",
         anyOf(scene.springs, [](const SpringSpec& spring) { return spring.other.has_value(); })},
        {"3d", leavesPlane(scene, world)}};
    std::vector<std::string> needs;
    for (const auto& [word, isNeeded] : all)
        if (isNeeded)
            needs.emplace_back(word);
    return needs;
}

/// Empty if the protocol can describe all of it.
Message beyondProtocol(const Scene& scene, const World& world)
{
    const auto happens = [&]<class Kind>(const Kind& /*kind*/) {
        return std::ranges::any_of(
            scene.events, [](const Event& event) { return std::holds_alternative<Kind>(event.action); });
    };
    if (!scene.softs.empty())
        return phrase("a soft body");
    if (!world.knots.empty())
        return phrase("a rope that is tied to a moving body");
    if (happens(action::Gust{}) ||
        std::ranges::any_of(world.cloths, [](const Cloth& cloth) { return cloth.wind.has_value(); }))
        return phrase("wind");
    return happens(action::Drop{}) ? phrase("a box that is dropped in later") : Message();
}

Request describeBody(const BodySpec& spec, const Body& body, bool withFriction)
{
    Request entry{{"name", spec.name}};
    switch (spec.shape) {
    case Shape::Box: entry.update({{"shape", "box"}, {"size", triple(spec.size)}}); break;
    case Shape::Sphere: entry.update({{"shape", "sphere"}, {"radius", spec.radius}}); break;
    case Shape::Ground: break;
    }
    const auto [x, y, z] = triple(body.q.vec());
    entry.update({{"mass", spec.mass},
                  {"fixed", spec.fixed},
                  {"friction", withFriction ? spec.friction : 0.0},
                  {"restitution", spec.restitution},
                  {"drag", spec.drag},
                  {"position", triple(body.x)},
                  {"orientation", {body.q.w(), x, y, z}},
                  {"velocity", triple(body.velocity.v)},
                  {"spin", triple(body.velocity.w)}});
    return entry;
}

Request describeCloth(const std::string& name, const Cloth& cloth, const World& world, bool withFriction)
{
    Request entry{{"name", name}};
    for (const char* list : {"positions", "velocities", "masses", "pins", "links"})
        entry[list] = Request::array();
    for (const Particle& particle : world.particlesOf(cloth)) {
        if (particle.inverseMass == 0)
            entry["pins"].push_back(entry["positions"].size());
        entry["positions"].push_back(triple(particle.x));
        entry["velocities"].push_back(triple(particle.v));
        entry["masses"].push_back(cloth.particleMass);
    }
    for (const Link& link : cloth.links)
        entry["links"].push_back({{"a", link.a - cloth.first},
                                  {"b", link.b - cloth.first},
                                  {"length", link.restLength},
                                  {"compliance", link.compliance}});
    entry.update({{"thickness", 2 * cloth.radius},
                  {"friction", withFriction ? cloth.friction : 0.0},
                  {"drag", cloth.drag}});
    return entry;
}

Request describeJoint(const Scene& scene, const JointSpec& joint)
{
    const auto [onA, onB] = endsOf(scene, joint);
    return {{"kind", joint.kind == JointKind::Hinge  ? "hinge"
                     : joint.kind == JointKind::Ball ? "ball"
                                                     : "distance"},
            {"a", joint.a},
            {"b", indexOrNull(joint.b)},
            {"anchor", triple(onA)},
            {"other_anchor", triple(onB)},
            {"axis", triple(joint.axis.normalized())},
            {"motor_speed", joint.motorSpeed},
            {"motor_torque", joint.motorTorque},
            {"collide", joint.collide}};
}

/// Collects the line of one step.
class StepRequest {
public:
    StepRequest(const World& world, const Script& script, std::int64_t tick, bool isPlanar)
        : world_(world), isPlanar_(isPlanar), line_{{"dt", script.dtIn(tick)}}
    {
        for (const Event& event : script.eventsIn(tick))
            if (const auto* push = std::get_if<action::Push>(&event.action))
                pushObject(push->object, push->velocity);
    }

    /// The hand is our own mouse joint. What that would add to the velocities becomes a push.
    void addHand(World held, double dt)
    {
        const Frame frame;
        const Pipeline none;
        const StepInput input{dt, frame, none};
        if (const std::optional<int> index = held.bodyOf(held.hand.object)) {
            Body& body = held.bodies[*index];
            body.asleep = false;
            body.updateDerived();
            body.inverseInertia.setZero(); // A push cannot turn a body.
            body.velocity.w.setZero();
            const Vec3 before = body.velocity.v;
            solveGrabConstraint(held, input);
            add({{"body", *index}}, body.velocity.v - before);
        } else if (held.latticeOf(held.hand.object)) {
            const std::vector<Particle> before = held.particles;
            solveParticleGrab(held, input);
            for (const int particle : held.hand.particles)
                pushParticle(particle, held.particles[particle].v - before[particle].v);
        }
    }

    std::string text() const { return line_.dump(); }

private:
    void pushObject(int object, const Vec3& change)
    {
        if (const std::optional<int> body = world_.bodyOf(object); body && !world_.bodies[*body].fixed)
            add({{"body", *body}}, change);
        else if (const Lattice* lattice = world_.latticeOf(object))
            for (int particle = lattice->first; particle < lattice->first + lattice->size; ++particle)
                pushParticle(particle, change);
    }

    void pushParticle(int particle, const Vec3& change)
    {
        const int object = world_.objectOfParticle(particle);
        if (world_.particles[particle].inverseMass > 0)
            add({{"particles", object - world_.sceneBodies},
                 {"point", particle - world_.latticeOf(object)->first}},
                change);
    }

    void add(Request target, const Vec3& change)
    {
        target["velocity"] = triple({change.x(), change.y(), isPlanar_ ? 0 : change.z()});
        line_["pushes"].push_back(std::move(target));
    }

    const World& world_;
    bool isPlanar_;
    Request line_;
};

} // namespace

std::vector<std::string> needsOf(const Scene& scene)
{
    return needsOf(scene, buildWorld(scene));
}

Result<std::string> worldLine(const Scene& scene)
{
    const World world = buildWorld(scene);
    if (const Message lack = beyondProtocol(scene, world); !lack.empty())
        return failure(
            phrase("This scene has %1, which cannot be described to an engine of your own.").arg(lack));
    const Settings& settings = scene.settings;
    const bool withFriction = hasFriction(scene);
    Request line{{"protocol", 1},
                 {"needs", needsOf(scene, world)},
                 {"gravity", triple(world.gravity)},
                 {"ground", settings.ground},
                 {"ground_friction", withFriction ? settings.groundFriction : 0.0},
                 {"collisions", settings.collisions},
                 {"sleep", settings.sleep}};
    for (const char* list : {"bodies", "springs", "joints", "particles"})
        line[list] = Request::array();
    for (int body = 0; body < world.sceneBodies; ++body)
        line["bodies"].push_back(describeBody(scene.bodies[body], world.bodies[body], withFriction));
    for (const SpringSpec& spring : scene.springs)
        line["springs"].push_back({{"body", spring.body},
                                   {"other", indexOrNull(spring.other)},
                                   {"anchor", triple(spring.anchor)},
                                   {"stiffness", spring.stiffness},
                                   {"length", spring.length},
                                   {"damping", spring.damping}});
    for (const JointSpec& joint : scene.joints)
        line["joints"].push_back(describeJoint(scene, joint));
    for (int object = world.sceneBodies; const Cloth& cloth : world.cloths)
        line["particles"].push_back(describeCloth(scene.object(object++).name, cloth, world, withFriction));
    constexpr bool onlyAscii = true; // Every locale can read that.
    return line.dump(-1, ' ', onlyAscii, Request::error_handler_t::replace);
}

std::string plannedStepLine(const World& world, const Script& script, std::int64_t tick, bool isPlanar)
{
    return StepRequest(world, script, tick, isPlanar).text();
}

std::string stepLine(const World& world, const Script& script, std::int64_t tick, bool isPlanar)
{
    StepRequest request(world, script, tick, isPlanar);
    if (world.hand.object >= 0 || !script.eventsIn(tick).empty()) {
        World held = world;
        applyNextEvents(held, script);
        request.addHand(std::move(held), script.dtIn(tick));
    }
    return request.text();
}

void applyNextEvents(World& world, const Script& script)
{
    const Frame frame{.events = script.eventsIn(world.steps)};
    const Pipeline none;
    applyEvents(world, {script.dtIn(world.steps), frame, none});
}

} // namespace dtlab

#pragma once

#include "core/base/message.h"
#include "core/engine/input/event.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

// What a scene file says. Units are SI, and y is up. buildWorld() turns it into something that moves.

namespace dtlab {

/// Decide on a shape by a switch without a default, so that the compiler lists what a new one lacks.
enum class Shape { Box, Sphere, Ground };

/// How penetration between bodies is removed.
enum class PushOut {
    Split,     ///< By split impulses: a separate push velocity moves them, and is then dropped.
    Baumgarte, ///< By a bias on their real velocity, which they keep.
};

/// Who feels a contact between particles and a body.
enum class Coupling { TwoWay, OneWay, StaticCloth };

/// What keeps the points of a cloth or a rope together.
enum class ClothModel {
    Xpbd,
    Pbd,
    Springs,  ///< Their force is explicit.
    Implicit, ///< The same springs, by backward Euler.
};

inline bool isMadeOfSprings(ClothModel model)
{
    return model == ClothModel::Springs || model == ClothModel::Implicit;
}

/// What keeps the points of a soft body together.
enum class SoftModel {
    Springs,
    Fem,  ///< Tetrahedra of an elastic material, as forces: the finite element method.
    Xpbd, ///< The same tetrahedra, as constraints.
};

/// How the smooth forces on a rigid body are stepped: gravity, springs and drag. Where springs join bodies
/// that differ in this, they all take the one that comes last here.
enum class BodyIntegrator { SemiImplicitEuler, Rk4, BackwardEuler };

enum class JointKind {
    Hinge,    ///< A shared point and a shared axis.
    Ball,     ///< A shared point.
    Distance, ///< Two points keep their distance, as if on a rod.
};

/// How the elastic forces of a soft body are stepped.
enum class SoftIntegrator { BackwardEuler, SemiImplicitEuler };

/// The settings of the solver, and of the world as a whole.
struct Settings {
    std::optional<int> substeps; ///< Left open, it is 4, or 8 with cloth or rope that is not implicit.
    int clothSubsteps = 1;       ///< How many fine steps the particles take in each sub-step of the bodies.
    int iterations = 10;
    int clothIterations = 1;
    double gravity = 9.8;
    bool ground = true;
    double groundFriction = 0.5;
    bool collisions = true;
    bool friction = true;
    /// Bodies get speculative contacts as far ahead as they can travel in a sub-step.
    bool looksAhead = true;
    /// Boxes are swept, and contacts that only brush an edge are dropped: see sweepBoxes.
    bool dropsGhosts = true;
    bool sleep = true;
    double sleepSpeed = 0.005; ///< m/s. Slower than this, a body counts as resting.
    PushOut pushOut = PushOut::Split;
    double bias = 0.2;     ///< Baumgarte's beta: the fraction of a penetration that one sub-step removes.
    double softBias = 0.1; ///< The same for soft bodies, which keep the velocity that it gives them.
    /// m/s. A contact that forces press shut does not bounce below this. It is the speed of a fall from 2 mm.
    double bounceThreshold = 0.2;
    Coupling coupling = Coupling::TwoWay;
    std::optional<int> mostPairs; ///< The capacity for pairs of bodies; left open, 16 for each body.

    bool operator==(const Settings&) const = default;
};

/// What every object has.
struct ObjectSpec {
    std::string name;
    Message label;      ///< For people; if empty, the name.
    std::string colour; ///< As "#rrggbb"; if empty, the view chooses.
    Vec3 velocity = Vec3::Zero();
    double mass = 1;
    double friction = 0.5;
    double drag = 0; ///< 1/s: the rate at which its velocity decays.

    bool operator==(const ObjectSpec&) const = default;
};

/// A position and an orientation.
struct Pose {
    Vec3 position = Vec3::Zero();
    Vec3 rotation = Vec3::Zero(); ///< Degrees about the world's x, then y, then z.

    Quat orientation() const;

    bool operator==(const Pose&) const = default;
};

/// A rigid body. A box uses `size`, and a sphere `radius`.
struct BodySpec : ObjectSpec, Pose {
    BodySpec() { position.y() = 0.5; }

    Shape shape = Shape::Box;
    Vec3 size = Vec3::Ones();
    double radius = 0.5;
    Vec3 spin = Vec3::Zero();
    bool fixed = false;
    double restitution = 0;
    BodyIntegrator integrator = BodyIntegrator::SemiImplicitEuler;

    bool operator==(const BodySpec&) const = default;
};

/// What cloth and rope have in common.
struct ThreadSpec : ObjectSpec {
    ClothModel model = ClothModel::Xpbd;
    double compliance = 0;   ///< Metres per newton, of each link along a thread.
    double stiffness = 1000; ///< Newtons per metre, in its place, where the model is springs.
    bool tethers = true;
    std::optional<bool> strainLimiting; ///< Left open, it goes with the tethers.
    bool selfCollision = false;
    double thickness = 0.02;
    std::optional<Vec3> wind; ///< Without one, it feels the air only during a gust.

    bool operator==(const ThreadSpec&) const = default;
};

/// A rectangle of cloth. Before it is rotated, it lies flat along x and z.
struct ClothSpec : ThreadSpec, Pose {
    ClothSpec()
    {
        position.y() = 2;
        mass = 0.5;
    }

    std::array<double, 2> size{2, 2};
    std::array<int, 2> points{32, 32};
    std::vector<std::array<int, 2>> pins;
    double shearCompliance = 0.02;
    double bendCompliance = 0.2;

    bool operator==(const ClothSpec&) const = default;
};

/// Where a rope ends: at a point, or tied to a body.
struct RopeEnd {
    Vec3 point = Vec3::Zero(); ///< It counts only without a body.
    std::optional<int> body;

    bool operator==(const RopeEnd& other) const
    {
        return body == other.body && (body || point == other.point);
    }
};

/// A rope that starts straight.
struct RopeSpec : ThreadSpec {
    RopeSpec() { mass = 0.2; }

    RopeEnd from{{0, 2, 0}};
    RopeEnd to{{1, 2, 0}};
    int points = 20;
    std::vector<int> pins;
    bool hasLinks = true; ///< Without them, it is a row of loose points.

    bool operator==(const RopeSpec&) const = default;
};

/// A soft body: a block of particles, with springs or tetrahedra between them.
struct SoftSpec : ObjectSpec, Pose {
    SoftSpec() { position.y() = 1; }

    Vec3 size = Vec3::Ones();
    std::array<int, 3> points{7, 7, 7};
    SoftModel model = SoftModel::Springs;
    double stiffness = 1000; ///< Newtons per metre, of each spring.
    double young = 5000;     ///< Young's modulus of the tetrahedra, in pascals.
    double poisson = 0.3;    ///< Their Poisson's ratio.
    SoftIntegrator integrator = SoftIntegrator::BackwardEuler;

    bool operator==(const SoftSpec&) const = default;
};

/// A spring and a damper, from the centre of a body to a fixed point or to the centre of another body.
struct SpringSpec {
    std::string name; ///< May be empty.
    int body = 0;
    std::optional<int> other;
    Vec3 anchor = Vec3::Zero(); ///< It counts only without another body.
    double stiffness = 40;
    double length = 0;
    double damping = 0; ///< N s/m

    /// Calls `use` with each variable that holds the number of an object.
    void forEachObject(const auto& use)
    {
        use(body);
        if (other)
            use(*other);
    }

    bool operator==(const SpringSpec&) const = default;
};

/// A joint between the bodies a and b. Its points and its axis are in the world, at the start.
struct JointSpec {
    std::string name; ///< May be empty.
    JointKind kind = JointKind::Hinge;
    int a = 0;
    std::optional<int> b;            ///< Left open, it is the world.
    std::optional<Vec3> anchor;      ///< Left open, it is a's centre.
    std::optional<Vec3> otherAnchor; ///< The end on b of a distance joint. Left open, it is b's centre.
    Vec3 axis = Vec3::UnitZ();
    double motorSpeed = 0;  ///< rad/s, of a against b.
    double motorTorque = 0; ///< N m, at most.
    bool collide = false;   ///< Whether a and b still collide with each other.

    void forEachObject(const auto& use)
    {
        use(a);
        if (b)
            use(*b);
    }

    bool operator==(const JointSpec&) const = default;
};

/// Objects are numbered in the order of these lists; boxes that are dropped in later follow them.
struct Scene {
    Settings settings;
    std::vector<BodySpec> bodies; ///< Boxes, then spheres.
    std::vector<ClothSpec> cloths;
    std::vector<RopeSpec> ropes;
    std::vector<SoftSpec> softs;
    std::vector<SpringSpec> springs;
    std::vector<JointSpec> joints;
    std::vector<Event> events; ///< In order of time.

    int substeps() const;
    int objectCount() const
    {
        return static_cast<int>(bodies.size() + cloths.size() + ropes.size() + softs.size());
    }
    const ObjectSpec& object(int index) const;
    /// As a double, because three counts multiplied can overflow any integer.
    double particleCount() const;
    /// Calls `use` with each list of things that refer to objects by number, and so must follow when objects
    /// are added or removed.
    void forEachAttachmentList(const auto& use)
    {
        use(springs);
        use(joints);
        use(events);
    }

    bool operator==(const Scene&) const = default;
};

/// Where a joint's two ends start: on a, and on b.
std::array<Vec3, 2> endsOf(const Scene& scene, const JointSpec& joint);
/// Where a rope's two ends start. One that is tied to a body lies where the line to its centre meets its
/// surface.
std::array<Vec3, 2> endsOf(const Scene& scene, const RopeSpec& rope);
/// The integrator of each body. Bodies that springs join are one system of equations, and so share one.
std::vector<BodyIntegrator> integratorsOf(const Scene& scene);

/// The object must be a soft body. Those come last.
template <class AnyScene>
auto& softOf(AnyScene& scene, int object)
{
    return scene.softs[object - (scene.objectCount() - scene.softs.size())];
}

/// What people call an object. Also of a box that was dropped in.
Message labelOf(const Scene& scene, int object);
/// Its own colour, or else one of the usual ones, as "#rrggbb".
std::string colourOf(const Scene& scene, int object);

/// Calls `use` with an object of a scene, as the kind that it is.
template <class AnyScene, class Use>
decltype(auto) visitObject(AnyScene& scene, int object, const Use& use)
{
    std::size_t index = object;
    if (index < scene.bodies.size())
        return use(scene.bodies[index]);
    index -= scene.bodies.size();
    if (index < scene.cloths.size())
        return use(scene.cloths[index]);
    index -= scene.cloths.size();
    if (index < scene.ropes.size())
        return use(scene.ropes[index]);
    return use(scene.softs[index - scene.ropes.size()]);
}

} // namespace dtlab

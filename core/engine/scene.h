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
enum class ClothModel { Xpbd, Pbd, Springs };

/// How the springs of a soft body are stepped.
enum class SoftIntegrator { BackwardEuler, SemiImplicitEuler };

/// The settings of the solver, and of the world as a whole.
struct Settings {
    std::optional<int> substeps; ///< Left open, it is 4, or 8 with cloth or rope.
    int iterations = 10;
    int clothIterations = 1;
    double gravity = 9.8;
    bool ground = true;
    double groundFriction = 0.5;
    bool collisions = true;
    bool friction = true;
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
    double drag = 0;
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

/// A rope that starts straight.
struct RopeSpec : ThreadSpec {
    RopeSpec() { mass = 0.2; }

    Vec3 from{0, 2, 0};
    Vec3 to{1, 2, 0};
    int points = 20;
    std::vector<int> pins;

    bool operator==(const RopeSpec&) const = default;
};

/// A soft body: a block of particles and springs.
struct SoftSpec : ObjectSpec, Pose {
    SoftSpec() { position.y() = 1; }

    Vec3 size = Vec3::Ones();
    std::array<int, 3> points{7, 7, 7};
    double stiffness = 1000; ///< Newtons per metre, of each spring.
    SoftIntegrator integrator = SoftIntegrator::BackwardEuler;

    bool operator==(const SoftSpec&) const = default;
};

/// Pulls the centre of a body towards a fixed point, by Hooke's law.
struct SpringSpec {
    int body = 0;
    Vec3 anchor = Vec3::Zero();
    double stiffness = 40;
    double length = 0;

    Vec3 forceAt(const Vec3& x) const
    {
        return -stiffness * (x - anchor - length * (x - anchor).normalized());
    }
    /// Calls `use` with each variable that holds the number of an object.
    void forEachObject(const auto& use) { use(body); }

    bool operator==(const SpringSpec&) const = default;
};

/// Objects are numbered in the order of these lists; boxes that are dropped in later follow them.
struct Scene {
    Settings settings;
    std::vector<BodySpec> bodies; ///< Boxes, then spheres.
    std::vector<ClothSpec> cloths;
    std::vector<RopeSpec> ropes;
    std::vector<SoftSpec> softs;
    std::vector<SpringSpec> springs;
    std::vector<Event> events; ///< In order of time.

    int substeps() const { return settings.substeps.value_or(cloths.empty() && ropes.empty() ? 4 : 8); }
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
        use(events);
    }

    bool operator==(const Scene&) const = default;
};

/// What people call an object. Also of a box that was dropped in.
Message labelOf(const Scene& scene, int object);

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

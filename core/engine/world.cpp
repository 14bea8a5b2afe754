#include "core/engine/world.h"

#include "core/engine/cloth/weave.h"

#include <numbers>
#include <numeric>

namespace dtlab {
namespace {

Quat orientationOf(const ObjectSpec& spec)
{
    const Vec3 angles = spec.rotation * (std::numbers::pi / 180);
    const auto about = [&](int axis) { return Eigen::AngleAxisd(angles[axis], Eigen::Vector3d::Unit(axis)); };
    return Quat(about(2) * about(1) * about(0));
}

Body makeBody(const BodySpec& spec)
{
    const bool isSphere = spec.shape == Shape::Sphere;
    const Vec3 squares = spec.size.cwiseAbs2();
    Body body{
        .velocity = spec.fixed ? Twist{} : Twist{spec.velocity, spec.spin},
        .x = spec.position,
        .q = orientationOf(spec),
        .shape = spec.shape,
        .halfSize = isSphere ? Vec3(Vec3::Constant(spec.radius)) : Vec3(spec.size / 2),
        .mass = spec.mass,
        .inertia = isSphere ? Vec3(Vec3::Constant(0.4 * spec.mass * spec.radius * spec.radius))
                            : Vec3(spec.mass / 12 * (Vec3::Constant(squares.sum()) - squares)),
        .friction = spec.friction,
        .restitution = spec.restitution,
        .fixed = spec.fixed,
    };
    body.refresh();
    return body;
}

} // namespace

World buildWorld(const Scene& scene)
{
    World world{.settings = scene.settings,
                .substeps = scene.substeps(),
                .gravity = {0, -scene.settings.gravity, 0},
                .springs = scene.springs};
    for (const BodySpec& spec : scene.bodies)
        world.bodies.push_back(makeBody(spec));
    world.bodies.push_back(
        {.shape = Shape::Ground, .friction = scene.settings.groundFriction, .fixed = true});
    for (const ClothSpec& spec : scene.cloths)
        world.cloths.push_back(weave(spec, orientationOf(spec), world.particles));

    // A box in a solid block has 26 neighbours, and each pair counts once.
    const std::size_t mostPairs = 16 * world.bodies.size() + 64;
    world.pairs = Buffer<std::array<int, 2>>(mostPairs);
    world.manifolds = world.oldManifolds = Buffer<Manifold>(mostPairs);
    world.clothContacts = Buffer<ClothContact>(6 * world.particles.size() + 32 * world.bodies.size());

    world.sweepOrder.resize(scene.bodies.size());
    std::iota(world.sweepOrder.begin(), world.sweepOrder.end(), 0);
    world.islandParents.resize(world.bodies.size());
    world.particleSurfaces.resize(world.particles.size());
    return world;
}

} // namespace dtlab

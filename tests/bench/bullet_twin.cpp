#include "tests/bench/bullet_twin.h"

#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>

namespace dtlab {
namespace {

constexpr int bulletSubsteps = 4;
constexpr int bulletIterations = 10;

btVector3 forBullet(const Vec3& vector)
{
    return {vector.x(), vector.y(), vector.z()};
}

} // namespace

/// The world comes last, because it must go before the things in it.
struct BulletTwin::Parts {
    btSoftBodyRigidBodyCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadPhase;
    btSequentialImpulseConstraintSolver solver;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    std::vector<std::unique_ptr<btSoftBody>> cloths;
    std::vector<std::unique_ptr<btHingeConstraint>> hinges;
    btSoftRigidDynamicsWorld world{&dispatcher, &broadPhase, &solver, &configuration};

    void addBox(const BodySpec& spec)
    {
        btCollisionShape& shape =
            *shapes.emplace_back(std::make_unique<btBoxShape>(forBullet(spec.size / 2)));
        const double mass = spec.fixed ? 0 : spec.mass;
        btVector3 inertia;
        shape.calculateLocalInertia(mass, inertia);
        btRigidBody& body =
            *bodies.emplace_back(std::make_unique<btRigidBody>(mass, nullptr, &shape, inertia));
        const Quat q = spec.orientation();
        body.setCenterOfMassTransform(btTransform({q.x(), q.y(), q.z(), q.w()}, forBullet(spec.position)));
        body.setFriction(std::sqrt(spec.friction)); // Bullet multiplies the two.
        if (!spec.fixed)
            body.setActivationState(DISABLE_DEACTIVATION);
        body.setDamping(1 - std::exp(-spec.drag),
                        1 - std::exp(-spec.drag)); // Its damping is the loss in a second.
        world.addRigidBody(&body);
    }

    void addHinge(const JointSpec& spec, const Vec3& anchor)
    {
        btRigidBody& a = *bodies[spec.a];
        btRigidBody& b = spec.b ? *bodies[*spec.b] : btTypedConstraint::getFixedBody();
        const auto pivotIn = [&](const btRigidBody& body) {
            return body.getCenterOfMassTransform().invXform(forBullet(anchor));
        };
        const auto axisIn = [&](const btRigidBody& body) {
            return forBullet(spec.axis) * body.getCenterOfMassTransform().getBasis();
        };
        hinges.push_back(
            std::make_unique<btHingeConstraint>(a, b, pivotIn(a), pivotIn(b), axisIn(a), axisIn(b)));
        world.addConstraint(hinges.back().get(), !spec.collide);
    }

    /// With links for shear and bending, as ours has.
    void addCloth(const ClothSpec& spec)
    {
        const auto corner = [&](double x, double z) {
            return forBullet(spec.position +
                             spec.orientation() * Vec3(x * spec.size[0] / 2, 0, z * spec.size[1] / 2));
        };
        const auto [nx, ny] = spec.points;
        btSoftBody& cloth = *cloths.emplace_back(
            btSoftBodyHelpers::CreatePatch(world.getWorldInfo(), corner(-1, -1), corner(1, -1), corner(-1, 1),
                                           corner(1, 1), nx, ny, 0, true));
        for (int j = 0; j < ny; ++j) {
            for (int i = 0; i < nx; ++i) {
                if (i + 2 < nx)
                    cloth.appendLink(j * nx + i, j * nx + i + 2);
                if (j + 2 < ny)
                    cloth.appendLink(j * nx + i, (j + 2) * nx + i);
            }
        }
        cloth.setTotalMass(spec.mass);
        for (const auto& [i, j] : spec.pins)
            cloth.setMass(j * nx + i, 0);
        cloth.m_cfg.piterations = bulletIterations;
        cloth.m_cfg.kDP = spec.drag / 60 / bulletSubsteps;
        cloth.setActivationState(DISABLE_DEACTIVATION);
        btSoftBodyHelpers::ReoptimizeLinkOrder(&cloth); // Its own advice for speed.
        world.addSoftBody(&cloth);
    }
};

BulletTwin::BulletTwin(const Scene& scene) : parts_(std::make_unique<Parts>())
{
    parts_->world.setGravity({0, -scene.settings.gravity, 0});
    parts_->world.getWorldInfo().m_gravity = parts_->world.getGravity();
    parts_->world.getSolverInfo().m_numIterations = bulletIterations;
    for (const BodySpec& spec : scene.bodies)
        parts_->addBox(spec);
    for (const JointSpec& spec : scene.joints)
        parts_->addHinge(spec, endsOf(scene, spec)[0]);
    for (const ClothSpec& spec : scene.cloths)
        parts_->addCloth(spec);
    if (scene.settings.ground) {
        BodySpec ground;
        ground.size = {200, 2, 200};
        ground.position = {0, -1, 0};
        ground.fixed = true;
        parts_->addBox(ground);
    }
}

BulletTwin::~BulletTwin() = default;

void BulletTwin::step()
{
    for (int i = 0; i < bulletSubsteps; ++i)
        parts_->world.stepSimulation(1.0 / 60 / bulletSubsteps, 0);
}

Vec3 BulletTwin::positionOf(std::size_t body) const
{
    const btVector3& x = parts_->bodies[body]->getCenterOfMassPosition();
    return {x.x(), x.y(), x.z()};
}

double BulletTwin::widestGap() const
{
    double widest = 0;
    for (const std::unique_ptr<btHingeConstraint>& hinge : parts_->hinges) {
        const btVector3 onA =
            hinge->getRigidBodyA().getCenterOfMassTransform() * hinge->getAFrame().getOrigin();
        const btVector3 onB =
            hinge->getRigidBodyB().getCenterOfMassTransform() * hinge->getBFrame().getOrigin();
        widest = std::max(widest, onA.distance(onB));
    }
    return widest;
}

double BulletTwin::worstStretch() const
{
    const btSoftBody::tLinkArray& links = parts_->cloths.front()->m_links;
    double thread = INFINITY;
    for (int i = 0; i < links.size(); ++i)
        thread = std::min(thread, links[i].m_rl);
    double worst = 0;
    for (int i = 0; i < links.size(); ++i)
        if (links[i].m_rl < 1.01 * thread)
            worst = std::max(worst, links[i].m_n[0]->m_x.distance(links[i].m_n[1]->m_x) / links[i].m_rl - 1);
    return worst;
}

} // namespace dtlab

#include "tests/core/allocations.h"
#include "tests/support/scene_runs.h"
#include "tests/support/scenes.h"

#include <Eigen/Cholesky>

#include <numbers>

namespace dtlab {

namespace {

/// Of a weight of 1 kg on one link of 1 m.
double sag(const QString& keys, const QString& settings)
{
    const SceneRun run = after(
        8,
        "set = { " + settings +
            " }\n[[rope]]\nfrom = [0, 3, 0]\nto = [0, 2, 0]\npoints = 2\nmass = 2\npins = [0]\ndrag = 4\n" +
            keys);
    return 2 - run.world().particles[1].x.y();
}

double heightOf(const World& world)
{
    const auto [low, high] =
        std::ranges::minmax(world.particles, {}, [](const Particle& p) { return p.x.y(); });
    return high.x.y() - low.x.y();
}

/// One linearised backward Euler step, by a dense direct solve, with the stiffness matrix found by
/// differences.
Eigen::VectorXd directStep(const World& world, double dt)
{
    const SoftBody& soft = world.softBodies[0];
    const auto forces = [&](const std::vector<Particle>& particles) {
        Eigen::VectorXd f = Eigen::VectorXd::Zero(3L * soft.size);
        for (const Link& link : soft.links) {
            f.segment<3>(3L * link.a) += link.springForce(particles);
            f.segment<3>(3L * link.b) -= link.springForce(particles);
        }
        return f;
    };
    const Eigen::VectorXd f = forces(world.particles);
    Eigen::MatrixXd matrix = soft.particleMass * Eigen::MatrixXd::Identity(f.size(), f.size());
    for (int k = 0; k < f.size(); ++k) {
        std::vector<Particle> moved = world.particles;
        moved[k / 3].xPrev[k % 3] += 1e-7;
        matrix.col(k) -= dt * dt * (forces(moved) - f) / 1e-7;
    }
    return matrix.ldlt().solve(dt * f);
}

} // namespace

class ParticlesTest : public QObject {
    Q_OBJECT

private slots:
    void complianceIsTheSameAtAnyEffortButPbdIsNot()
    {
        for (const char* settings : {"substeps = 1", "substeps = 8", "substeps = 8, cloth_iterations = 10"})
            VERIFY_NEAR(sag("compliance = 1e-3", settings), 0.0098, 1e-5);
        VERIFY_NEAR(sag("model = 'springs'\nstiffness = 1000", "substeps = 8"), 0.0098, 1e-5);
        VERIFY_NEAR(sag("model = 'pbd'\ncompliance = 1e-3", "substeps = 8"), 0.0098, 1e-5);
        // The same share of the error, twice as often, against a quarter of the fall.
        VERIFY_NEAR(sag("model = 'pbd'\ncompliance = 1e-3", "substeps = 16"), 0.0098 / 4, 1e-5);
        VERIFY_NEAR(sag("model = 'pbd'\ncompliance = 1e-3", "substeps = 8, cloth_iterations = 10"),
                    0.0098 / 10, 5e-5);
    }

    void springsExplodePastTheirLimit()
    {
        // Two free points of 1 kg vibrate at omega^2 = 2k, and Verlet needs omega dt < 2: k < 2 / dt^2 =
        // 7200.
        const QString rope =
            "set = { substeps = 1, gravity = 0 }\n[[rope]]\npoints = 2\nmass = 2\nmodel = 'springs'\nstiffness = %1";
        const auto swing = [&](double stiffness) {
            World world = startOf(rope.arg(stiffness)).world();
            world.particles[0].v.x() = 1e-6;
            scenes::advance(world, 60);
            return (world.particles[0].v - world.particles[1].v).norm();
        };
        QVERIFY(swing(7000) < 1e-4);
        QVERIFY(swing(7400) > 1);
    }

    void aRopeSwingsLikeAPendulum()
    {
        // From 0.05 rad, half a period later it is at the other side. A constraint's force acts at the end of
        // the sub-step, as in backward Euler, which takes omega^2 dt / 2 of the swing each second.
        const double halfPeriod = std::numbers::pi / std::sqrt(9.8);
        const SceneRun run = after(
            halfPeriod, "[[rope]]\nfrom = [0, 3, 0]\nto = [0.049979, 2.00125, 0]\npoints = 2\npins = [0]");
        VERIFY_NEAR(run.world().particles[1].x.x(),
                    -0.05 * std::exp(-9.8 / 480 / 2 * run.time()) *
                        std::cos(std::sqrt(9.8) * (run.time() - halfPeriod)),
                    5e-5);
    }

    void pointsWithoutLinksHoldNothingUp()
    {
        const QString ball = "set.ground = false\n[[sphere]]\nname = 'ball'\nposition = [0, 8, 0]\n";
        const SceneRun tied =
            after(1, ball + "[[rope]]\nfrom = [0, 10, 0]\nto = 'ball'\npins = [0]\nlinks = false");
        VERIFY_NEAR(tied.world().bodies[0].velocity.v.y(), -9.8, 0.05);
    }

    void tethersKeepHangingClothFromStretching()
    {
        const QString cloth =
            "set.ground = false\n[[cloth]]\npoints = [24, 24]\npins = [[0, 0], [23, 0]]\ndrag = 3\ntethers = %1";
        QVERIFY(after(4, cloth.arg("true")).measurements().stretch < 0.01);
        QVERIFY(after(4, cloth.arg("false")).measurements().stretch > 0.05);
    }

    void selfCollisionKeepsSheetsApart()
    {
        const QString sheets =
            "[[cloth]]\npoints = [12, 12]\nposition = [0, 1, 0]\npins = [[0, 0], [11, 0], [0, 11], [11, 11]]\nself_collision = %1\ndrag = 1\n"
            "[[cloth]]\npoints = [6, 6]\nsize = [0.9, 0.9]\nmass = 0.1\nposition = [0.03, 1.5, 0]\nself_collision = %1\ndrag = 1";
        QVERIFY(centreOf(after(2, sheets.arg("false")).world(), 1).x.y() < 0.1);
        SceneRun run = startOf("duration = 2\n" + sheets.arg("true"));
        const std::size_t before = allocationCount();
        runToEnd(run);
        QCOMPARE(allocationCount(), before);
        QVERIFY(centreOf(run.world(), 1).x.y() > 1);
    }

    void theSparseSolveAgreesWithADirectOne()
    {
        for (const double stiffness : {100.0, 1e4}) {
            World world =
                startOf(
                    QString(
                        "set = { gravity = 0, ground = false, substeps = 1 }\n[[soft]]\npoints = [4, 3, 3]\nstiffness = %1")
                        .arg(stiffness))
                    .world();
            // Stretched everywhere, so that no spring's stiffness is clamped.
            for (Particle& p : world.particles)
                p.xPrev = p.x = p.x.cwiseProduct(Vec3(1.1, 1.03, 1.06));
            const Eigen::VectorXd expected = directStep(world, 1.0 / 60);
            scenes::advance(world, 1);
            Eigen::VectorXd found(expected.size());
            for (int k = 0; k < found.size(); ++k)
                found[k] = world.particles[k / 3].v[k % 3];
            VERIFY_NEAR((found - expected).norm() / expected.norm(), 0, 0.05);
        }
    }

    void aStiffBlockLandsWholeOnlyIfImplicit()
    {
        const QString block =
            "dt = '1/30'\nset.substeps = 1\n[[soft]]\npoints = [5, 5, 5]\nstiffness = 1e4\nposition = [0, %1, 0]\nintegrator = '%2'";
        for (const double height : {1.45, 1.6, 2.0}) {
            const SceneRun run = after(3, block.arg(height).arg("backward-euler"));
            VERIFY_NEAR(heightOf(run.world()), 1, 0.002);
            VERIFY_NEAR(centreOf(run.world(), 0).x.y(), 0.5, 0.002);
        }
        QVERIFY(after(3, block.arg(1.5).arg("semi-implicit-euler")).blewUp());
    }

    void aSoftBlockFollowsCoulomb()
    {
        const QString block =
            "[[soft]]\npoints = [4, 3, 4]\nsize = [1, 0.3, 1]\nposition = [0, 0.15, 0]\nvelocity = [3, 0, 0]";
        VERIFY_NEAR(centreOf(after(0.4, block).world(), 0).v.x(), 3 - 0.5 * 9.8 * 0.4, 0.05);
        VERIFY_NEAR(centreOf(after(1.5, block).world(), 0).x.x(), 9 / (2 * 0.5 * 9.8), 0.03);
    }

    void aSoftBlockHoldsOrSlidesOnASlope()
    {
        const auto speedOn = [](double degrees, int substeps) {
            World world =
                startOf(
                    QString(
                        "set.substeps = %1\n[[soft]]\npoints = [4, 3, 4]\nsize = [1, 0.3, 1]\nposition = [0, 0.15, 0]")
                        .arg(substeps))
                    .world();
            const double angle = degrees * std::numbers::pi / 180;
            world.gravity = 9.8 * Vec3(std::sin(angle), -std::cos(angle), 0);
            scenes::advance(world, 120);
            return centreOf(world, 0).v.x();
        };
        for (const int substeps : {1, 4}) {
            VERIFY_NEAR(speedOn(24, substeps), 0, 0.002);
            VERIFY_NEAR(speedOn(30, substeps), 2 * 0.6565, 0.06);
        }
    }

    void softBodyAndBallShareMomentum()
    {
        const SceneRun run = after(
            0.6,
            "set = { gravity = 0, ground = false }\n[[sphere]]\nradius = 0.1\nposition = [0.1, 2, 0.07]\nvelocity = [0, -3, 0]\n[[soft]]\npoints = [4, 4, 4]");
        VERIFY_NEAR((momentumOf(run.world()) - Vec3(0, -3, 0)).norm(), 0, 1e-9);
        QVERIFY(centreOf(run.world(), 1).v.y() < -1.3);
    }

    void aSoftBlockCarriesABox()
    {
        const SceneRun run = after(
            3,
            "set.substeps = 1\n[[box]]\nsize = [0.3, 0.3, 0.3]\nposition = [0, 1.2, 0]\nmass = 5\n[[soft]]\npoints = [4, 4, 4]\nposition = [0, 0.5, 0]");
        VERIFY_NEAR(run.world().bodies[0].x.y(), 1.155, 0.01);
        VERIFY_NEAR(run.measurements().support, 5 * 9.8 / 60, 0.01);
    }

    void aLightBoxUnderASoftBlockAddsNoEnergy()
    {
        for (const int substeps : {1, 4}) {
            SceneRun run = startOf(
                QString(
                    "duration = 2\nset.substeps = %1\n[[box]]\nsize = [0.8, 0.3, 0.8]\nposition = [0, 0.15, 0]\nmass = 0.02\n"
                    "[[soft]]\npoints = [5, 5, 5]\nposition = [0, 1.3, 0]")
                    .arg(substeps));
            const double start = run.measurements().energy();
            while (run.advance())
                QVERIFY(run.measurements().energy() <= start);
            VERIFY_NEAR(centreOf(run.world(), 1).x.y(), 0.8, 0.02);
        }
    }

    void aHeavyBoxRestsOnPinchedCloth()
    {
        const QString box =
            "[[box]]\nsize = [0.5, 0.5, 0.5]\nmass = 8\nposition = [0, %1, 0]\nrotation = [10, 20, 15]\n[[cloth]]\npoints = [16, 16]\ndrag = 1\nposition = [0, %2, 0]\n";
        const QString table = "[[box]]\nsize = [3, 0.5, 3]\nposition = [0, 0.25, 0]\nmass = 20";
        for (const double floor : {0.0, 0.5}) {
            const SceneRun run = after(4, box.arg(floor + 0.8).arg(floor + 0.02) + (floor > 0 ? table : ""));
            VERIFY_NEAR(run.world().bodies[0].x.y(), floor + 0.02 + 0.25, 0.005);
            VERIFY_NEAR(run.measurements().kinetic, 0, 1e-3);
            VERIFY_NEAR(run.measurements().stretch, 0, 0.02);
        }
    }

    void aBoxOnClothAloneNeverSleeps()
    {
        const SceneRun run = after(
            3,
            "[[box]]\nsize = [0.4, 0.4, 0.4]\nposition = [0, 2.22, 0]\n[[cloth]]\npoints = [12, 12]\nmass = 1\ndrag = 2\npins = [[0, 0], [11, 0], [0, 11], [11, 11]]");
        QVERIFY(run.world().bodies[0].x.y() > 2 && !run.world().bodies[0].asleep);
    }
};

const bool particlesTestRegistered = registerSuite<ParticlesTest>("particles");

} // namespace dtlab

#include "particles_test.moc"

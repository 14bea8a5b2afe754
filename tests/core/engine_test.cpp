#include "core/catalogue/catalogue.h"
#include "tests/core/allocations.h"
#include "tests/support/scene_runs.h"
#include "tests/support/scenes.h"

#include <numbers>

namespace dtlab {

class EngineTest : public QObject {
    Q_OBJECT

private slots:
    void bodiesAndClothFallTogether()
    {
        // n semi-implicit steps of h fall g h^2 n (n + 1) / 2.
        const SceneRun run = after(
            1,
            "set = { ground = false, substeps = 1 }\n[[box]]\nposition = [9, 0, 0]\n[[cloth]]\npoints = [3, 3]\nposition = [0, 0, 0]");
        VERIFY_NEAR(run.world().bodies[0].x.y(), -4.9 * 61 / 60, 1e-10);
        VERIFY_NEAR(run.world().particles[4].x.y(), -4.9 * 61 / 60, 1e-10);
    }

    void aHitchDoesNotChangeHowClothFalls()
    {
        const auto drop = [](const char* dt) {
            return after(1, QString(
                                "dt = %1\nset = { ground = false, substeps = 1 }\n[[cloth]]\npoints = [2, 2]")
                                .arg(dt))
                .world()
                .particles[0]
                .x.y();
        };
        VERIFY_NEAR(drop("[0.01, 0.08, 0.01]"), drop("0.01"), 1e-10);
    }

    void theGroundCarriesExactlyTheWeight()
    {
        const SceneRun run = after(
            1,
            "set.sleep = false\n[[box]]\nmass = 3\n[[box]]\nposition = [0.1, 1.5, 0]\nrotation = [0, 30, 0]");
        const auto ground = std::ranges::find(run.world().manifolds, run.world().groundIndex(), &Manifold::b);
        VERIFY_NEAR(ground->normalImpulse.sum(), 4 * 9.8 / 240, 1e-6);
    }

    void frictionFollowsCoulomb()
    {
        const auto speedOn = [](double degrees) {
            const double angle = degrees * std::numbers::pi / 180;
            return after(
                       1,
                       QString(
                           "set = { ground = false, sleep = false }\n[[box]]\nsize = [40, 1, 4]\nposition = [0, 0, 0]\nrotation = [0, 0, %1]\nfixed = true\n"
                           "[[box]]\nsize = [1, 0.5, 1]\nrotation = [0, 0, %1]\nposition = [%2, %3, 0]")
                           .arg(degrees)
                           .arg(-0.75 * std::sin(angle), 0, 'g', 17)
                           .arg(0.75 * std::cos(angle), 0, 'g', 17))
                .world()
                .bodies[1]
                .velocity.v.norm();
        };
        VERIFY_NEAR(speedOn(26), 0, 1e-7);
        VERIFY_NEAR(speedOn(30), 9.8 * (0.5 - 0.5 * std::numbers::sqrt3 / 2), 1e-4);
        // A ball that slides ends up rolling, at five sevenths of its speed.
        VERIFY_NEAR(after(2, "[[sphere]]\nvelocity = [7, 0, 0]").world().bodies[0].velocity.v.x(), 5, 1e-6);
    }

    void aDroppedBoxLandsOnAFaceAndSleeps()
    {
        for (const char* rotation : {"[20, 0, 35]", "[43, 10, 0]", "[5, 50, 80]"}) {
            SceneRun run = startOf(
                QString(
                    "duration = 5\n[[box]]\nsize = [9, 1, 9]\nrotation = [0, 30, 0]\nfixed = true\n[[box]]\nposition = [0, 3, 0]\nrotation = %1")
                    .arg(rotation));
            while (run.advance())
                QVERIFY(run.measurements().penetration < 0.005);
            QVERIFY(run.world().bodies[1].asleep);
            VERIFY_NEAR(run.world().bodies[1].x.y(), 1.5, 0.003);
        }
    }

    void crossedEdgesHoldEachOther()
    {
        const SceneRun run = after(
            0.3,
            "set.ground = false\n[[box]]\nposition = [0, 0, 0]\nrotation = [45, 0, 0]\nfixed = true\n[[box]]\nposition = [0, 1.45, 0]\nrotation = [0, 0, 45]");
        VERIFY_NEAR(run.world().bodies[1].x.y(), std::numbers::sqrt2, 0.003);
    }

    void aBlowWakesTheWholeStack()
    {
        const QString scene =
            "[[box]]\n[[box]]\nposition = [0, 1.5, 0]\n[[sphere]]\nposition = [-6, 0.5, 0]\nvelocity = [4, 0, 0]\nmass = 20\nfriction = 0";
        QCOMPARE(after(1, scene).measurements().awake, 1);
        QCOMPARE(after(1.4, scene).measurements().awake, 3);
    }

    void aSpringIsAnEdgeOfTheConstraintGraph()
    {
        // The spring is stretched by m g / k, so the box hangs still, touching nothing.
        const SceneRun run = after(
            1, "[[box]]\nposition = [0, 3, 0]\n[[spring]]\nbody = 0\nanchor = [0, 4, 0]\nstiffness = 9.8");
        QCOMPARE(run.world().manifolds.size(), 0);
        QVERIFY(run.world().bodies[0].asleep);
    }

    void elasticSpheresSwapVelocities()
    {
        for (const double gapSize : {1.0, 1.003, 1.013}) {
            const SceneRun run = after(
                1,
                QString(
                    "set = { gravity = 0, ground = false }\n[[sphere]]\nvelocity = [2, 0, 0]\nrestitution = 1\n[[sphere]]\nposition = [%1, 0.5, 0]")
                    .arg(1 + gapSize));
            VERIFY_NEAR(run.world().bodies[0].velocity.v.x(), 0, 1e-9);
            VERIFY_NEAR(run.world().bodies[1].velocity.v.x(), 2, 1e-9);
        }
    }

    void aPerfectBallKeepsItsHeight()
    {
        for (const int substeps : {1, 4}) {
            SceneRun run = startOf(
                QString(
                    "duration = 30\nset.substeps = %1\n[[sphere]]\nposition = [0, 2.5, 0]\nrestitution = 1")
                    .arg(substeps));
            double lateTop = 0;
            while (run.advance())
                lateTop = run.time() > 28 ? std::max(lateTop, run.world().bodies[0].x.y()) : 0;
            VERIFY_NEAR(lateTop, 2.5, 0.001);
        }
    }

    void tumblingKeepsItsEnergy()
    {
        const QString scene =
            "set = { gravity = 0, ground = false }\n[[box]]\nsize = [1, 2, 3]\nspin = [0.1, 5, 0.1]";
        VERIFY_NEAR(after(10, scene).measurements().kinetic / startOf(scene).measurements().kinetic, 1, 1e-9);
    }

    void complianceIsAPhysicalStiffness()
    {
        // Each lower point weighs 1 kg, and hangs by one link of a millimetre to the newton.
        for (const int passes : {1, 20}) {
            const SceneRun run = after(
                6,
                QString(
                    "set.cloth_iterations = %1\n[[cloth]]\npoints = [2, 2]\nposition = [0, 3, 0]\nrotation = [90, 0, 0]\nmass = 4\n"
                    "pins = [[0, 0], [1, 0]]\ncompliance = 1e-3\nshear_compliance = 1e9\ndrag = 3")
                    .arg(passes));
            VERIFY_NEAR(run.world().particles[2].x.y(), 2 - 0.0098, 1e-5);
        }
    }

    void clothAndBodyShareMomentum()
    {
        const QString scene =
            "set = { gravity = 0, ground = false, coupling = '%1' }\n[[box]]\nsize = [0.4, 0.4, 0.4]\nrotation = [20, 0, 30]\nvelocity = [0, -3, 0]\n"
            "[[cloth]]\npoints = [10, 10]\nposition = [0, 0, 0]";
        const SceneRun both = after(0.6, scene.arg("two-way"));
        VERIFY_NEAR((momentumOf(both.world()) - Vec3(0, -3, 0)).norm(), 0, 1e-9);
        QVERIFY(both.world().bodies[0].velocity.v.y() > -2.8);
        QCOMPARE(after(0.6, scene.arg("one-way")).world().bodies[0].velocity.v.y(), -3);
    }

    void noCornerPokesThroughCoarseCloth()
    {
        const SceneRun run = after(
            2,
            "[[box]]\nsize = [0.5, 0.5, 0.5]\nposition = [0.03, 0.25, 0.07]\nrotation = [0, 45, 0]\nfixed = true\n[[cloth]]\npoints = [9, 9]\nposition = [0, 1, 0]\ndrag = 1");
        const World& world = run.world();
        double nearest = 1;
        for (const auto& [a, b, c] : world.cloths[0].triangles)
            for (int i = 0; i <= 20; ++i)
                for (int j = 0; i + j <= 20; ++j)
                    nearest = std::min(
                        nearest,
                        signedDistance(world.bodies[0], (i * world.particles[a].x + j * world.particles[b].x +
                                                         (20 - i - j) * world.particles[c].x) /
                                                            20)
                            .distance);
        QVERIFY2(nearest > 0 && nearest < 0.011, qPrintable(QString::number(nearest)));
    }

    void aCopyStepsIdenticallyWithoutAllocating()
    {
        SceneRun original = startOf("scene = 'mixed'\nsteps = 45");
        while (original.steps() < 35)
            original.advance();
        const std::size_t beforeCopying = allocationCount();
        SceneRun copy = original;
        const std::size_t before = allocationCount();
        QVERIFY2(before > beforeCopying, "allocations are not being counted");
        while (copy.advance())
            original.advance();
        QCOMPARE(allocationCount(), before);
        QVERIFY(copy.measurements().contacts > 50);
        QVERIFY(std::ranges::equal(copy.world().particles, original.world().particles, {}, &Particle::x,
                                   &Particle::x));
    }

    void anOverflowIsCountedAndSurvived()
    {
        const SceneRun crowd = after(0.05, QString("[[sphere]]\n").repeated(60));
        VERIFY_CONTAINS(crowd.trouble().text().c_str(), "no room");
        QCOMPARE(crowd.steps(), 3);
    }

    void aBlowUpEndsTheRun()
    {
        const SceneRun run = after(
            10,
            "[[box]]\n[[spring]]\nbody = 'box 1'\nanchor = [3, 2, 0]\nstiffness = 1e9\n[set]\nground = false");
        QVERIFY(run.blewUp() && std::isfinite(run.measurements().energy()));
    }

    void aColumnOfTwentyStands()
    {
        World world = buildWorld(scenes::column(20));
        const Vec3 top = world.bodies[19].x;
        scenes::advance(world, 1200);
        VERIFY_NEAR((world.bodies[19].x - top).norm(), 0, 0.01);
    }

    void everyShippedSceneRunsWithoutAllocating()
    {
        QCOMPARE(shippedScenes().size(), 22);
        for (const ShippedFile& file : shippedScenes()) {
            SceneRun run = startOf(QString("scene = '%1'\nsteps = 45\n[[event]]\nat = 0.1\ndrop = [0, 3, 0]\n"
                                           "[[event]]\nat = 0.2\ngust = [5, 0, 0]")
                                       .arg(file.id.c_str()));
            const std::size_t before = allocationCount();
            runToEnd(run);
            QVERIFY2(allocationCount() == before && run.steps() == 45 && run.world().overflows() == 0,
                     file.id.c_str());
        }
    }

    void theMeterReconcilesSupportWithWeight()
    {
        const Measurements now =
            after(1, "set.sleep = false\n[[box]]\nmass = 3\n[[sphere]]\nposition = [0, 1.5, 0]")
                .measurements();
        VERIFY_NEAR(now.weight, 4 * 9.8 / 60, 1e-12);
        VERIFY_NEAR(now.support, now.weight, 1e-6);
        QCOMPARE(now.turnover, 0);
    }
};

const bool engineTestRegistered = registerSuite<EngineTest>("engine");

} // namespace dtlab

#include "engine_test.moc"

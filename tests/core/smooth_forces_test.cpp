#include "core/scenes/variants.h"
#include "tests/support/scene_runs.h"

#include <complex>

namespace dtlab {

namespace {

const char* const oneStepInSpace = "set = { gravity = 0, ground = false, sleep = false, substeps = 1 }\n";

} // namespace

/// Springs, dampers and drag on rigid bodies, by each of their integrators.
class SmoothForcesTest : public QObject {
    Q_OBJECT

private slots:
    void eachIntegratorIsExactlyItself()
    {
        // On x'' = -25 x, a step multiplies x - i v / 5 by the method's stability function of z = 5 i dt.
        const QString bob = QString(oneStepInSpace) + "[[box]]\nposition = [1, 0, 0]\nintegrator = '%1'\n"
                                                      "[[spring]]\nbody = 0\nstiffness = 25";
        const std::complex<double> z(0, 5.0 / 60);
        for (const auto& [name, factor] :
             {std::pair("backward-euler", 1.0 / (1.0 - z)),
              std::pair("rk4", 1.0 + z + z * z / 2.0 + z * z * z / 6.0 + z * z * z * z / 24.0)}) {
            const Body body = after(2, bob.arg(name)).world().bodies[0];
            VERIFY_NEAR(body.x.x(), std::pow(factor, 120).real(), 1e-9);
            VERIFY_NEAR(body.velocity.v.x(), -5 * std::pow(factor, 120).imag(), 1e-9);
        }
        // Semi-implicit Euler keeps v^2 + 25 x^2 - 25 dt x v.
        const Body body = after(2, bob.arg("semi-implicit-euler")).world().bodies[0];
        const double x = body.x.x();
        const double v = body.velocity.v.x();
        VERIFY_NEAR(v * v + 25 * x * x - 25 * x * v / 60, 25, 1e-9);
    }

    void aDampedSpringBetweenTwoBodies_data()
    {
        QTest::addColumn<QString>("integrator");
        QTest::addColumn<double>("tolerance");
        QTest::newRow("semi-implicit-euler") << "semi-implicit-euler" << 0.01;
        QTest::newRow("backward-euler") << "backward-euler" << 0.03;
        QTest::newRow("rk4") << "rk4" << 1e-6;
    }

    void aDampedSpringBetweenTwoBodies()
    {
        QFETCH(const QString, integrator);
        QFETCH(const double, tolerance);
        // The reduced mass is 3/4, so the stretch obeys s'' + 0.8 s' + 16 s = 0. Only one body names the
        // integrator.
        const SceneRun run =
            after(1, oneStepInSpace +
                         QString("[[box]]\nintegrator = '%1'\n[[box]]\nposition = [3.3, 0.5, 0]\nmass = 3\n"
                                 "[[spring]]\nbody = 0\nother = 1\nlength = 3\nstiffness = 12\ndamping = 0.6")
                             .arg(integrator));
        const double omega = std::sqrt(16 - 0.16);
        VERIFY_NEAR((run.world().bodies[1].x - run.world().bodies[0].x).norm() - 3,
                    0.3 * std::exp(-0.4) * (std::cos(omega) + 0.4 / omega * std::sin(omega)), tolerance);
        VERIFY_NEAR(run.measurements().momentum.norm(), 0, 1e-8);
        const std::vector<double> energies = energiesOf(run.world());
        VERIFY_NEAR(energies[0] + energies[1], run.measurements().energy(), 1e-12);
    }

    void dragGivesEverythingItsTerminalSpeed()
    {
        for (const char* object :
             {"[[box]]", "[[box]]\nintegrator = 'rk4'", "[[sphere]]\nintegrator = 'backward-euler'",
              "[[rope]]", "[[soft]]\npoints = [2, 2, 2]", "[[soft]]\npoints = [2, 2, 2]\nmodel = 'xpbd'"})
            VERIFY_NEAR(
                centreOf(after(8, QString("set.ground = false\n%1\ndrag = 2").arg(object)).world(), 0).v.y(),
                -4.9, 0.025);
        VERIFY_NEAR(after(1, oneStepInSpace + QString("[[box]]\nspin = [0, 5, 0]\ndrag = 2"))
                        .world()
                        .bodies[0]
                        .velocity.w.y(),
                    5 * std::exp(-2), 1e-9);
    }

    void aSuspensionOnTheGroundSagsAsStaticsSays()
    {
        for (const char* integrator : {"semi-implicit-euler", "backward-euler", "rk4"}) {
            const World world =
                after(
                    10,
                    QString(
                        "set.sleep = false\n[[box]]\nmass = 20\n[[box]]\nposition = [0, 2.5, 0]\nmass = 300\n"
                        "integrator = '%1'\n[[spring]]\nbody = 0\nother = 1\nlength = 2\nstiffness = 20000\ndamping = 1500")
                        .arg(integrator))
                    .world();
            VERIFY_NEAR(world.bodies[1].x.y(), 2.5 - 300 * 9.8 / 20000, 1e-6);
            VERIFY_NEAR(world.bodies[0].velocity.v.norm(), 0, 1e-8);
        }
    }

    void rk4KeepsItsAccuracyAlongTheGroundAndDoesNotSink()
    {
        const World world = after(5, "[[box]]\nposition = [1, 0.5, 0]\nfriction = 0\nintegrator = 'rk4'\n"
                                     "[[spring]]\nbody = 0\nanchor = [0, 0.5, 0]")
                                .world();
        VERIFY_NEAR(world.bodies[0].x.x(), std::cos(5 * std::sqrt(40)), 1e-6);
        VERIFY_NEAR(world.bodies[0].x.y(), 0.5, 1e-5);
    }

    void backwardEulerSlowsAMotorAndALargeBiasDoesNot()
    {
        // Its damper of k dt acts at the crank's radius r, so the motor gets no faster than torque / (k dt
        // r^2).
        const auto speedIn = [](const SceneSubject& subject) {
            SceneRun run = must(SceneRun::of(subject));
            runToEnd(run);
            return run.world().bodies[1].velocity.w.z();
        };
        const std::vector<SceneVariant> runs = must(variantsOf(sceneOf("scene = 'syrup'")));
        const double limit = 5 / (500.0 / 60 * 0.8 * 0.8);
        VERIFY_NEAR(speedIn(runs[0].subject), 4, 1e-9);
        VERIFY_NEAR(speedIn(runs[1].subject), 4, 1e-9);
        VERIFY_NEAR(speedIn(runs[2].subject), limit, 0.1 * limit);
        VERIFY_NEAR(speedIn(runs[3].subject), limit, 0.1 * limit);

        SceneSubject finer =
            runs[2].subject; // The formula's own error is (omega dt)^2: 7% above, and 0.4% here.
        finer.scene.settings.substeps = 4;
        finer.stepping.duration = 30;
        VERIFY_NEAR(speedIn(finer), 4 * limit, 0.006 * 4 * limit);

        // With no spring there is nothing to damp, and the same holds of the fault that makes both mistakes.
        SceneSubject faulty = runs[0].subject;
        faulty.faults = {"implicit-with-bias"};
        VERIFY_NEAR(speedIn(faulty), limit, 0.1 * limit);
        faulty.scene.springs.clear();
        VERIFY_NEAR(speedIn(faulty), 4, 1e-9);
    }

    void workIsCounted()
    {
        // Four sub-steps: one force on the box and four on the sphere, and ten turns for the one contact.
        const CountedWork work =
            after(0.1, "[[box]]\n[[sphere]]\nposition = [0, 9, 0]\nintegrator = 'rk4'").measurements().work;
        QCOMPARE(work.evaluations, 4 * (1 + 4));
        QCOMPARE(work.solves, 4 * 10);
        QCOMPARE(after(0.1, "set = { cloth_iterations = 3, cloth_substeps = 2 }\n[[rope]]\ntethers = false")
                     .measurements()
                     .work.solves,
                 8 * 2 * 3 * 19);
    }
};

const bool smoothForcesTestRegistered = registerSuite<SmoothForcesTest>("smooth_forces");

} // namespace dtlab

#include "smooth_forces_test.moc"

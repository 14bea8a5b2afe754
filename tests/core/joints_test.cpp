#include "tests/support/scene_runs.h"
#include "tests/support/scenes.h"

#include <numbers>

namespace dtlab {

namespace {

using std::numbers::pi;

/// A bar of 1 m and 2 kg on a hinge at (0, 5, 0), at an angle from hanging down.
QString hingedBar(double degrees, const QString& jointKeys = {})
{
    const double angle = degrees * pi / 180;
    return QString("[[box]]\nname = 'bar'\nsize = [0.05, 1, 0.05]\nmass = 2\nrotation = [0, 0, %1]\n"
                   "position = [%2, %3, 0]\n[[joint]]\na = 'bar'\nanchor = [0, 5, 0]\n%4\n")
        .arg(degrees)
        .arg(std::sin(angle) / 2, 0, 'g', 17)
        .arg(5 - std::cos(angle) / 2, 0, 'g', 17)
        .arg(jointKeys);
}

/// kg m^2, about its hinge.
constexpr double barInertia = 2 * ((1 + 0.05 * 0.05) / 12 + 0.25);

/// The mean time between the first body's passes through x = 0, from right to left.
double periodOf(const QString& toml)
{
    SceneRun run = startOf("duration = 20\nset.sleep = false\n" + toml);
    std::vector<double> passes;
    for (double before = run.world().bodies[0].x.x(); run.advance();) {
        const double now = run.world().bodies[0].x.x();
        if (before > 0 && now <= 0)
            passes.push_back(run.time() + now / (before - now) / 60);
        before = now;
    }
    return (passes.back() - passes.front()) / static_cast<double>(passes.size() - 1);
}

/// About the origin.
Vec3 angularMomentumOf(const World& world)
{
    Vec3 sum = Vec3::Zero();
    for (const Body& body : world.presentBodies())
        sum += body.mass * body.x.cross(body.velocity.v) +
               body.axes * body.inertia.cwiseProduct(body.axes.transpose() * body.velocity.w);
    return sum;
}

} // namespace

class JointsTest : public QObject {
    Q_OBJECT

private slots:
    void pendulumsHaveTheirPeriods()
    {
        // The period at a swing of theta is the small swing's times 2 K(sin^2(theta/2)) / pi.
        const double small = 2 * pi * std::sqrt(barInertia / (2 * 9.8 * 0.5));
        VERIFY_NEAR(periodOf(hingedBar(3)), small * 1.000171, 1e-3 * small);
        VERIFY_NEAR(periodOf(hingedBar(90)), small * 1.180341, 1e-3 * small);
        VERIFY_NEAR(periodOf(hingedBar(90, "kind = 'ball'")), small * 1.180341, 1e-3 * small);
        // On a rod to its centre, a ball does not turn, and so is a simple pendulum.
        VERIFY_NEAR(
            periodOf(
                "[[sphere]]\nposition = [2, 5, 0]\n[[joint]]\nkind = 'distance'\na = 0\nother_anchor = [0, 5, 0]"),
            2 * pi * std::sqrt(2 / 9.8) * 1.180341, 3e-3);
    }

    void aWideSwingKeepsItsEnergy()
    {
        // It starts level, with 9.8 J more than it would have at rest.
        VERIFY_NEAR(after(60, hingedBar(90)).measurements().energy(), 2 * 9.8 * 5, 0.015 * 9.8);
    }

    void aHingeTurnsOnlyAboutItsAxis()
    {
        const SceneRun run =
            after(3, "[[box]]\nsize = [1, 0.2, 0.4]\nposition = [1, 3, 0.5]\nspin = [3, 1, -2]\n"
                     "[[joint]]\na = 0\nanchor = [0, 3, 0]\naxis = [1, 2, 2]");
        const Body& body = run.world().bodies[0];
        const Vec3 axis = Vec3(1, 2, 2) / 3;
        VERIFY_NEAR((body.axes * axis - axis).norm(), 0, 1e-4);
        VERIFY_NEAR(run.measurements().jointGap, 0, 1e-4);
        QVERIFY(body.q.angularDistance(Quat::Identity()) > 0.1);
    }

    void aGyroscopePrecessesAndStaysLevel()
    {
        // On a level axle of length l, a wheel precesses steadily at m g l / (I spin).
        const double rate = 9.8 * 0.2 / (0.32 / 12 * 30);
        SceneRun run =
            startOf(QString("duration = 8\n[[box]]\nsize = [0.04, 0.4, 0.4]\nposition = [0.2, 1, 0]\n"
                            "spin = [30, %1, 0]\nvelocity = [0, 0, %2]\n"
                            "[[joint]]\nkind = 'ball'\na = 0\nanchor = [0, 1, 0]")
                        .arg(rate)
                        .arg(-0.2 * rate));
        while (run.advance())
            VERIFY_NEAR(run.world().bodies[0].x.y(), 1, 0.005);
        const Vec3& x = run.world().bodies[0].x;
        VERIFY_NEAR(std::remainder(std::atan2(-x.z(), x.x()) - 8 * rate, 2 * pi), 0, 0.01 * 8 * rate);
    }

    void aWheelThatIsMountedAskewKeepsItsSpin()
    {
        SceneRun run =
            startOf("duration = 8\nset = { gravity = 0, ground = false }\n[[box]]\nsize = [0.1, 1, 0.3]\n"
                    "rotation = [20, 0, 35]\nspin = [0, 10, 0]\n[[joint]]\na = 0\naxis = [0, 1, 0]");
        while (run.advance())
            VERIFY_NEAR(run.world().bodies[0].velocity.w.y(), 10, 0.1);
    }

    void aTautChainDoesNotTearAtALongStep()
    {
        // The top link carries 30 kg, so it would swing about its middle at omega dt = 2.2.
        Scene scene = scenes::chain(30, 90);
        scene.settings.substeps = 1;
        scene.settings.collisions = false;
        World world = buildWorld(scene);
        for (int step = 0; step < 900; ++step) {
            scenes::advance(world, 1);
            QVERIFY(measure(world).jointGap < 0.3);
        }
        QVERIFY(measure(world).jointGap < 0.02);
    }

    void aWeakMotorStallsWhereStaticsSays()
    {
        for (const double torque : {2.0, 4.9, 8.0}) {
            const QString motor = QString("motor_speed = 0.5\nmotor_torque = %1").arg(torque);
            const SceneRun run = after(20, hingedBar(0, motor).replace("mass = 2", "mass = 2\ndrag = 1"));
            VERIFY_NEAR(2 * run.world().bodies[0].x.x(), torque / 9.8, 2e-3); // sin(angle)
            QVERIFY(run.world().bodies[0].asleep);
        }
    }

    void aMotorSpeedsUpByItsTorqueAndItsWorkIsCounted()
    {
        const QString bar = "set.gravity = 0\n" + hingedBar(0, "motor_speed = -3\nmotor_torque = 1");
        VERIFY_NEAR(after(1, bar).world().bodies[0].velocity.w.z(), -1 / barInertia, 1e-3);
        const SceneRun run = after(4, bar);
        VERIFY_NEAR(run.world().bodies[0].velocity.w.z(), -3, 1e-9);
        VERIFY_NEAR(run.world().motorWork, barInertia * 9 / 2, 0.005);
    }

    void aSlowMotorStaysAwake()
    {
        const SceneRun run = after(5, hingedBar(0, "motor_speed = 0.001\nmotor_torque = 50"));
        VERIFY_NEAR(2 * run.world().bodies[0].x.x(), std::sin(0.005), 1e-4);
    }

    void aMotorBetweenTwoBodiesKeepsTheirMomenta()
    {
        const SceneRun run = after(2, "set = { gravity = 0, ground = false }\n[[box]]\nposition = [0, 0, 0]\n"
                                      "[[box]]\nposition = [0, 0, 0.5]\nmass = 3\n"
                                      "[[joint]]\na = 0\nb = 1\nmotor_speed = 4\nmotor_torque = 10");
        // They overlap, and do not collide. The lighter turns three times as fast, the other way.
        VERIFY_NEAR(run.world().bodies[0].velocity.w.z(), 3, 1e-9);
        VERIFY_NEAR(angularMomentumOf(run.world()).norm(), 0, 1e-9);
        VERIFY_NEAR(run.measurements().momentum.norm(), 0, 1e-12);
    }

    void aBallBouncesOffAHingedBarAsOffOneBody()
    {
        // Struck at r from its hinge, the bar acts as a mass of I / r^2.
        const double mass = barInertia / (0.9 * 0.9);
        const SceneRun run =
            after(0.2, "set.gravity = 0\n" + hingedBar(0) +
                           "[[sphere]]\nradius = 0.05\nposition = [-0.3, 4.1, 0]\nvelocity = [2, 0, 0]\n"
                           "restitution = 1\nfriction = 0");
        VERIFY_NEAR(run.world().bodies[1].velocity.v.x(), 2 * (1 - mass) / (1 + mass), 1e-3);
        VERIFY_NEAR(run.measurements().kinetic, 2, 5e-3);
    }

    void aHangingChainIsWarmStartedWithItsWeight()
    {
        Scene scene = scenes::chain(10, 0);
        scene.settings.iterations = 2;
        World world = buildWorld(scene);
        scenes::advance(world, 300);
        for (int i = 0; i < 10; ++i)
            VERIFY_NEAR(world.joints[i].impulse[1] * 240, (10 - i) * 9.8, 1e-6);
    }

    void aWhippedChainClosesAgain()
    {
        World world = buildWorld(scenes::chain(100, 90));
        const double start = measure(world).energy();
        scenes::advance(world, 600);
        QVERIFY(measure(world).jointGap < 0.01);
        QVERIFY(measure(world).energy() < start);
    }

    void joinedBodiesSleepAndWakeTogether()
    {
        const QString pair = "[[box]]\n[[box]]\nposition = [3, 0.5, 0]\n[[box]]\nposition = [9, 0.5, 0]\n"
                             "[[joint]]\nkind = 'distance'\na = 0\nb = 1\n"
                             "[[event]]\nat = 2\npush = 0\nvelocity = [-2, 0, 0]";
        QCOMPARE(after(1.9, pair).measurements().awake, 0);
        const SceneRun run = after(2.05, pair);
        QCOMPARE(run.measurements().awake, 2);
        VERIFY_NEAR(run.world().bodies[1].velocity.v.x(), -1 + 0.5 * 9.8 * 0.05, 0.01);
    }

    void aRopeHoldsABodyOfAnyMass()
    {
        const QString hung =
            "[[sphere]]\nname = 'bob'\nradius = 0.1\nposition = [0, 2, 0]\ndrag = 3\nmass = %1\n"
            "[[rope]]\nfrom = [0, 3, 0]\nto = 'bob'\npins = [0]\n%2";
        for (const double mass : {0.1, 10.0, 1000.0})
            VERIFY_NEAR(after(4, hung.arg(mass).arg("")).world().bodies[0].x.y(), 2, 2e-4);
        // Nineteen springs in a row carry the ball and, on average, half of the rope.
        for (const char* model : {"springs", "implicit"})
            VERIFY_NEAR(
                2 - after(8, hung.arg(1).arg(QString("model = '%1'").arg(model))).world().bodies[0].x.y(),
                19 * 1.1 * 9.8 / 1000, 1e-3);
    }

    void aRopeUnderLoadIsNearlyStraight()
    {
        // A string of weight W and length L, at the tension T, sags by at most W L / (8 T): 6 mm here. Let go
        // from straight, it swings to twice that.
        SceneRun run = startOf("duration = 5\n[[sphere]]\nradius = 0.1\nmass = 40\nposition = [1.5, 2.4, 0]\n"
                               "[[rope]]\nfrom = [0, 5, 0]\nto = 0\nmass = 0.6\npins = [0]");
        while (run.advance()) {
            const std::vector<Particle>& rope = run.world().particles;
            const Vec3 along = (rope.back().x - rope.front().x).normalized();
            VERIFY_NEAR(along.cross(rope[10].x - rope.front().x).norm(), 0, 0.013);
        }
    }

    void aRopeCannotPush()
    {
        const SceneRun run = after(0.2, "[[sphere]]\nradius = 0.1\nposition = [0, 5, 0]\nmass = 100\n"
                                        "[[rope]]\nfrom = [0.5, 3, 0]\nto = 'sphere 1'\npins = [0]");
        VERIFY_NEAR(run.world().bodies[0].velocity.v.y(), -9.8 * 0.2, 5e-3);
    }

    void aRopeBetweenTwoBodiesKeepsTheirMomentum()
    {
        const SceneRun run =
            after(3, "set = { gravity = 0, ground = false }\n[[box]]\nvelocity = [-2, 1, 0]\nmass = 5\n"
                     "[[sphere]]\nposition = [3, 0.5, 0]\n[[rope]]\nfrom = 'box 1'\nto = 'sphere 1'");
        VERIFY_NEAR((run.measurements().momentum - Vec3(-10, 5, 0)).norm(), 0, 1e-9);
        QVERIFY((run.world().bodies[0].x - run.world().bodies[1].x).norm() < 3.01);
    }
};

const bool jointsTestRegistered = registerSuite<JointsTest>("joints");

} // namespace dtlab

#include "joints_test.moc"

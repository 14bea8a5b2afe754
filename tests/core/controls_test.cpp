#include "core/engine/pipeline.h"
#include "core/faults/fault.h"
#include "tests/core/allocations.h"
#include "tests/support/scene_runs.h"

#include <set>

// A fault is the mistake that it claims to be only if its symptom needs its stated cause. So each has a
// control: the wrong code stays in the engine, only that cause is taken away, and the symptom must go.

namespace dtlab {

namespace {

struct Control {
    std::string fault;
    QString scene; ///< With %1 where the cause is.
    QString with;
    QString without;
    double allowed = 1e-9; ///< m. How far the control may still stray from the correct engine.
};

std::vector<Control> controls()
{
    const QString sheet = "[[cloth]]\npoints = [4, 4]\nposition = [0, 1, 0]\n";
    QString tower;
    QString turnedTower;
    for (int i = 0; i < 6; ++i) {
        const QString box = QString("[[box]]\nposition = [%1, %2, 0]\n").arg(i % 2 * 0.02).arg(i + 0.5);
        tower += box;
        turnedTower += box + QString("rotation = [0, %1, 0]\n").arg(25 * i);
    }
    const QString oneSubstep = "set.substeps = 1\nset.sleep = false\n";
    const QString sunkBox = "[[box]]\nposition = [0, 0.45, 0]\n";
    return {
        // The old velocity differs from the new one only where a force acts.
        {"explicit-euler",
         "set.gravity = 0\n[[box]]\nvelocity = [1, 0, 0]\n[[spring]]\nbody = 0\nanchor = [0, 0.5, 0]\nstiffness = %1",
         "40", "0"},
        // It moves by a velocity that contacts have yet to correct.
        {"position-before-solve", oneSubstep + "set.ground = %1\n[[box]]", "true", "false"},
        // a dt and a dt^2 are the same number at dt = 1.
        {"gravity-times-dt", "dt = %1\nset = { substeps = 1, ground = false }\n" + sheet, "0.5", "1"},
        {"no-rescale", "dt = %1\nset.ground = false\n" + sheet, "[0.01, 0.03]", "0.02"},
        // Only a contact has anything to write back.
        {"no-write-back", "set.ground = %1\n" + sheet, "true", "false"},
        // A velocity of zero has no sign to change.
        {"reversed-write-back", "set.gravity = 0\n" + sheet + "velocity = [%1, 0, 0]", "1", "0"},
        {"cloth-restitution-sign", "set.ground = %1\n" + sheet + "rotation = [20, 0, 10]", "true", "false"},
        // Without an impulse to lose, cloth at half the rate drifts as it should.
        {"mixed-rates",
         "set.gravity = 0\n[[box]]\nsize = [0.4, 0.4, 0.4]\nposition = [%1, 2, 0]\nvelocity = [0, -0.7, 0]\n" +
             sheet,
         "0.1", "3"},
        // The spring has no preload: where nothing overlaps, it does nothing.
        {"two-contact-models", "[[box]]\nposition = [0, %1, 0]", "0.45", "0.51", 1e-6},
        // Backward Euler damps stiffness, and a fall has none.
        {"implicit-with-bias", "set.ground = false\n[[box]]\n[[spring]]\nbody = 0\nstiffness = %1", "40",
         "0"},
        // Its stages see no contact, and then only gravity can pull the body into one.
        {"rk4-with-contacts", "dt = 0.05\n" + oneSubstep + "set.gravity = %1\n[[box]]", "9.8", "0"},
        // The bias is in the friction rows, and only beyond the slop.
        {"tangential-bias", oneSubstep + "set.friction = %1\n" + sunkBox, "true", "false"},
        {"tangential-bias", oneSubstep + "[[box]]\nposition = [0, %1, 0]", "0.45", "0.499"},
        {"variable-step", "[[box]]\nposition = [0, 30, 0]\n[[event]]\nat = 0.5\nhitch = %1", "0.3", "0.001"},
        // Points that stay within the slop never vanish, and so keep their places in the list too.
        {"manifold-flicker", oneSubstep + "[[box]]\nposition = [0, %1, 0]", "2.5", "0.499"},
        // Against the ground, no other axis ties.
        {"normal-jumps", oneSubstep + "%1", turnedTower, "[[box]]\nrotation = [0, 25, 0]"},
        // Without gravity, nothing closes a resting contact.
        {"restitution-at-rest", oneSubstep + "set.gravity = %1\n[[sphere]]\nrestitution = 0.9", "9.8", "0"},
        {"large-bias", "[[box]]\nposition = [0, %1, 0]", "0.45", "0.499"},
        // A solver that converges from zero needs no warm start.
        {"warm-start-cleared", oneSubstep + "set.iterations = %1\n" + tower, "4", "1000", 1e-3},
        {"camera-broad-phase",
         "set.sleep = false\n[[box]]\n[[event]]\nat = 0.2\ncamera = [0, 2, 8]\npoint = [0, 0, %1]", "20",
         "0"},
    };
}

/// The furthest that any object gets from where the correct engine has it, in two seconds.
double strayOf(const std::string& fault, const QString& scene)
{
    SceneRun correct = startOf("duration = 2\n" + scene);
    SceneRun broken = startOf(QString("duration = 2\nfaults = '%1'\n").arg(fault.c_str()) + scene);
    double stray = 0;
    while (correct.advance() && broken.advance())
        stray = std::max(stray, furthestApart(correct.world(), broken.world()));
    return broken.blewUp() ? std::numeric_limits<double>::infinity() : stray;
}

/// A fault's edits, with some left out and others added.
SceneRun startWith(const std::vector<Edit>& edits, const QString& scene)
{
    const SceneRun plain = startOf(scene);
    const Fault fault{.edits = edits};
    return {plain.world(), must(applyFaults(standardPipeline(), {&fault})),
            std::make_shared<Script>(plain.script())};
}

/// How far the underside of a box of 1 m rises above the ground.
double hopOf(SceneRun run)
{
    double hop = -1;
    while (run.advance())
        hop = std::max(hop, run.world().bodies[0].x.y() - 0.5);
    return hop;
}

const char* const deepBox = "duration = 1\n[[box]]\nposition = [0, 0.45, 0]";

} // namespace

class ControlsTest : public QObject {
    Q_OBJECT

private slots:
    void everySymptomGoesWithItsCause()
    {
        std::set<std::string> covered{"grow-mid-step"}; // It has a test of its own, below.
        QStringList failures;
        for (const Control& control : controls()) {
            const double symptom = strayOf(control.fault, control.scene.arg(control.with));
            const double left = strayOf(control.fault, control.scene.arg(control.without));
            if (symptom <= 0.005 || left > control.allowed)
                failures.append(QString("%1: %2 m, and %3 m in the control")
                                    .arg(control.fault.c_str())
                                    .arg(symptom)
                                    .arg(left));
            covered.insert(control.fault);
        }
        QVERIFY2(failures.isEmpty(), qPrintable(failures.join('\n')));
        QCOMPARE(covered.size(), allFaults().size());
    }

    void eitherContactModelAloneIsGentle()
    {
        std::vector<Edit> edits = must(faultNamed("two-contact-models"))->edits;
        QVERIFY(hopOf(startWith(edits, deepBox)) > 0.005);
        VERIFY_NEAR(hopOf(startWith({}, deepBox)), -0.002, 1e-6); // The solver leaves its slop.
        for (const Stage& stage : standardPipeline().substep)
            for (const char* solver :
                 {"resolveImpacts", "warmStart", "solveVelocityConstraints", "solvePenetration"})
                if (stage.name == solver)
                    edits.push_back(drop(stage));
        SceneRun springAlone = startWith(edits, deepBox);
        QVERIFY(hopOf(springAlone) < 0);
        runToEnd(springAlone);
        VERIFY_NEAR(0.5 - springAlone.world().bodies[0].x.y(), 9.8 / 6000, 1e-5); // Where k d = g.
    }

    void theImplicitStepDampsAndTheBiasThrows()
    {
        const std::vector<Edit>& edits = must(faultNamed("implicit-with-bias"))->edits;
        const auto energyLeft = [](const std::vector<Edit>& some) {
            SceneRun run = startWith(
                some,
                "duration = 1\nset = { gravity = 0, ground = false, substeps = 1 }\n[[box]]\n[[spring]]\nbody = 0\nstiffness = 36");
            const double start = run.measurements().energy();
            runToEnd(run);
            return run.measurements().energy() / start;
        };
        // Backward Euler divides a spring's energy by 1 + (omega dt)^2 in each step.
        VERIFY_NEAR(energyLeft(edits), std::pow(1.01, -60), 1e-9);
        VERIFY_NEAR(energyLeft({edits[1]}), 1, 0.06);
        QVERIFY(hopOf(startWith({edits[0]}, deepBox)) < 0);
        // The damping takes nothing from the hop that it was meant to calm.
        VERIFY_NEAR(hopOf(startWith(edits, deepBox)), hopOf(startWith({edits[1]}, deepBox)), 1e-9);
        QVERIFY(hopOf(startWith(edits, deepBox)) > 0.1);
    }

    void aGrowingBufferAllocatesAndLosesNothing()
    {
        const auto allocationsWith = [](int balls) {
            QString scene = "duration = 1\nset.sleep = false\n";
            for (int i = 0; i < balls; ++i)
                scene += QString("[[sphere]]\nposition = [%1, %2, 0]\n").arg(2 * i).arg(0.6 + 0.1 * i);
            SceneRun run = startOf("faults = 'grow-mid-step'\n" + scene);
            run.advance(); // In which it makes its first, small buffers.
            const std::size_t before = allocationCount();
            runToEnd(run);
            return allocationCount() - before;
        };
        QVERIFY(allocationsWith(12) > 0);
        QCOMPARE(allocationsWith(4), 0);

        SceneExperiment showcase = showcaseOf("grow-mid-step");
        SceneRun growing = must(SceneRun::of(showcase));
        showcase.faults.clear();
        SceneRun roomy = must(SceneRun::of(showcase));
        while (growing.advance() && roomy.advance())
            QCOMPARE(growing.world().hash(), roomy.world().hash());
        QVERIFY(growing.measurements().room > 8);
    }
};

const bool controlsTestRegistered = registerSuite<ControlsTest>("controls");

} // namespace dtlab

#include "controls_test.moc"

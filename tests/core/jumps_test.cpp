#include "core/charts/study.h"
#include "core/experiment/experiment_file.h"
#include "tests/support/experiments.h"

namespace dtlab {

namespace {

// Dropped from 1 m under g = 2, it lands at t = 1 with a speed of 2, and leaves with 1.
const std::string bouncingBall =
    "equations = \"x'' = -2\"\nset.x = 1\nmethods = 'rk4'\nevent = { when = 'x < 0', set = { x = '-x', v = '-v/2' } }\n";

Row endOf(const std::string& toml, Ending ending = Ending::Finished)
{
    Run run(planOf(toml.c_str()).trials[0]);
    run.finish();
    return run.ending() == ending ? run.row() : Row{.y = {-9, -9}};
}

} // namespace

class JumpsTest : public QObject {
    Q_OBJECT

private slots:
    void aFixedStepBouncesLate()
    {
        const Row row = endOf(bouncingBall + "dt = 0.6\nsteps = 2");
        VERIFY_NEAR(row.y[0], 1.2 * 1.2 - 1, 1e-14);
        VERIFY_NEAR(row.y[1], 1.2, 1e-14);
    }

    void theTruthAndAnAdaptiveRunBounceOnTime()
    {
        const std::string toml = bouncingBall + "duration = 1.5\ntolerance = 1e-9";
        VERIFY_NEAR(endOf(toml).y[0], 0.25, 1e-9);
        const Plan plan = planOf(must(writeExperiment(equationsOf(toml.c_str()))).c_str());
        Reference truth = plan.referenceFor(*plan.system);
        VERIFY_NEAR(truth.at(1.5)[0], 0.25, 1e-12);
        VERIFY_NEAR(truth.at(0.5)[0], 0.75, 1e-12);
    }

    void bouncesThatPileUpEndTheRun()
    {
        // The flights add up to 1 + 1 + 1/2 + 1/4 + ... = 3.
        VERIFY_NEAR(endOf(bouncingBall + "duration = 4\ntolerance = 1e-9", Ending::StepVanished).t, 3, 1e-6);
        const Plan plan = planOf((bouncingBall + "duration = 4").c_str());
        VERIFY_NEAR(study(plan, {}).value_or(Study{}).truthKnownFor, 3, 0.01);
    }

    void mistakesAreNamed()
    {
        const auto mistake = [](const std::string& event) {
            return mistakeIn(readExperiment("system = 'free-fall'\nevent = " + event, "a.toml")
                                 .and_then(&Experiment::plan));
        };
        VERIFY_CONTAINS(mistake("{ when = 'x', set.v = 0 }"), "line 2: Compare two things");
        VERIFY_CONTAINS(mistake("{ when = 'x < 0', set.g = 0 }"), "no “g” to set");
    }

    void newtonSettlesWhereTheForceIsAllRoundOff()
    {
        const Row row = endOf(
            "equations = \"x'' = -(1 - exp(-x)) exp(-x)\"\nset.v = 0.5\nmethods = 'backward-euler'\ndt = 1\nsteps = 400");
        VERIFY_NEAR(row.y[0], 0, 1e-14);
    }
};

const bool jumpsTestRegistered = registerSuite<JumpsTest>("jumps");

} // namespace dtlab

#include "jumps_test.moc"

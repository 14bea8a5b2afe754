#include "core/catalogue/catalogue.h"
#include "core/checks/diagnosis.h"
#include "core/engine/pipeline.h"
#include "core/faults/fault.h"
#include "tests/support/scene_runs.h"

#include <map>
#include <set>

namespace dtlab {

namespace {

std::vector<Verdict> verdictsWith(const std::vector<std::string>& faults, const Settings& settings = {})
{
    return runChecklist(checklist({settings}), must(engineWith(faults)));
}

QString failuresAmong(const std::vector<Verdict>& verdicts)
{
    QStringList ids;
    for (const Verdict& verdict : verdicts)
        if (verdict.failed())
            ids.append(verdict.check.id.c_str());
    return ids.join(' ');
}

std::string firstSuspect(const std::vector<Verdict>& verdicts)
{
    const std::vector<Suspect> suspects = diagnose(verdicts);
    return suspects.empty() ? "nobody" : suspects.front().id;
}

} // namespace

class FaultsTest : public QObject {
    Q_OBJECT

private slots:
    void theCorrectEnginePassesAll()
    {
        for (const Settings& settings : {Settings{},
                                         {.substeps = 1},
                                         {.substeps = 8},
                                         {.iterations = 20},
                                         {.pushOut = PushOut::Baumgarte},
                                         {.gravity = 1.6, .ground = false}})
            QCOMPARE(failuresAmong(verdictsWith({}, settings)), "");
        QCOMPARE(firstSuspect(verdictsWith({})), "nobody");
    }

    void eachFaultHasItsOwnPatternAndIsNamedFirst()
    {
        std::set<QString> patterns;
        QString everyFailure;
        for (const Fault& fault : allFaults()) {
            const std::vector<Verdict> verdicts = verdictsWith({fault.id});
            QCOMPARE(firstSuspect(verdicts), fault.id);
            QCOMPARE(diagnose(verdicts).front().unexplained.size(), 0);
            patterns.insert(failuresAmong(verdicts));
            everyFailure += failuresAmong(verdicts) + ' ';
        }
        QCOMPARE(patterns.size(), allFaults().size());
        // None of the twenty slows a body that coasts, but drag is a common mistake too.
        const Engine dragging = [sound = must(engineWith({}))](World& world, const Frame& frame) {
            sound(world, frame);
            for (Body& body : world.bodies)
                body.velocity.v *= 0.99;
        };
        everyFailure += failuresAmong(runChecklist(checklist({}), dragging));
        for (const Check& check : checklist({})) // No check is one that cannot fail.
            VERIFY_CONTAINS(everyFailure, check.id.c_str());
    }

    void ofTwoFaultsOneIsNamedFirst()
    {
        // A sanitized checklist is some thirty times slower, so that build tries only every so many pairs.
        const int stride = std::max(1, qEnvironmentVariableIntValue("DTLAB_PAIR_STRIDE"));
        int pairs = 0;
        for (const Fault& one : allFaults()) {
            for (const Fault& other : allFaults()) {
                if (&other <= &one || !pipelineWith({one.id, other.id}))
                    continue;
                if (pairs++ % stride != 0)
                    continue;
                const std::string first = firstSuspect(verdictsWith({one.id, other.id}));
                // Forward and backward Euler cancel on a spring, and then only the large bias is left to see.
                if (one.id == "explicit-euler" && other.id == "implicit-with-bias" && first == "large-bias")
                    continue;
                QVERIFY2(first == one.id || first == other.id,
                         (one.id + " and " + other.id + " pass for " + first).c_str());
            }
        }
        const auto count = std::ssize(allFaults());
        QVERIFY2(pairs > count * (count - 1) / 2 * 9 / 10, "more than a tenth of all pairs conflict");
    }

    void settingsAreMeasuredLikeFaults()
    {
        QCOMPARE(firstSuspect(verdictsWith({}, {.pushOut = PushOut::Baumgarte, .bias = 0.95})), "large-bias");
    }

    void aCheckThatASettingMakesMeaninglessIsSkipped()
    {
        const auto skippedWith = [](const Settings& settings) {
            const std::vector<Verdict> verdicts = verdictsWith({}, settings);
            QStringList ids;
            for (const Verdict& verdict : verdicts)
                if (verdict.skipped())
                    ids.append(verdict.check.id.c_str());
            return failuresAmong(verdicts).isEmpty() && diagnose(verdicts).empty() ? ids.join(' ')
                                                                                   : "accused";
        };
        QCOMPARE(skippedWith({}), "");
        QCOMPARE(skippedWith({.sleep = false}), "stack-sleeps");
        QCOMPARE(skippedWith({.friction = false}), "slope-holds straight-push-out");
        QCOMPARE(skippedWith({.bias = 0}), "gentle-push-out straight-push-out");
        VERIFY_CONTAINS(skippedWith({.collisions = false}), "resting-impulse");
        // What can still be measured still counts.
        QCOMPARE(firstSuspect(verdictsWith({"explicit-euler"}, {.collisions = false})), "explicit-euler");
        QCOMPARE(firstSuspect(verdictsWith({"implicit-with-bias"}, {.collisions = false})),
                 "implicit-with-bias");
    }

    void aLongStepFailsNoCorrectEngine()
    {
        for (const double dt : {1.0 / 30, 1.0 / 20})
            for (const int substeps : {1, 4})
                QCOMPARE(failuresAmong(
                             runChecklist(checklist({{.substeps = substeps}, dt}), must(engineWith({})))),
                         "");
    }

    void baumgarteHidesNoFault()
    {
        for (const Fault& fault : allFaults())
            QCOMPARE(firstSuspect(verdictsWith({fault.id}, {.pushOut = PushOut::Baumgarte})), fault.id);
    }

    void withoutItsFaultEveryShowcasePassesTheChecklist()
    {
        for (const Fault& fault : allFaults()) {
            const Conditions conditions = must(conditionsOf(showcaseOf(fault.id)));
            QCOMPARE(fault.id.c_str() +
                         failuresAmong(runChecklist(checklist(conditions), must(engineWith({})))),
                     fault.id.c_str());
        }
    }

    void anEngineWithAMemoryFailsItsReplay()
    {
        const Engine forgetful = [sound = must(engineWith({})), calls = 0](World& world,
                                                                           const Frame& frame) mutable {
            sound(world, frame);
            world.bodies[0].velocity.v.x() += ++calls % 2 * 1e-13;
        };
        VERIFY_CONTAINS(failuresAmong(runChecklist(checklist({}), forgetful)), "replay-exact");
    }

    void faultsDoWhatTheMathematicsSays()
    {
        // Sixty steps that each add g dt to the move fall g dt 60 × 61 / 2.
        const QString cloth =
            "faults = 'gravity-times-dt'\nset = { ground = false, substeps = 1 }\n[[cloth]]\npoints = [2, 2]";
        VERIFY_NEAR(2 - centreOf(after(1, cloth).world(), 0).x.y(), 9.8 * 61 / 2, 1e-6);
        // Forward Euler multiplies a spring's energy by 1 + (omega dt)^2 in each step.
        const QString spring =
            "faults = 'explicit-euler'\nset = { gravity = 0, ground = false, substeps = 1, sleep = false }\n[[box]]\n[[spring]]\nbody = 0\nstiffness = 36";
        VERIFY_NEAR(after(1, spring).measurements().energy() / startOf(spring).measurements().energy(),
                    std::pow(1.01, 60), 1e-9);
        // A resting box sinks g dt^2 a step, until a fifth of its depth past the slop is as much. The push
        // comes a step late.
        const QString box =
            "faults = 'position-before-solve'\nset = { substeps = 1, sleep = false }\n[[box]]";
        VERIFY_NEAR(0.5 - after(3, box).world().bodies[0].x.y(), 0.002 + 9.8 / 3600 / 0.2, 1e-5);
    }

    void everyShowcaseGoesWrongWithinFiveSeconds()
    {
        for (const Fault& fault : allFaults()) {
            if (fault.id == "grow-mid-step") // It changes no motion. The controls count its allocations.
                continue;
            SceneExperiment experiment = showcaseOf(fault.id);
            SceneRun broken = must(SceneRun::of(experiment));
            experiment.faults.clear();
            SceneRun correct = must(SceneRun::of(experiment));
            // As a share of the camera's distance: a hundredth is about ten pixels.
            double apart = 0;
            while (apart < 0.01 && correct.time() < 5 && correct.advance() && broken.advance())
                apart = std::max(apart,
                                 furthestApart(correct.world(), broken.world()) / experiment.view.distance);
            QVERIFY2(apart >= 0.01 || broken.blewUp(),
                     qPrintable(QString("%1: %2").arg(fault.id.c_str()).arg(apart)));
            QVERIFY2(correct.trouble().empty(), fault.id.c_str());
        }
    }

    void mysteryNumbersReachEveryFault()
    {
        std::set<std::string> reached;
        for (std::size_t n = 0; n < 10 * allFaults().size(); ++n)
            reached.insert(mysteryFault(allFaults().back().firstMystery + n).id);
        QCOMPARE(reached.size(), allFaults().size());
    }

    void releasedMysteriesKeepTheirFaults()
    {
        const std::map<std::uint64_t, std::string> released{{0, "no-write-back"},
                                                            {7, "no-rescale"},
                                                            {1000, "mixed-rates"},
                                                            {1001, "gravity-times-dt"},
                                                            {1002, "position-before-solve"},
                                                            {1003, "no-rescale"},
                                                            {1004, "explicit-euler"},
                                                            {1005, "grow-mid-step"},
                                                            {1006, "warm-start-cleared"},
                                                            {1007, "manifold-flicker"},
                                                            {1008, "camera-broad-phase"},
                                                            {1009, "normal-jumps"},
                                                            {1011, "no-write-back"},
                                                            {1013, "cloth-restitution-sign"},
                                                            {1014, "implicit-with-bias"},
                                                            {1017, "rk4-with-contacts"},
                                                            {1019, "tangential-bias"},
                                                            {1028, "restitution-at-rest"},
                                                            {1029, "large-bias"},
                                                            {1044, "reversed-write-back"},
                                                            {1048, "variable-step"},
                                                            {1050, "two-contact-models"},
                                                            {999999999, "warm-start-cleared"}};
        std::vector<Fault> more = allFaults();
        more.push_back({.id = "new", .firstMystery = 1'000'000'000});
        for (const auto& [number, id] : released) {
            QCOMPARE(mysteryFault(number).id, id);
            QCOMPARE(mysteryFault(number, more).id, id);
        }
        std::set<std::string> reached;
        for (std::size_t n = 0; n < 10 * more.size(); ++n)
            reached.insert(mysteryFault(more.back().firstMystery + n, more).id);
        QVERIFY(reached.contains("new"));
    }

    void anEditThatNamesNoStageIsAnError()
    {
        const Stage real = standardPipeline().iteration.front();
        const Stage absent{"solveNothing", real.run};
        for (const Edit& edit : {drop(absent), replace(absent, real), insertAfter(absent, real),
                                 moveBefore(absent, real), moveBefore(real, absent)}) {
            const Fault fault{.edits = {edit}};
            const Result<Pipeline> pipeline = applyFaults(standardPipeline(), {&fault});
            QVERIFY(!pipeline);
            VERIFY_CONTAINS(pipeline.error().text().c_str(), "solveNothing");
        }
        const Fault fault{.edits = {drop(real)}};
        QCOMPARE(must(applyFaults(standardPipeline(), {&fault})).iteration.size(),
                 standardPipeline().iteration.size() - 1);
    }

    void mixedRatesDoesNotGoByNames()
    {
        // Cloth takes 30 steps of 2 dt. Each adds g (2 dt)^2 to its move, or with gravity-times-dt, g 2 dt.
        const auto fall = [](const std::vector<std::string>& faults) {
            Pipeline pipeline = must(pipelineWith(faults));
            for (Stage& stage : pipeline.substep)
                stage.name = "unnamed";
            World world =
                startOf("set = { ground = false, substeps = 1 }\n[[cloth]]\npoints = [2, 2]").world();
            for (int frame = 0; frame < 60; ++frame)
                runFrame(world, pipeline, {1.0 / 60, 1.0 / 60});
            return 2 - centreOf(world, 0).x.y();
        };
        VERIFY_NEAR(fall({"mixed-rates"}), 9.8 / 30 * 31 / 2, 1e-9);
        VERIFY_NEAR(fall({"mixed-rates", "gravity-times-dt"}), 9.8 * 31 / 2, 1e-6);
    }
};

const bool faultsTestRegistered = registerSuite<FaultsTest>("faults");

} // namespace dtlab

#include "faults_test.moc"

#include "core/catalogue/catalogue.h"
#include "core/charts/scene_charts.h"
#include "core/experiment/recording.h"
#include "core/experiment/tables.h"
#include "core/scenes/cures.h"
#include "core/scenes/edit_scene.h"
#include "tests/support/scene_runs.h"

namespace dtlab {

namespace {

const char* const machine =
    "[[box]]\nname = 'arm'\n[[sphere]]\nname = 'bob'\nposition = [3, 3, 0]\n"
    "[[rope]]\nfrom = [3, 5, 0]\nto = 'bob'\npins = [0]\n"
    "[[spring]]\nbody = 'arm'\nother = 'bob'\ndamping = 1\n"
    "[[joint]]\nname = 'drive'\na = 'arm'\nanchor = [0, 1, 0]\nmotor_speed = 1\nmotor_torque = 2\n"
    "[view]\ncompare = ['bob', 'arm']\n"
    "[[run]]\n[[run]]\ndt = '1/30'\nset.iterations = 3\nchange.bob.mass = 4\nchange.drive.motor_torque = 9\n";

SceneTrace traceOf(const SceneExperiment& experiment)
{
    SceneRun run = must(SceneRun::of(experiment));
    SceneTrace trace(run);
    while (run.advance())
        trace.add(run);
    return trace;
}

} // namespace

/// Joints, ropes and runs in files and under editing.
class SceneBuildingTest : public QObject {
    Q_OBJECT

private slots:
    void aMistakeIsRefusedAtItsKey_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("words");
        // The last line of each is the one at fault.
        QTest::newRow("to nothing") << "[[joint]]\na = 'arm'\nb = 'bobb'" << "Did you mean “bob”";
        QTest::newRow("to itself") << "[[joint]]\na = 'arm'\nb = 'arm'" << "to itself";
        QTest::newRow("to cloth") << "[[cloth]]\n[[joint]]\na = 'cloth 1'" << "a box or a sphere";
        QTest::newRow("no body") << "[[joint]]" << "is missing";
        QTest::newRow("zero axis") << "[[joint]]\na = 'arm'\naxis = [0, 0, 0]" << "cannot be zero";
        QTest::newRow("negative torque") << "[[joint]]\na = 'arm'\nmotor_torque = -1" << "at least 0";
        QTest::newRow("rod of no length")
            << "[[joint]]\nkind = 'distance'\na = 'arm'\nother_anchor = [0, 0.5, 0]" << "ball joint";
        QTest::newRow("spring to itself") << "[[spring]]\nbody = 'arm'\nother = 'arm'" << "to itself";
        QTest::newRow("poisson") << "[[soft]]\nmodel = 'fem'\npoisson = 0.5" << "below 0.5";
        QTest::newRow("young") << "[[soft]]\nmodel = 'fem'\nyoung = 0" << "at least";
        QTest::newRow("rope in a loop") << "[[rope]]\nfrom = 'bob'\nto = 'bob'" << "both ends";
        QTest::newRow("rope inside") << "[[rope]]\nfrom = [0, 0.6, 0]\nto = 'arm'" << "no length";
        QTest::newRow("fine steps") << "[set]\ncloth_substeps = 0" << "at least 1";
        QTest::newRow("run's setting") << "[[run]]\nlabel = 'x'\nset.substep = 2" << "substeps";
        QTest::newRow("run's object") << "[[run]]\nlabel = 'x'\nchange.bobb.mass = 2" << "Did you mean “bob”";
        QTest::newRow("run's value") << "[[run]]\nlabel = 'x'\nchange.bob.mass = -2" << "at least";
    }

    void aMistakeIsRefusedAtItsKey()
    {
        QFETCH(const QString, keys);
        QFETCH(const QString, words);
        const QString text = "[[box]]\nname = 'arm'\n[[sphere]]\nname = 'bob'\nposition = [3, 3, 0]\n" + keys;
        const Result<Experiment> read = readExperiment(text.toStdString(), "scene.toml");
        QVERIFY(!read);
        VERIFY_CONTAINS(read.error().text().c_str(), words);
        QCOMPARE(read.error().place().line, text.count('\n') + 1);
    }

    void aKeyThatDoesNothingIsRemarkedOn()
    {
        QVERIFY(sceneOf(machine).remarks.empty());
        for (const ShippedFile& file : shippedScenes())
            QVERIFY2(must(sceneExperiment(file.id)).remarks.empty(), file.id.c_str());
        for (const char* keys :
             {"[[soft]]\nyoung = 100", "[[soft]]\nmodel = 'fem'\nstiffness = 1", "[[cloth]]\nstiffness = 1",
              "[[box]]\n[[joint]]\nkind = 'ball'\na = 0\nmotor_torque = 1",
              "[[box]]\n[[joint]]\na = 0\nmotor_speed = 1", "[[box]]\n[set]\ngravity = -9.8",
              "[[box]]\n[[rope]]\nto = 0",
              "[[box]]\nintegrator = 'rk4'\n[[box]]\n[[spring]]\nbody = 0\nother = 1"}) {
            const std::vector<Message> remarks = sceneOf(keys).remarks;
            QCOMPARE(remarks.size(), 1);
            QCOMPARE(remarks[0].place().line, QString(keys).count('\n') + 1);
        }
    }

    void allIsWrittenAsItWasRead()
    {
        const SceneExperiment read = sceneOf(machine);
        SceneExperiment again = sceneOf(must(writeExperiment(read)).c_str());
        again.scene.settings.substeps.reset(); // A saved file spells it out.
        QVERIFY(again == read);
    }

    void eachRunHasItsOwnKeys()
    {
        const std::vector<SceneVariant> runs = must(variantsOf(sceneOf(QString("steps = 60\n") + machine)));
        QCOMPARE(runs.size(), 2);
        QCOMPARE(runs[0].subject.scene.bodies[1].mass, 1);
        const SceneSubject& second = runs[1].subject;
        QCOMPARE(second.scene.bodies[1].mass, 4);
        QCOMPARE(second.scene.joints[0].motorTorque, 9);
        QCOMPARE(second.scene.settings.iterations, 3);
        QCOMPARE(must(scheduleOf(second.stepping)).steps, 30);
        QCOMPARE(runs[1].label.text(), "Δt = 1/30, iterations = 3, mass = 4, motor_torque = 9");
        const SceneSubject pair =
            sceneOf("[[box]]\n[[run]]\n[[run]]\nset.iterations = 2\nchange.'box 1'.mass = 3");
        QCOMPARE(labelOfRun(pair, 0).text(), "iterations = 10, mass = 1");
    }

    void aRunsOwnPinsAreKeptInAnyLetterCase()
    {
        const auto changed = [](const QString& key) {
            return must(runOf(
                sceneOf(
                    "[[rope]]\nname = 'r'\npoints = 5\npins = [0]\n[[run]]\n[[run]]\nchange.r = { points = 9, " +
                    key + " = [4] }"),
                1));
        };
        for (const char* key : {"pins", "Pins"})
            QCOMPARE(must(SceneRun::of(changed(key))).world().particles[4].inverseMass, 0);
    }

    void anEditOfOneRunIsSavedAndLeavesTheOthers()
    {
        SceneExperiment edited = sceneOf(
            "[[box]]\n[[rope]]\nto = 0\npins = [0]\n[[joint]]\na = 0\nanchor = [0, 1, 0]\n[[run]]\n[[run]]");
        const auto edit = [&](int object, const char* keys) {
            return changeRun(edited, 1, [&](SceneSubject& run) {
                return setObjectKeys(run, object, must(parseToml(keys, "form")));
            });
        };
        QVERIFY(edit(0, "position = [2, 0.5, 0]"));
        QVERIFY(edit(1, "to = ''"));
        const std::vector<SceneVariant> runs =
            must(variantsOf(sceneOf(must(writeExperiment(edited)).c_str())));
        QVERIFY(runs[0].subject.scene.joints[0].anchor == Vec3(0, 1, 0) &&
                runs[0].subject.scene.ropes[0].to.body);
        QVERIFY(runs[1].subject.scene.joints[0].anchor == Vec3(2, 1, 0) &&
                !runs[1].subject.scene.ropes[0].to.body);
    }

    void levelMotionIsChartedAlongItsOwnAxis()
    {
        const auto chartOf = [](const QString& view) {
            const SceneExperiment experiment =
                sceneOf("duration = 1\nset.friction = false\n[[box]]\nvelocity = [0, 0, 2]\n" + view);
            const SceneTrace trace = traceOf(experiment);
            return sceneChart(ChartKind::Phase, experiment, experiment, std::array{TracedWorld{{}, &trace}});
        };
        QCOMPARE(chartOf("").x.symbol, "z");
        VERIFY_NEAR(chartOf("").series.at(0).points.back().x, 2, 1e-9);
        VERIFY_NEAR(chartOf("[view]\nalong = 'y'").series.at(0).points.back().x, 0.5, 1e-3);
    }

    void aRunIsCuredAlone()
    {
        SceneSubject subject =
            sceneOf("duration = 2\n[[box]]\nposition = [0, 3, 0]\n[[spring]]\nname = 's'\nbody = 0\n"
                    "anchor = [0, 4, 0]\n[[run]]\n[[run]]\nchange.s.damping = 600");
        std::vector<SceneFinding> findings = reviewScene(subject);
        findCures(subject, findings);
        QCOMPARE(findings.size(), 1);
        VERIFY_CONTAINS(findings[0].cause.text().c_str(), "damping");
        findings[0].cure.value_or(Cure{}).apply(subject);
        QVERIFY(reviewScene(subject).empty());
        QCOMPARE(must(runOf(subject, 0)).scene.substeps(), 4);
        QCOMPARE(must(runOf(subject, 1)).scene.substeps(), 8); // 600 / 480 is below 2, and 600 / 240 was not.
        QCOMPARE(must(runOf(subject, 1)).scene.springs[0].damping, 600);
    }

    void aRecordingOfRunsReplaysTheFirst()
    {
        const SceneExperiment experiment =
            sceneOf(QString("duration = 1\n") +
                    QString(machine).replace("[[run]]\n[[run]]", "[[run]]\ndt = 0.01\n[[run]]"));
        const SceneRun run = must(SceneRun::of(experiment));
        std::vector<std::uint64_t> hashes;
        writeMeasurements(run, {.sink = [](std::string_view) { return true; }, .hashes = &hashes});
        const Recording read =
            must(readRecording(writeRecording(recordingOf(experiment, run.script(), hashes)), "run.rec"));
        const Replay result = replay(read, must(SceneRun::of(read.experiment)));
        QCOMPARE(result.steps, 100);
        QVERIFY(!result.firstDifference);
    }

    void referencesFollowEdits()
    {
        SceneSubject subject = sceneOf(machine);
        insertObject(subject, ObjectKind::Box); // It comes before the sphere.
        QCOMPARE(subject.scene.ropes[0].to.body, 2);
        QCOMPARE(subject.scene.springs[0].other, 2);
        QCOMPARE(subject.view.compared, (std::vector{2, 0}));
        QVERIFY(setObjectKeys(subject, 2, must(parseToml("name = 'weight'", ""))));
        QCOMPARE(must(runOf(subject, 1)).scene.bodies[2].mass, 4);
        moveObject(subject.scene, 0, {1, 0, 0});
        QCOMPARE(subject.scene.joints[0].anchor, Vec3(1, 1, 0));

        removeObject(subject, 2); // The rope stays where it was: half of its thickness above the ball.
        QCOMPARE(endsOf(subject.scene, subject.scene.ropes[0])[1], Vec3(3, 3.51, 0));
        removeObject(subject, 0);
        QVERIFY(subject.scene.springs.empty() && subject.scene.joints.empty() &&
                subject.view.compared.empty());
        QVERIFY(checkSceneRuns(subject));
    }

    void aTurningBodyIsCharted()
    {
        const SceneExperiment experiment =
            sceneOf("duration = 1\nset = { gravity = 0, ground = false }\nsphere = [{ spin = [0, 0, 2] }]");
        const SceneTrace trace = traceOf(experiment);
        const std::array worlds{TracedWorld{{}, &trace}};
        const auto last = [&](ChartKind kind) {
            return sceneChart(kind, experiment, experiment, worlds).series.at(0).points.back().y;
        };
        VERIFY_NEAR(last(ChartKind::Spin), 2, 1e-12);
        VERIFY_NEAR(last(ChartKind::Tilt), 114.59, 0.01); // 2 rad
    }

    void comparedObjectsEachHaveACurve()
    {
        const SceneExperiment experiment = sceneOf("scene = 'three-integrators'");
        const SceneTrace trace = traceOf(experiment);
        const std::array worlds{TracedWorld{{}, &trace}};
        QCOMPARE(sceneChart(ChartKind::Phase, experiment, experiment, worlds).series.size(), 3);
        const std::vector<Series> energies =
            sceneChart(ChartKind::ObjectEnergy, experiment, experiment, worlds).series;
        // Each starts 0.508 m below its rest. Backward Euler keeps 1 / (1 + 25 dt^2) of that swing's energy
        // in a step.
        const double swing = 25 * 0.508 * 0.508 / 2;
        VERIFY_NEAR(energies[1].points.back().y, swing * (std::pow(1 + 25.0 / 3600, -600) - 1), 1e-6);
        VERIFY_NEAR(energies[2].points.back().y, 0, 1e-4);
    }
};

const bool sceneBuildingTestRegistered = registerSuite<SceneBuildingTest>("scene_building");

} // namespace dtlab

#include "scene_building_test.moc"

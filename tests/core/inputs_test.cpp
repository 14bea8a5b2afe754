#include "core/engine/input/grabbing.h"
#include "core/engine/pipeline.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/recording.h"
#include "core/scenes/edit_scene.h"
#include "tests/support/scene_runs.h"

namespace dtlab {

namespace {

const char* const busyScene = R"(
steps = 60
box = [{ name = 'twin' }, { name = 'twin', position = [0, 1.5, 0] }]
rope = [{ from = [-2, 2, 0], to = [-3, 2, 0], pins = [0], points = 6, model = 'pbd' }]
soft = [{ points = [3, 3, 3], position = [3, 1, 0] }]
event = [{ at = 0.1, push = 1, velocity = [1, 2, 0] }, { at = [0.2, 0.6], drop = [0.1, 3, 0] }, { at = 0.3, hitch = 0.1 },
         { at = 0.4, grab = 'soft 1', point = [3, 1, 0] }, { at = 0.45, hand = [3, 2, 0] }, { at = 0.7, release = true },
         { at = 0.5, gust = [0, 0, 9] }, { at = 0.8, camera = [0, 2, 9], point = [0, 0, 0] }]
)";

std::string recorded(const QString& toml)
{
    SceneRun run = startOf(toml);
    std::vector<std::uint64_t> hashes{run.world().hash()};
    while (run.advance())
        hashes.push_back(run.world().hash());
    return writeRecording(recordingOf(sceneOf(toml), run.script(), hashes));
}

Replay replayed(const Recording& recording)
{
    return replay(recording, must(SceneRun::of(recording.experiment)));
}

} // namespace

class InputsTest : public QObject {
    Q_OBJECT

private slots:
    void aHitchFreezesThePictureAndChangesNothing()
    {
        const QString falling = "[[box]]\nposition = [0, 9, 0]\n";
        const QString hitch = falling + "[[event]]\nat = 0.5\nhitch = 0.25";
        QCOMPARE(after(0.7, hitch).world().steps, 30);
        QCOMPARE(after(1, hitch).world().hash(), after(1, falling).world().hash());
        // Of a very long frame, only thirty steps are made up.
        QCOMPARE(after(3, falling + "[[event]]\nat = 0.5\nhitch = 2").world().steps, 90);
    }

    void aPushChangesAnyKindOfObjectAlike()
    {
        for (const char* kind : {"box", "sphere", "cloth", "rope", "soft"}) {
            const QString scene =
                QString(
                    "set = { gravity = 0, ground = false }\n[[%1]]\n[[event]]\nat = 0.05\npush = 0\nvelocity = [2, 0, 0]")
                    .arg(kind);
            VERIFY_NEAR(centreOf(after(0.15, scene).world(), 0).x.x() -
                            centreOf(startOf(scene).world(), 0).x.x(),
                        0.2, 1e-9);
        }
    }

    void theHandLiftsAnyKindOfObject()
    {
        for (const char* object :
             {"[[box]]", "[[cloth]]\npoints = [10, 10]\nposition = [0, 0.5, 0]\ndrag = 2",
              "[[soft]]\npoints = [4, 4, 4]\nposition = [0, 0.5, 0]"}) {
            const SceneRun run = after(
                2,
                object +
                    QString(
                        "\n[[event]]\nat = 0\ngrab = 0\npoint = [0, 0.5, 0]\n[[event]]\nat = 0\nhand = [1, 4, 0]"));
            VERIFY_NEAR((heldPoint(run.world()) - Vec3(1, 4, 0)).norm(), 0, 0.15);
        }
    }

    void droppedBoxesTakeTurnsWithTheSpares()
    {
        QString scene = "box = []\n";
        for (int i = 0; i <= World::spareBodies; ++i)
            scene += QString("[[event]]\nat = %1\ndrop = [%2, 1, 0]\n").arg(0.05 * i).arg(2 * i);
        const SceneRun run = after(4, scene);
        QCOMPARE(run.world().objectCount(), World::spareBodies);
        VERIFY_NEAR(centreOf(run.world(), 0).x.x(), 2 * World::spareBodies, 1);
        VERIFY_NEAR(centreOf(run.world(), 5).x.y(), 0.25, 0.003);
    }

    void aRecordingReplaysBitForBit()
    {
        const Recording recording = must(readRecording(recorded(busyScene), "a.rec"));
        QCOMPARE(replayed(recording).steps, 60);
        QVERIFY(!replayed(recording).firstDifference);

        // The push is in step 7, which starts at t = 0.1.
        const QString altered = QString::fromStdString(recorded(busyScene))
                                    .replace("velocity = [1, 2, 0]", "velocity = [1, 2.0000000000001, 0]");
        Recording other = must(readRecording(altered.toStdString(), "a.rec"));
        QCOMPARE(replayed(other).firstDifference.value_or(-1), 7);
        other.engine = engineRevision + 1;
        QVERIFY(!replayed(other).firstDifference);
        VERIFY_CONTAINS(replayed(other).verdict(other, {}).text().c_str(), "cannot be compared");
    }

    void everyCutOfARecordingIsNoticed()
    {
        const std::string whole = recorded(busyScene);
        for (std::size_t length = 20; length + 1 < whole.size(); length += 37)
            VERIFY_CONTAINS(mistakeIn(readRecording(whole.substr(0, length), "a.rec")), "cut short");
        VERIFY_CONTAINS(mistakeIn(readRecording("[[box]]", "a.rec")), "not a recording");
        VERIFY_CONTAINS(mistakeIn(readRecording(whole + "0123456789abcdef\n", "a.rec")), "more hashes");
    }

    void mistakesAreNamed_data()
    {
        QTest::addColumn<QString>("toml");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("pin") << "[[rope]]\npins = [20]" << "outside the rope";
        QTest::newRow("no length") << "[[rope]]\nto = [0, 2, 0]" << "different points";
        QTest::newRow("too many") << "[[soft]]\npoints = [2000000000, 2000000000, 2000000000]"
                                  << "at most 300000";
        QTest::newRow("model") << "[[cloth]]\nmodel = 'xpdb'" << "xpbd";
        QTest::newRow("two actions") << "[[box]]\n[[event]]\nat = 1\nhitch = 1\nrelease = true"
                                     << "exactly one";
        QTest::newRow("no velocity") << "[[box]]\n[[event]]\nat = 1\npush = 'box 1'" << "velocity";
        QTest::newRow("fault") << "faults = ['large-bais']\n[[box]]" << "large-bias";
        QTest::newRow("conflict") << "faults = ['no-write-back', 'reversed-write-back']\n[[box]]"
                                  << "conflict";
    }

    void mistakesAreNamed()
    {
        QFETCH(QString, toml);
        QFETCH(QString, complaint);
        const QString report = mistakeIn(readExperiment(toml.toStdString(), "scene.toml"));
        VERIFY_CONTAINS(report, complaint);
        VERIFY_CONTAINS(report, "scene.toml");
    }

    void editsKeepReferencesOnTheirObjects()
    {
        SceneSubject subject = sceneOf(
            "sphere = [{ name = 'bob' }]\ncloth = [{ points = [5, 5], pins = [[4, 2]] }]\nspring = [{ body = 'bob' }]\n"
            "event = [{ at = 1, push = 'cloth 1', velocity = [1, 0, 0] }]\nview.track = 'cloth 1'");
        Scene& scene = subject.scene;
        QCOMPARE(insertObject(subject, ObjectKind::Box), 0);
        QCOMPARE(scene.springs[0].body, 1);
        QCOMPARE(subject.view.tracked, 2);
        removeObject(subject, 1);
        QVERIFY(scene.springs.empty());
        QCOMPARE(std::get<action::Push>(scene.events[0].action).object, 1);

        QVERIFY(setObjectKeys(subject, 1, must(parseToml("points = [9, 3]", ""))));
        QCOMPARE(scene.cloths[0].pins[0], (std::array{8, 1}));
        QVERIFY(!setObjectKeys(subject, 1, must(parseToml("drag = 3\nmass = -1", ""))));
        QCOMPARE(scene.cloths[0].drag, 0);
    }
};

const bool inputsTestRegistered = registerSuite<InputsTest>("inputs");

} // namespace dtlab

#include "inputs_test.moc"

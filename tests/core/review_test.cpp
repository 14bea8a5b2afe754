#include "core/catalogue/catalogue.h"
#include "core/scenes/burst.h"
#include "core/scenes/cures.h"
#include "tests/support/scene_runs.h"

namespace dtlab {

namespace {

QString problemsOf(const SceneSubject& subject)
{
    QStringList ids;
    for (const SceneFinding& finding : reviewScene(subject))
        ids.append(std::string(idOf(finding.problem.kind)).c_str());
    return ids.join(' ');
}

} // namespace

class ReviewTest : public QObject {
    Q_OBJECT

private slots:
    void everyShippedSceneIsSound()
    {
        for (const ShippedFile& file : shippedScenes()) {
            const SceneSubject subject = sceneOf(QString("scene = '%1'\nduration = 3").arg(file.id.c_str()));
            // Two of them show a run that goes wrong, beside one that does not.
            const QString meant = file.id == "implicit-cloth" ? "blow-up"
                                  : file.id == "two-rates"    ? "stretch"
                                                              : "";
            QCOMPARE(file.id.c_str() + problemsOf(subject), file.id.c_str() + meant);
        }
    }

    void suppliedEnergyIsNoGain_data()
    {
        QTest::addColumn<QString>("scene");
        QTest::newRow("push") << "[[box]]\n[[event]]\nat = 1\npush = 0\nvelocity = [0, 9, 0]";
        QTest::newRow("motor")
            << "[[box]]\nposition = [1, 3, 0]\n[[joint]]\na = 0\nanchor = [0, 3, 0]\nmotor_speed = 9\nmotor_torque = 40";
        QTest::newRow("drop") << "[[box]]\n[[event]]\nat = 1\ndrop = [0, 4, 0]";
        QTest::newRow("wind")
            << "[[cloth]]\npoints = [8, 8]\nposition = [0, 3, 0]\nrotation = [90, 0, 0]\npins = [[0, 0], [7, 0]]\nwind = [0, 0, 4]";
        QTest::newRow("spring")
            << "[[box]]\nposition = [0, 3, 0]\n[[spring]]\nbody = 0\nanchor = [0, 4, 0]\nstiffness = 500\nlength = 0.5";
        QTest::newRow("bounce") << "set.substeps = 1\n[[sphere]]\nposition = [0, 0.6, 0]\nrestitution = 1";
        QTest::newRow("elastic rope")
            << "[[rope]]\npins = [0]\nfrom = [0, 4, 0]\nto = [1, 4, 0]\ncompliance = 0.02";
    }

    void suppliedEnergyIsNoGain()
    {
        QFETCH(const QString, scene);
        QCOMPARE(problemsOf(sceneOf("duration = 3\n" + scene)), "");
    }

    void aProblemIsNamedAndItsCureWorks_data()
    {
        QTest::addColumn<QString>("scene");
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<QString>("cure");
        const QString hammock =
            "[[cloth]]\npoints = [10, 10]\nposition = [0, 1, 0]\npins = [[0, 0], [9, 0], [0, 9], [9, 9]]\n";
        QTest::newRow("stiff cloth") << hammock + "model = 'springs'\nstiffness = 5000" << "blow-up"
                                     << "too stiff" << "substeps";
        QTest::newRow("explicit block")
            << "[[soft]]\npoints = [4, 4, 4]\nstiffness = 1e4\nintegrator = 'semi-implicit-euler'"
            << "blow-up" << "too stiff" << "backward-euler";
        QTest::newRow("anvil") << "[[box]]\n[[box]]\nposition = [0, 2.5, 0]\nmass = 1000" << "sinking"
                               << "1000 times as heavy" << "substeps";
        QTest::newRow("long rope")
            << "[[rope]]\nfrom = [0, 11, 0]\nto = [10, 11, 0]\npoints = 400\npins = [0]" << "stretch"
            << "few links" << "substeps";
        QTest::newRow("a long rope, and a weight that never touches it")
            << "[[box]]\nposition = [0, 0.5, 5]\nmass = 1000\n[[rope]]\nfrom = [0, 11, 0]\nto = [10, 11, 0]\npoints = 400\npins = [0]"
            << "stretch" << "few links" << "substeps";
        QTest::newRow("an anvil, and a feather and a stiff spring elsewhere")
            << "[[box]]\n[[box]]\nposition = [0, 2.5, 0]\nmass = 1000\n[[box]]\nposition = [5, 0.5, 0]\nmass = 0.001\n"
               "[[box]]\nposition = [9, 3, 0]\n[[spring]]\nbody = 3\nanchor = [9, 4, 0]\nlength = 1\nstiffness = 1e5"
            << "sinking" << "1000 times as heavy" << "substeps";
        QTest::newRow("fault")
            << "faults = 'explicit-euler'\nset.ground = false\n[[box]]\n[[spring]]\nbody = 0" << "energy-gain"
            << "fault" << "faults = []";
        QTest::newRow("unseen")
            << "faults = 'camera-broad-phase'\nset.sleep = false\n[[box]]\n[[event]]\nat = 0.2\ncamera = [0, 2, 8]\npoint = [0, 2, 20]"
            << "tunnelling" << "fault" << "faults = []";
        QTest::newRow("squashed")
            << "[[box]]\nposition = [0, 0.92, 0]\nmass = 30\n[[soft]]\nsize = [0.4, 0.4, 0.4]\npoints = [4, 4, 4]\nposition = [0, 0.2, 0]\nstiffness = 50"
            << "collapse" << "volume" << "stiffness";
        QTest::newRow("crowd") << "set.most_pairs = 1\n[[box]]\n[[box]]\nposition = [3, 0.5, 0]" << "overflow"
                               << "room" << "most_pairs = 2";
        QTest::newRow("no collisions") << "set.collisions = false\n[[box]]" << "pass-through"
                                       << "Collisions are off" << "collisions = true";
        QTest::newRow("one way")
            << "set.coupling = 'static-cloth'\n[[box]]\nsize = [3, 0.3, 3]\nposition = [0, 0.15, 0]\nmass = 20\n[[cloth]]\npoints = [6, 6]\nposition = [0, 0.6, 0]"
            << "pass-through" << "coupling" << "two-way";
        QTest::newRow("two sheets")
            << hammock + "[[cloth]]\npoints = [6, 6]\nsize = [1, 1]\nmass = 0.05\nposition = [0.03, 1.4, 0]"
            << "pass-through" << "self-collision" << "self_collision = true";
    }

    void aProblemIsNamedAndItsCureWorks()
    {
        QFETCH(const QString, scene);
        QFETCH(const QString, id);
        QFETCH(const QString, cause);
        QFETCH(const QString, cure);
        SceneSubject subject = sceneOf("duration = 2\n" + scene);
        VERIFY_CONTAINS(problemsOf(subject), id);
        std::vector<SceneFinding> findings = reviewScene(subject);
        findCures(subject, findings);
        const SceneFinding& finding = *std::ranges::find(
            findings, id.toStdString(), [](const SceneFinding& each) { return idOf(each.problem.kind); });
        VERIFY_CONTAINS(finding.cause.text().c_str(), cause);
        const Cure found = finding.cure.value_or(Cure{finding.advice});
        VERIFY_CONTAINS(found.text.text().c_str(), cure);
        found.apply(subject);
        QVERIFY(!problemsOf(subject).contains(id));
    }

    void whatNoSettingCuresGetsAdvice()
    {
        const QString blocks =
            "duration = 1\n[[soft]]\npoints = [3, 3, 3]\nposition = [0, 0.5, 0]\n[[soft]]\npoints = [3, 3, 3]\nposition = [0.1, 1.7, 0.2]";
        for (const auto& [scene, id] : {std::pair{blocks, "pass-through"},
                                        {"duration = 1\n[[box]]\nposition = [0, 0, 0]", "overlap"}}) {
            const SceneSubject subject = sceneOf(scene);
            QCOMPARE(problemsOf(subject), id);
            std::vector<SceneFinding> findings = reviewScene(subject);
            findCures(subject, findings);
            QVERIFY(!findings[0].cure && !findings[0].advice.empty());
        }
    }

    void aPathThroughAWallIsSeen()
    {
        World world =
            startOf(
                "[[box]]\nsize = [0.02, 4, 4]\nfixed = true\n[[sphere]]\nradius = 0.03\nposition = [-0.2, 2, 0]")
                .world();
        Crossings crossings(world);
        world.bodies[1].x.x() = 0.3;
        QVERIFY(crossings.next(world) == (std::array{1, 0}));
        world.bodies[1].x = {-0.3, 3.2, 0}; // Back again, over the top.
        QVERIFY(!crossings.next(world));
    }

    void anExplosionWithinOneStepIsSeenToGrow()
    {
        const QString scene =
            "[[cloth]]\npoints = [8, 8]\npins = [[0, 0], [7, 0]]\nmodel = 'springs'\nstiffness = 1e7";
        SceneRun wreck = after(1, scene);
        QVERIFY(wreck.blewUp() && wreck.steps() < 3);
        SceneRun whole = startOf(scene);
        while (whole.steps() < wreck.lastWhole())
            whole.advance();
        const Burst burst(whole);
        const auto furthestAt = [&](double share) {
            const World world = burst.at(share);
            double furthest = 0;
            for (std::size_t i = 0; i < world.particles.size(); ++i)
                furthest = std::max(furthest, (world.particles[i].x - whole.world().particles[i].x).norm());
            return furthest;
        };
        // It ends when a point has flown one diagonal of the sheet.
        QCOMPARE(furthestAt(0), 0);
        QVERIFY(furthestAt(0.5) > 0.3 && furthestAt(0.5) < 2.5);
        VERIFY_NEAR(furthestAt(1), std::sqrt(8), 0.3);
        QVERIFY(burst.duration() > 0 && burst.duration() < 2.0 / 60);
    }
};

const bool reviewTestRegistered = registerSuite<ReviewTest>("review");

} // namespace dtlab

#include "review_test.moc"

#include "core/catalogue/catalogue.h"
#include "core/experiment/experiment_file.h"
#include "core/faults/fault.h"
#include "core/microscope/inspection.h"
#include "tests/support/scene_runs.h"

#include <set>

namespace dtlab {

namespace {

const QString twoBalls = "set = { substeps = 1, sleep = false }\n"
                         "sphere = [{ position = [0, 0.5, 0] }, { position = [0, 1.5, 0], mass = 3 }]\n";
const QString plainRope =
    "set = { substeps = 1, cloth_iterations = 4, collisions = false }\n"
    "rope = [{ from = [0, 2, 0], to = [0, 1, 0], points = 3, mass = 3, pins = [0], tethers = false }]\n";

Values workingAt(const QString& scene, const QString& bookmark)
{
    return must(inspect(sceneOf(scene + "microscope = { " + bookmark + " }\n"))).closeup.working.values();
}

QStringList busyStagesOf(const Walk& walk)
{
    QStringList names;
    for (const StageRun& run : walk.runs())
        if (!run.isIdle && run.substep == 0)
            names.append(QString::fromStdString(std::string(run.stage)));
    return names;
}

/// Every shipped scene, and every fault in its showcase.
std::vector<SceneExperiment> everyScene(bool withFaults)
{
    std::vector<SceneExperiment> scenes;
    for (const ShippedFile& file : shippedScenes())
        scenes.push_back(must(sceneExperiment(file.id)));
    for (const ShippedFile& file : withFaults ? shippedShowcases() : std::vector<ShippedFile>())
        scenes.emplace_back(sceneOf(QString::fromStdString(std::string(file.text)))).faults = {file.id};
    return scenes;
}

} // namespace

class MicroscopeTest : public QObject {
    Q_OBJECT

private slots:
    void walkingAStepGivesTheSameBitsAsTakingIt()
    {
        for (const SceneExperiment& scene : everyScene(true)) {
            SceneRun run = must(SceneRun::of(scene));
            for (int step = 0; step < 24 && !run.blewUp(); ++step) {
                const std::optional<Walk> walk =
                    step % 11 == 1 ? std::optional<Walk>(run.nextFrame()) : std::nullopt;
                run.advance();
                if (!walk || walk->runs().empty())
                    continue;
                QCOMPARE(walk->end().hash(), run.world().hash());
                const Stop last{static_cast<int>(walk->runs().size()) - 1};
                QCOMPARE(walk->sight(last).after.hash(), run.world().hash());
            }
        }
    }

    void eachStopBeginsWhereTheLastEnded()
    {
        for (const QString& scene : {twoBalls, plainRope}) {
            const Walk walk(after(0.05, scene).nextFrame());
            std::vector<Stop> stops{walk.find({})};
            while (const std::optional<Stop> next = walk.beside(stops.back(), Stride::Iteration, 1)) {
                QCOMPARE(walk.sight(*next).before.hash(), walk.sight(stops.back()).after.hash());
                stops.push_back(*next);
            }
            QCOMPARE(walk.sight(stops.back()).after.hash(), walk.end().hash());
        }
    }

    void goingBackRetracesGoingOn()
    {
        const Walk walk(
            after(0.05, "set.cloth_substeps = 2\nbox = [{}]\nrope = [{ points = 3 }]\n").nextFrame());
        for (const Stride stride : {Stride::Substep, Stride::Stage, Stride::Iteration, Stride::Part}) {
            std::vector<Stop> stops{walk.beside(walk.find({}), stride, 1).value_or(Stop{})};
            while (const std::optional<Stop> next = walk.beside(stops.back(), stride, 1)) {
                QVERIFY(walk.beside(*next, stride, -1) == stops.back());
                QVERIFY(walk.find(walk.mark(*next, {})) == *next);
                stops.push_back(*next);
            }
            QVERIFY(stops.size() >= 7);
        }
    }

    void idleStagesFoldAway()
    {
        const Walk walk(after(0.05, plainRope).nextFrame());
        QVERIFY(walk.runs().size() > 40);
        QCOMPARE(busyStagesOf(walk), QStringList({"predictCloth", "projectClothConstraints",
                                                  "deriveClothVelocities", "writeBackClothHistory"}));
    }

    /// The formulas are written apart from the engine, and each is held against what that has done.
    void everyFormulaGivesWhatTheEngineHas()
    {
        std::set<std::string_view> explained;
        for (const SceneExperiment& scene : everyScene(false)) {
            SceneRun run = must(SceneRun::of(scene));
            while (run.steps() < 40 && run.advance()) {
            }
            const Walk walk(run.nextFrame());
            for (int index = 0; index < std::ssize(walk.runs()); ++index) {
                const StageRun& stage = walk.runs()[index];
                if (stage.isIdle || stage.isFaulty || stage.substep > 0 || stage.fineStep > 0 ||
                    !scene.faults.empty())
                    continue;
                for (const Stop& stop :
                     {Stop{index}, Stop{index, std::min(1, stage.iterations() - 1), stage.parts - 1}}) {
                    const Closeup closeup = closeupOf(walk, stop, scene.scene);
                    QVERIFY(!closeup.working.lines().empty());
                    for (const WorkingLine& line : closeup.working.lines())
                        QVERIFY2(line.agrees, (scene.shipped + ' ' + std::string(stage.stage) + ": " +
                                               line.formula + line.numbers)
                                                  .c_str());
                    explained.insert(stage.stage);
                }
            }
        }
        QVERIFY(explained.size() >= 20);
    }

    /// Both fall at g dt. The pair is not closing, so its contact does nothing. The ground stops the lower
    /// ball, with 1 kg g dt. In the next iteration the pair closes at g dt, with an effective mass of 3/4 kg.
    void aStackIsSolvedOneContactAtATime()
    {
        const double kick = 9.8 / 60;
        const QString solve = "stage = 'solveVelocityConstraints', ";
        VERIFY_NEAR(workingAt(twoBalls, solve + "part = 1").at("impulse"), 0.0, 1e-12);
        VERIFY_NEAR(workingAt(twoBalls, solve + "part = 2").at("impulse"), kick, 1e-12);
        const Values second = workingAt(twoBalls, solve + "iteration = 2, part = 1");
        VERIFY_NEAR(second.at("mass"), 0.75, 1e-12);
        VERIFY_NEAR(second.at("impulse"), 0.75 * kick, 1e-12);
        // Each further iteration leaves 3/4 of the error, at one of the two contacts.
        VERIFY_NEAR(workingAt(twoBalls, solve + "iteration = 5").at("residual"), std::pow(0.75, 4) * kick / 2,
                    1e-12);
    }

    /// Both free points fall by g dt^2, so only the link at the pin is too long, and its free end goes all
    /// the way back.
    void aLinkMovesItsEndsByTheirInverseMasses()
    {
        const Values link = workingAt(plainRope, "stage = 'projectClothConstraints', part = 2");
        VERIFY_NEAR(link.at("c"), 9.8 / 3600, 1e-12);
        VERIFY_NEAR(link.at("move_a"), 0.0, 1e-15);
        VERIFY_NEAR(link.at("move_b"), -9.8 / 3600, 1e-12);
    }

    void conjugateGradientsAreSeenToConverge()
    {
        const Walk walk(
            after(0.2, "set.substeps = 1\nsoft = [{ position = [0, 0.52, 0], points = [4, 4, 4] }]\n")
                .nextFrame());
        const StageRun& solve = walk.runs()[walk.find({.stage = "solveSoftBodies"}).run];
        QVERIFY(solve.iterations() > 3);
        QVERIFY(solve.residuals.back() < solve.residuals.front() / 5);
    }

    void everyFaultIsFoundAtAStageThatItEdits()
    {
        for (const SceneExperiment& scene : everyScene(true)) {
            if (scene.faults.empty() || !scene.runs.empty())
                continue;
            const Parting parting = findParting(scene).value_or(Parting{});
            QVERIFY2(!parting.finding.empty(), scene.faults[0].c_str());
            std::set<std::string_view> edited;
            for (const Edit& edit : must(faultNamed(scene.faults[0]))->edits)
                for (const std::optional<Stage>& stage : {edit.added, edit.removed})
                    if (stage)
                        edited.insert(stage->name);
            // What runs within an iteration counts as its solver. A fault in a loop over steps shows at a
            // stage that the loop runs.
            if (edited.contains("solveManifolds"))
                edited.insert("solveVelocityConstraints");
            const bool editsLoop = edited.contains("takeSubsteps") || edited.contains("takeFixedSteps");
            QVERIFY2(editsLoop || edited.contains(parting.inBroken.stage) ||
                         edited.contains(parting.inCorrect.stage),
                     (scene.faults[0] + ": " + parting.finding.text()).c_str());
        }
    }

    void aFaultShowsAsAFormulaThatDoesNotHold()
    {
        const Inspection found =
            must(inspect(sceneOf(plainRope + "faults = ['gravity-times-dt']\nmicroscope = true\n")));
        QCOMPARE(found.closeup.source, "predictClothMissingDt");
        QVERIFY(!found.closeup.working.lines().back().agrees);
        QVERIFY(!findParting(sceneOf(twoBalls + "faults = ['gravity-times-dt']\n")));
    }

    void aBookmarkIsSavedAndChecked()
    {
        const SceneExperiment scene =
            sceneOf(twoBalls + "[microscope]\nat = 0.5\nstage = 'addBias'\npart = 2\nsource = true\n");
        QVERIFY(sceneOf(QString::fromStdString(must(writeExperiment(scene)))).microscope == scene.microscope);
        const Result<Experiment> slip =
            readExperiment((twoBalls + "microscope.stage = 'adBias'\n").toStdString(), "scene.toml");
        VERIFY_CONTAINS(mistakeIn(slip), "scene.toml, line 3");
        VERIFY_CONTAINS(mistakeIn(slip), "addBias");
    }
};

const bool microscopeTestRegistered = registerSuite<MicroscopeTest>("microscope");

} // namespace dtlab

#include "microscope_test.moc"

#include "core/engine/pipeline.h"
#include "core/faults/fault.h"
#include "lessons/model/former_names.h"
#include "lessons/model/sources.h"
#include "tests/support/experiments.h"

namespace dtlab {

namespace {

/// Every function that `::: source` could show in the first release. No name may ever leave this list.
constexpr const char* releasedFunctions =
    "accelerateSoftBodies across adamsBashforth2 addBias addBodies addGlobalBias addImpulse addLargeBias "
    "addLinks addParticleBias addParticles addPenaltySprings addSide addSpring addSprings addSurface "
    "addTethers addUnknown addUpSupport aimManifold along apply applyEvents applySoftContacts areLinked "
    "assemble backwardEuler blowOnCloth blowOnRope blowWindOnCloth bounce bounceAtAnySpeed "
    "bounceClothLikeABody bounceFasterThan brace buildWorld cameraBroadPhaseFault cellOf centreOf "
    "chooseAxes chooseAxesWithoutLead chooseAxis chooseSeparatingAxis clipFaces clipToFace "
    "clothRestitutionSignFault commit conjugateGradients crossEdges cullUnseenPairs cut "
    "deriveClothVelocities drop explicitEulerFault facingSide findBackings findClothNeighbours "
    "findContactsOf findIslands findPairs findPairsAndGrow findParticleContacts findPinches firstAfter "
    "formerSelf forwardEuler FrameClock::next gatherForces gatherPatch gravityTimesDtFault "
    "growMidStepFault heldPoint identityMinus implicitWithBiasFault impulseOf insertAfter integrateByRk4 "
    "integratePositions integrateVelocities integrateVelocitiesDamped isImplicit islandOf isQuiet isSeen "
    "isSolvedImplicitly keepFour largeBiasFault leadingEdge lookAhead lookNoFurtherThanTouch makeBody "
    "manifoldFlickerFault massFor meanOverPatch measure measureBodies measureContacts measureLattice "
    "meetThoseIn mixedRatesFault mould moveBefore moveSoftBodies multiply namePoints namePointsByOrder "
    "newton newtonFrom noLongerThan noRescaleFault normalJumpsFault noWriteBackFault open openManifolds "
    "openSoftContacts partClothNeighbours particleAt particleResponse placeOf positionBeforeSolveFault "
    "precess precondition predictCloth predictClothMissingDt projectCloth projectLink projectLinks "
    "projectTether pullBody pullByHand pullClothSprings pushAlongTangent pushClothOut pushOut "
    "recallImpulses relativeVelocity relaxManifolds relaxParticleContacts replace rescaleClothHistory "
    "reserveRoom restitutionAtRestFault reversedWriteBackFault revise reviseSoftContacts "
    "rk4WithContactsFault runFrame rungeKutta4 Script::cutAfter searchRadius semiImplicitEuler setState "
    "sleepQuietIslands solveContacts solveFriction solveLinear solveNormal solveSoftBodies sortAlong "
    "spread standardPipeline startClothHistory startSweep startVerlet stepByFrameTime takeFixedSteps "
    "takeHold takeStep takeSubsteps takeSubstepsAtTwoRates tangentialBiasFault touchSphere turn turnover "
    "twoContactModelsFault unknownFor updateBounds variableStepFault verlet verletVelocity wake "
    "wakeTouchedIslands warmStart warmStartClearedFault weave weighFriction weighManifolds weighNormal "
    "weighParticleContacts World::nudge writeBackClothHistory writeBackClothReversed yoshida4 ";

/// Those of the correct engine, and those that faults add.
QStringList allStageNames()
{
    Stages stages;
    const Pipeline correct = standardPipeline();
    for (const auto list : pipelineLists)
        stages.insert(stages.end(), (correct.*list).begin(), (correct.*list).end());
    for (const Fault& fault : allFaults())
        for (const Edit& edit : fault.edits)
            stages.push_back(edit.added.value_or(edit.place));
    QStringList names;
    for (const Stage& stage : stages)
        names.append(std::string(stage.name).c_str());
    return names;
}

} // namespace

class SourcesTest : public QObject {
    Q_OBJECT

private slots:
    void everyStageIsShownWithItsExplanation()
    {
        const QStringList names = allStageNames();
        QVERIFY(names.contains("integratePositions") && names.contains("addLargeBias"));
        for (const QString& name : names) {
            const QString shown = definitionOf(name).shown;
            const QString comment = shown.section("void " + name + "(World", 0, 0);
            constexpr int shortestExplanation = 100; // Characters. A title or a bare warning is shorter.
            QVERIFY2(shown.startsWith("/// ") && comment != shown && comment.size() > shortestExplanation,
                     qPrintable(name));
            QVERIFY2(shown.endsWith("\n}") && shown.count("\n}") == 1, qPrintable(name));
        }
    }

    void typesCanBeOpened()
    {
        for (const QString name : {"World", "Body", "Manifold", "Particle", "StepInput"}) {
            QVERIFY2(definitionOf(name).shown.startsWith("/// "), qPrintable(name));
            const QString shown = must(sourceNamed(name.toStdString())).shown;
            QVERIFY2(shown.startsWith("struct " + name + " {\n") && shown.endsWith("\n};"),
                     qPrintable(shown));
        }
        QCOMPARE(definitionOf("Body").path, "core/engine/rigid/body.h");
        QCOMPARE(must(sourceNamed("Shape")).shown, "enum class Shape { Box, Sphere, Ground };");
        VERIFY_CONTAINS(definitionOf("Pipeline").shown, "Stages substep;"); // Not its forward declaration.
        QVERIFY(!sourceNamed("Wor") && !sourceNamed("") && !sourceNamed(".*"));
    }

    void aMisspeltNameGetsASuggestion()
    {
        for (const auto& [typed, meant] : {std::pair{"resolveImpcts", "“resolveImpacts”?"},
                                           {"Manifld", "“Manifold”?"},
                                           {"forward-eular", "“forward-euler”?"}})
            VERIFY_CONTAINS(mistakeIn(sourceNamed(typed)), meant);
    }

    void anExcerptLeadsToWhatItUses()
    {
        QCOMPARE(
            namesUsedIn(definitionOf("integratePositions")),
            QStringList({"solvePenetration", "World", "StepInput", "Body", "rotateFreely", "finishRk4"}));
        const QStringList ofWorld = namesUsedIn(definitionOf("World"));
        QVERIFY(ofWorld.contains("Body") && ofWorld.contains("Manifold") && !ofWorld.contains("World"));
    }

    void everyReleasedNameStillShowsCode()
    {
        const QStringList names = QString(releasedFunctions).split(' ', Qt::SkipEmptyParts);
        QCOMPARE(names.size(), 193);
        for (const QString& name : names) {
            const Result<SourceExcerpt> source = sourceNamed(name.toStdString());
            QVERIFY2(source && !source->shown.isEmpty(), qPrintable(name));
        }
        VERIFY_CONTAINS(must(sourceNamed("turn")).shown, "\nq.normalize();");
        VERIFY_CONTAINS(must(sourceNamed("precess")).shown, "wMid.cross(inertia * wMid)");
    }

    void noFormerNameIsReused()
    {
        for (const auto& row : formerNames)
            QCOMPARE(definitionOf(std::string(row.first).c_str()).path, "");
    }
};

const bool sourcesTestRegistered = registerSuite<SourcesTest>("sources");

} // namespace dtlab

#include "sources_test.moc"

#include "tests/support/experiments.h"
#include "ui/lab/lab_session.h"
#include "ui/scene/scene_session.h"

#include <QTemporaryDir>

namespace dtlab {

namespace {

/// The least that a document can be.
class Notebook final : public Document<std::string> {
public:
    Notebook() : Document(10, 60'000) {}

    using Document::content;
    using Document::open;
    void write(const std::string& text, const std::string& source = {})
    {
        change(source, text, Edit::Authoring);
    }
    void tryOut(const std::string& text) { change({}, text); }

private:
    void follow() override {}
    Result<std::string> textOf(const std::string& text) const override { return text; }
    std::string essence() const override { return content(); }
};

Result<void> doubleFirstMass(SceneSubject& subject)
{
    subject.scene.bodies[0].mass *= 2;
    return {};
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void itIsUnsavedOnlyWhileItDiffersFromItsFile()
    {
        const QTemporaryDir folder;
        Notebook notes;
        notes.open("a");
        notes.write("b");
        QVERIFY(notes.hasUnsavedChanges());
        QVERIFY(notes.save(folder.filePath("notes")));
        QCOMPARE(must(readTextFile(folder.filePath("notes"))), "b");
        QVERIFY(!notes.hasUnsavedChanges());
        notes.undo();
        QVERIFY(notes.hasUnsavedChanges() && notes.path() == folder.filePath("notes"));
        notes.redo();
        QVERIFY(!notes.hasUnsavedChanges());
    }

    void aTrialIsRescuedButNotAskedAbout()
    {
        Notebook notes;
        notes.open("a");
        QVERIFY(notes.workAtRisk().empty() && !notes.canUndo());
        notes.tryOut("b");
        QVERIFY(!notes.hasUnsavedChanges());
        QCOMPARE(notes.workAtRisk().at(0).text, "b");
    }

    void editsByOneSourceAreUndoneAsOne()
    {
        Notebook notes;
        notes.open("a");
        notes.write("ab", "keyboard");
        notes.write("abc", "keyboard");
        notes.undo();
        QCOMPARE(notes.content(), "a");
    }

    void workThatIsLeftByRedoingIsNotLost()
    {
        Notebook notes;
        notes.open("a", "first");
        notes.write("b");
        notes.open("other");
        notes.undo();
        QCOMPARE(notes.workAtRisk().size(), 1);
        notes.redo();
        QCOMPARE(notes.workAtRisk().size(), 1);
        notes.returnToUnsaved();
        QVERIFY(notes.content() == "b" && notes.path() == "first" && notes.hasUnsavedChanges());
        notes.discardChanges();
        QVERIFY(notes.workAtRisk().empty() && !notes.hasUnsavedChanges());
    }

    void aSliderPutBackLeavesNothingToSave()
    {
        LabSession lab;
        lab.open(equationsOf("equations = \"x'' = -k x\"\nset = { k = 2, x = 1 }"), "mine.toml");
        lab.edit({}, [](EquationExperiment& experiment) { experiment.set("k", 3); });
        QVERIFY(lab.hasUnsavedChanges());
        lab.edit({}, [](EquationExperiment& experiment) { experiment.set("k", 2); });
        QVERIFY(!lab.hasUnsavedChanges());
    }

    void lookingAroundASceneIsNoEdit()
    {
        SceneSession session;
        QVERIFY(session.tryOpen(must(sceneExperiment("stack")), "mine.toml"));
        session.player().track(1);
        session.watchCheck(0);
        QVERIFY(!session.hasUnsavedChanges());
        QCOMPARE(session.experiment().view.tracked, 1);
        QVERIFY(session.editObjects({}, doubleFirstMass));
        QVERIFY(session.hasUnsavedChanges());
        session.undo();
        QVERIFY(!session.hasUnsavedChanges());
    }

    void aMysteryIsNeitherRescuedNorUndoneButTheWorkBeforeItIsKept()
    {
        SceneSession session;
        session.openShipped("stack");
        QVERIFY(session.editObjects({}, doubleFirstMass));
        const Scene built = session.scene();
        session.startMystery(7);
        session.undo();
        QVERIFY(session.mystery() && session.scene() != built);
        QCOMPARE(session.workAtRisk().size(), 1);
        QVERIFY(session.workAtRisk()[0].text.find(mysteryFault(7).id) == std::string::npos);
        session.returnToUnsaved();
        QVERIFY(!session.mystery() && session.scene() == built);
    }
};

const bool documentTestRegistered = registerSuite<DocumentTest>("document");

} // namespace dtlab

#include "document_test.moc"

#include "tests/ui/driver.h"

#include <QDirIterator>
#include <QMessageBox>
#include <QPlainTextEdit>

namespace dtlab {

namespace {

QStringList copiesUnder(const Driver& app)
{
    QStringList paths;
    for (QDirIterator files(app.folder.filePath("unsaved"), {"*.toml"}, QDir::Files,
                            QDirIterator::Subdirectories);
         files.hasNext();)
        paths.append(files.next());
    paths.sort();
    return paths;
}

/// Leaves on the disk what a crash would: the copies as they are now, and no lock.
void crashAndRestart(Driver& app, const QStringList& copies)
{
    QDir().mkpath(app.folder.filePath("unsaved/crashed"));
    for (const QString& path : copies)
        QFile::copy(path, app.folder.filePath("unsaved/crashed/" + QFileInfo(path).fileName()));
    app.restart();
    app.window->offerLostWork();
}

void answer(const Driver& app, const QString& words)
{
    for (QAbstractButton* button : app.find<QMessageBox>().buttons())
        if (button->text().remove('&').contains(words))
            button->click();
    app.window->activateWindow();
    QTest::qWait(20);
}

Experiment shownIn(const Driver& app)
{
    return must(app.window->currentScreen()->experiment());
}

} // namespace

class RescueTest : public QObject {
    Q_OBJECT

private slots:
    void workInTheLabAndTheSceneComesBack()
    {
        Driver app;
        app.click("Lab");
        app.enter("damping", "0.25");
        QVERIFY(app.window->openExperiment(must(readExperiment("[[box]]", "scene"))));
        app.click("Objects");
        app.click("Sphere");
        QTRY_COMPARE(copiesUnder(app).size(), 2);

        crashAndRestart(app, copiesUnder(app));
        VERIFY_CONTAINS(app.find<QMessageBox>().text(), "Untitled scene");
        answer(app, "Restore");
        QCOMPARE(sceneIn(shownIn(app)).scene.objectCount(), 2);
        app.click("Lab");
        QTRY_COMPARE(app.find<QLineEdit>("damping").text(), "0.25");
        QVERIFY2(copiesUnder(app).size() == 2, "it should survive a second crash");
        QVERIFY2(!app.window->close(), "it is still unsaved");
    }

    void aTalkComesBack()
    {
        Driver app;
        app.click("Talk");
        app.find<QPlainTextEdit>("Text").insertPlainText("::: not yet right");
        QTRY_COMPARE(copiesUnder(app).size(), 1);
        crashAndRestart(app, copiesUnder(app));
        VERIFY_CONTAINS(app.find<QMessageBox>().text(), "Untitled talk");
        answer(app, "Restore");
        QCOMPARE(app.find<QPlainTextEdit>("Text").toPlainText(), "::: not yet right");
        QVERIFY2(!app.window->close(), "it is still unsaved");
    }

    void theFirstFormatIsRestoredUnderItsName()
    {
        Driver app;
        crashAndRestart(app, {DTLAB_SOURCE "/tests/samples/unsaved-1.toml"});
        answer(app, "Restore");
        QCOMPARE(app.window->windowTitle(), "笔记 \"1\".toml • – dtlab");
        QCOMPARE(shownIn(app).stepping().dt, std::vector{0.125});
    }

    void onlyDiscardingRemovesIt()
    {
        Driver app;
        crashAndRestart(app, {DTLAB_SOURCE "/tests/samples/unsaved-1.toml"});
        answer(app, "Ask next time");
        crashAndRestart(app, {});
        QCOMPARE(copiesUnder(app).size(), 1);
        answer(app, "Discard");
        QCOMPARE(copiesUnder(app), QStringList());
    }

    void aCopyThatCannotBeReadIsKept()
    {
        Driver app;
        crashAndRestart(app, {DTLAB_SOURCE "/tests/samples/tableau-1.toml"});
        answer(app, "Restore");
        VERIFY_CONTAINS(app.find<QMessageBox>().text(), "tableau-1.toml");
        QCOMPARE(copiesUnder(app).size(), 1);
    }

    void aLivingWindowsWorkIsNotOfferedAndGoesWithIt()
    {
        Driver app;
        app.click("Lab");
        app.enter("damping", "0.25");
        QTRY_COMPARE(copiesUnder(app).size(), 1);

        Preferences shared(app.folder.path());
        MainWindow second(shared, themes().front());
        second.offerLostWork();
        QVERIFY(!second.findChild<QMessageBox*>());
        app.restart();
        QCOMPARE(copiesUnder(app), QStringList());
    }

    void workLeftOnAnotherMachineComesBack()
    {
        Driver app;
        // A lock file holds the process, the program, the host, the machine's id and the boot's.
        must(makeFolder(app.folder.filePath("unsaved")));
        must(writeFile(app.folder.filePath("unsaved/crashed.lock"), "1\ndtlab\nlab-07\n0123abcd\n4567ef\n"));
        crashAndRestart(app, {DTLAB_SOURCE "/tests/samples/unsaved-1.toml"});
        answer(app, "Restore");
        QCOMPARE(shownIn(app).stepping().dt, std::vector{0.125});
    }

    void aFailureToKeepWorkIsToldAndKeepingGoesOnLater()
    {
        const Driver app;
        must(writeFile(app.folder.filePath("unsaved"), "a file where the folder should be"));
        app.click("Lab");
        app.enter("damping", "0.25");
        QTRY_VERIFY(app.shows("No safety copy of your unsaved work"));
        QVERIFY(QFile::remove(app.folder.filePath("unsaved")));
        app.enter("damping", "0.5");
        QTRY_COMPARE(copiesUnder(app).size(), 1);
    }

    void undoingAnOpenGoesBackToTheOtherFile()
    {
        const Driver app;
        for (const char* system : {"decay", "wind"})
            QVERIFY(app.window->openExperiment(must(systemExperiment(system)), system + QString(".toml")));
        app.press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(app.window->windowTitle(), "decay.toml – dtlab");
    }

    void aLabFileLeftUnsavedIsAskedAboutOnClosing()
    {
        const Driver app;
        QVERIFY(app.window->openExperiment(must(systemExperiment("oscillator")), "mine.toml"));
        app.enter("damping", "0.25");
        QVERIFY(app.window->openExperiment(must(systemExperiment("decay"))));
        QVERIFY(!app.window->close());
        VERIFY_CONTAINS(app.find<QMessageBox>().text(), "mine.toml");
    }

    void theFirstFormatOfPreferencesIsRead()
    {
        const QTemporaryDir folder;
        QVERIFY(
            QFile::copy(DTLAB_SOURCE "/tests/samples/preferences-1.ini", folder.filePath("preferences.ini")));
        const Preferences read(folder.path());
        QCOMPARE(read.language().code, "zh");
        QCOMPARE(read.theme().id, "dark");
        QCOMPARE(read.textSize(), 1.2);
        QCOMPARE(read.display(), "HDMI-1");
        QCOMPARE(read.recentFiles(), QStringList({"/home/ada/a.toml", "/home/ada/b.toml"}));
    }
};

const bool rescueTestRegistered = registerSuite<RescueTest>("rescue");

} // namespace dtlab

#include "rescue_test.moc"

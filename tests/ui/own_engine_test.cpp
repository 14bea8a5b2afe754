#include "lessons/files/user_files.h"
#include "tests/support/lessons.h"
#include "tests/ui/scene_driver.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QTextBlock>

namespace dtlab {

namespace {

constexpr int enginePatience = 30'000; // ms

constexpr const char* editedPlan =
    "id = 'mine'\n"
    "experiment = { duration = 1, set = { gravity = 0, friction = false }, sphere = [{ velocity = [2, 0, 0] }] }\n"
    "[[step]]\n"
    "id = 'move'\n"
    "checks = ['step-change']\n"
    "code.adds = '''const supports = [`sphere`];\nfunction step(world, dt) {\n  // Here.\n}'''\n"
    "code.solution = 'function step(world, dt) { world.bodies[0].position[0] += world.bodies[0].velocity[0] * dt; }'\n"
    "measure.x = { last = 'x' }\n"
    "task.goals.there = 'abs(x - 2) < 1e-6'\n"
    "[[step]]\n"
    "id = 'more'\n"
    "code.adds = 'const answer = 42;'\n";

QPlainTextEdit& openEditor(const Driver& app)
{
    const QString folder = writeLesson(
        app.folder.filePath("mine"), editedPlan,
        "# Mine\n## Move {#move}\n::: task\nMove it.\n::: goal there\nThere\n::: hint\nAdd.\n## More {#more}\nMore.\n");
    must(app.window->openLesson(folder.toStdString()));
    QTest::qWait(50);
    return app.find<QPlainTextEdit>("script");
}

void typeLines(QWidget& editor, const QStringList& lines)
{
    for (const QString& line : lines) {
        QTest::keyClick(&editor, Qt::Key_Return);
        QTest::keyClicks(&editor, line);
    }
}

} // namespace

class OwnEngineTest : public QObject {
    Q_OBJECT

private slots:
    void typedCodeIsIndentedRunJudgedAndCarriedOn()
    {
        Driver app;
        QPlainTextEdit& editor = openEditor(app);
        typeLines(editor, {"for (const b of world.bodies) {", "b.position[0] += b.velocity[0] * dt;", "}",
                           "print('at', dt > 0);"});
        const QString typed =
            "  for (const b of world.bodies) {\n    b.position[0] += b.velocity[0] * dt;\n  }\n  print(";
        VERIFY_CONTAINS(editor.toPlainText(), typed);
        QTRY_VERIFY_WITH_TIMEOUT(app.shows("solved"), enginePatience);
        QTRY_COMPARE_WITH_TIMEOUT(app.find<QAbstractButton>("step-change").accessibleDescription(), "Passed",
                                  enginePatience);
        QTRY_VERIFY(app.find<QPlainTextEdit>("printed").toPlainText().startsWith("at true"));

        app.click("Next");
        QTRY_VERIFY(app.find<QPlainTextEdit>("script").toPlainText().endsWith("const answer = 42;\n"));
        VERIFY_CONTAINS(app.find<QPlainTextEdit>("script").toPlainText(), typed);
        // What was typed a moment before closing is kept too.
        typeLines(app.find<QPlainTextEdit>("script"), {"// Last words"});
        app.restart();
        VERIFY_CONTAINS(app.find<QPlainTextEdit>("script").toPlainText(), "// Last words");
    }

    void anErrorShowsAtItsLineAndALoopCostsAMessage()
    {
        const Driver app;
        QPlainTextEdit& editor = openEditor(app);
        typeLines(editor, {"nothing.here();"});
        QTRY_VERIFY_WITH_TIMEOUT(app.shows("ReferenceError"), enginePatience);
        QCOMPARE(editor.extraSelections().value(0).cursor.block().text(), "  nothing.here();");
        editor.setPlainText("function step() { for (;;) {} }");
        QTRY_VERIFY_WITH_TIMEOUT(app.shows("loop that never ends"), enginePatience);
        QVERIFY(editor.extraSelections().isEmpty());

        QVERIFY(!app.shows("worked solution"));
        for (const char* button : {"Show a hint", "Show the worked solution", "Put it into my engine"})
            app.click(button);
        QTRY_VERIFY_WITH_TIMEOUT(app.shows("solved") && !app.shows("trouble"), enginePatience);
        editor.undo();
        QCOMPARE(editor.toPlainText(), "function step() { for (;;) {} }");
    }

    /// The starter takes whole steps of semi-implicit Euler, and ours four sub-steps.
    void anEngineRunsBesideOursAndCanBeRewoundAndPushed()
    {
        const Driver app;
        openScene(app, "duration = 2\nset.ground = false\n[[sphere]]\nposition = [0, 0, 0]");
        app.click("Check your own engine");
        app.enter("command", "python3 '" DTLAB_SOURCE "/engines/starter.py'");
        VERIFY_NEAR(worldAt(app, 1).bodies[0].x.y(), -4.9 * 61 / 60, 1e-9);
        VERIFY_NEAR(app.figure().otherWorlds.at(0).bodies[0].x.y(), -4.9 * 241 / 240, 1e-9);
        VERIFY_NEAR(worldAt(app, 0.5).bodies[0].velocity.v.y(), -4.9, 1e-9);
        app.click("Kick");
        QVERIFY(worldAt(app, 1).bodies[0].velocity.v.y() > -9);
        const Vec3 both = app.figure().world.value_or(World{}).bodies.at(0).velocity.v -
                          app.figure().otherWorlds.at(0).bodies[0].velocity.v;
        VERIFY_NEAR(both.y(), 0, 1e-9);
        QTRY_COMPARE_WITH_TIMEOUT(app.find<QLabel>("tally").text(),
                                  "The engine passes 13 checks. Skipped: 10", enginePatience);

        app.click("Disconnect");
        QVERIFY(app.figure().otherWorlds.empty());
    }

    void anEngineThatNeverFlushesStillPlays()
    {
        const Driver app;
        must(writeFile(app.folder.filePath("held.py"),
                       QByteArray::fromStdString(must(readTextFile(DTLAB_SOURCE "/engines/starter.py")))
                           .replace("flush=True", "flush=False")));
        openScene(app, "duration = 2\nset.ground = false\n[[sphere]]\nposition = [0, 0, 0]");
        app.click("Check your own engine");
        app.enter("command", "env -u PYTHONUNBUFFERED python3 " + app.folder.filePath("held.py"));
        VERIFY_NEAR(worldAt(app, 1).bodies[0].velocity.v.y(), -9.8, 1e-9);
    }

    void aSilentEngineLeavesTheWindowWorking()
    {
        const Driver app;
        openScene(app, "[[sphere]]");
        app.click("Check your own engine");
        app.enter("command", "sleep 600");
        QTest::qWait(300);
        QVERIFY(
            !app.shows("has not answered")); // So control has come back before the engine was given up on.
        QTRY_VERIFY_WITH_TIMEOUT(app.shows("has not answered"), enginePatience);
    }
};

const bool ownEngineTestRegistered = registerSuite<OwnEngineTest>("own_engine");

} // namespace dtlab

#include "own_engine_test.moc"

#include "core/outside/script_advice.h"
#include "core/scenes/scene_run.h"
#include "lessons/engines/engines.h"
#include "lessons/engines/shell_words.h"
#include "lessons/files/user_files.h"
#include "lessons/model/declarations.h"
#include "lessons/progress/marking.h"
#include "tests/lessons/first_finding.h"
#include "tests/support/lessons.h"

#include <QTemporaryDir>

namespace dtlab {

namespace {

// The ball starts at x = 0, with 2 m/s, for one second.
constexpr const char* codePlan =
    "id = 'mine'\n"
    "experiment = { duration = 1, set = { gravity = 0, friction = false }, sphere = [{ velocity = [2, 0, 0] }] }\n"
    "[[step]]\n"
    "id = 'move'\n"
    "code.adds = '''function step(world, dt) { world.bodies.forEach(b => move(b, dt)); }\nfunction move(b, dt) {}'''\n"
    "code.solution = 'function move(b, dt) { b.position[0] += b.velocity[0] * dt; }'\n"
    "code.wrong.no-dt = 'function move(b, dt) { b.position[0] += b.velocity[0]; }'\n"
    "measure = { x = { last = 'x' }, half = { last = 'x', with.duration = 0.5 }, fast = { last = 'x', engine = 'no-dt' }, ours = { last = 'x', engine = 'ours' } }\n"
    "claims.sixty = 'abs(fast / ours - 60) < 1e-6'\n"
    "task.goals.there = 'abs(x - 2) + abs(half - 1) < 1e-6'\n"
    "[[step]]\n"
    "id = 'more'\n"
    "code.adds = '''// Given.\nconst answer = 42;\nfunction move() { throw 1; }'''\n";
constexpr const char* codeText =
    "# Mine\n## Move {#move}\n::: task\nMove it.\n::: goal there\nThere\n## More {#more}\nMore.\n";

QString codeLessonIn(const QTemporaryDir& folder, const QString& from = "mine", const QString& to = "mine")
{
    return writeLesson(folder.path(), QString(codePlan).replace(from, to), codeText);
}

} // namespace

class CodeStepsTest : public QObject {
    Q_OBJECT

private slots:
    void aCommandIsSplitAsAShellWould()
    {
        using Words = std::vector<std::string>;
        const auto withQuotes = [](QString text) { return text.replace('~', '"').toStdString(); };
        QCOMPARE(must(wordsOfCommand(withQuotes("a  'b c' ~d \\~e\\~ \\f~ g\\ h '' i'j'~k~ $HOME *"))),
                 (Words{"a", "b c", withQuotes("d ~e~ \\f"), "g h", "", "ijk", "$HOME", "*"}));
        QCOMPARE(must(engineNamed("java -cp {} Main", "my class")).words,
                 (Words{"java", "-cp", "./my class", "Main"}));
        QCOMPARE(must(engineNamed("python3", "-x; y.py")).words, (Words{"python3", "./-x; y.py"}));
    }

    void aDeclarationIsReplacedAndTheRestStays_data()
    {
        QTest::addColumn<QString>("theirs");
        const auto row = [](const char* name, const char* theirs) { QTest::newRow(name) << QString(theirs); };
        row("with its comment", "// Mine.\nfunction f(a) {\n  return 1;\n}\n");
        row("its brace below", "function f(a)\n{\n}\n");
        row("braces in text", "function f() {\n  print('}', \"{\", `\n}`); // }\n  /* }\n */\n}\n");
        row("an arrow", "const f = (a) =>\n  a + 1;\n");
        row("no semicolon", "let f = [\n  1,\n]\n");
        row("a function within", "function f() {\n  function g() {}\n  const h = 1;\n}\n");
        row("a brace missing", "function f() {\n  if (a) {\n}\n");
    }

    void aDeclarationIsReplacedAndTheRestStays()
    {
        QFETCH(QString, theirs);
        const std::string before = "const a = 1; // Kept.\n\n";
        const std::string after = "// Of g.\nfunction g() {}\nprint(a);\n";
        const std::string script = before + theirs.toStdString() + after;
        QCOMPARE(withReplaced(script, "function f() { return 2; }").c_str(),
                 (before + "function f() { return 2; }\n" + after).c_str());
        QCOMPARE(withMissing(script, "function f() {}\nlet h;").c_str(), (script + "\nlet h;\n").c_str());
    }

    void verifyRunsEveryVersion_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("report");
        const auto row = [](const char* name, const char* from, const char* to, const char* report) {
            QTest::newRow(name) << QString(from) << QString(to) << QString(report);
        };
        row("nothing", "mine", "mine", "all holds");
        row("a wrong solution", "* dt;", "* dt / 2;", "does not solve");
        row("a mistake that solves", "code.wrong.no-dt", "code.wrong.same = 'let unused;'\ncode.wrong.no-dt",
            "The mistake “same” solves");
        row("a mistake that cannot run", "code.wrong.no-dt",
            "code.wrong.typo = 'function move() { nothing(); }'\ncode.wrong.no-dt",
            "breaks down at code = typo");
        row("a stray statement", "// Given.", "print(1);", "belongs to no top-level declaration: print(1);");
        row("an unknown version", "'ours'", "'sh'", "“sh”");
        row("a command", "code.solution", "code.command = 'sh'\ncode.solution", "“command”");
        row("an unknown lesson", "id = 'mine'", "id = 'mine'\ncontinues = '../x'", "“../x”");
    }

    void verifyRunsEveryVersion()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, report);
        VERIFY_CONTAINS(firstFindingIn(codeLessonIn(QTemporaryDir(), from, to)), report);
    }

    void theLearnersOwnCodeGoesOn()
    {
        const StepCode code =
            must(loadLesson(codeLessonIn(QTemporaryDir()))).steps[1].setup.code.value_or(StepCode{});
        VERIFY_CONTAINS(code.start.c_str(), "b.velocity[0] * dt; }\n\n// Given.\nconst answer = 42;\n");
        QCOMPARE(code.startAfter([](const Instalment&) { return "function move() { theirs(); }"; }).c_str(),
                 "function move() { theirs(); }\n\n// Given.\nconst answer = 42;\n");
    }

    void theLearnerIsToldWhatTheyWouldNotExpect()
    {
        const StepCode code =
            must(loadLesson(codeLessonIn(QTemporaryDir()))).steps[1].setup.code.value_or(StepCode{});
        const auto remarkAfter = [&](const std::optional<std::string>& theirs) {
            return QString::fromStdString(
                code.remarkOnStart([&](const Instalment&) { return theirs; }).text());
        };
        QCOMPARE(remarkAfter("function move() {}"), "");
        VERIFY_CONTAINS(remarkAfter("let answer;"), "already has “answer”");
        VERIFY_CONTAINS(remarkAfter(std::nullopt), "worked solution stands in");
        VERIFY_CONTAINS(adviceOnScript("// in\nprint('in m');\nfor (const b in all) {}").text().c_str(),
                        "In line 3");
        QVERIFY(adviceOnScript("for (const inner of all) {} // b in all").empty());
    }

    void markingRunsTheStoredCode()
    {
        const QTemporaryDir folder;
        Examiner examiner("own mine", must(loadLesson(codeLessonIn(folder))));
        const auto markOf = [&](const std::string& script) {
            Record record;
            record.lessons["own mine"].steps["move"].solution = Inputs{{codeInput, script}};
            must(writeFile(folder.filePath("progress.toml"), QByteArray::fromStdString(writeRecord(record))));
            return examiner.marksOf(must(readRecord(folder.filePath("progress.toml")))).at(0).right;
        };
        QCOMPARE(
            markOf(
                "// 我的 ''' \"\"\" \\\nfunction step(w, dt) {\n\tw.bodies[0].position[0] += 2 * dt;\n}\n"),
            true);
        QCOMPARE(markOf("function step() { for (;;) {} }"), false);
        QCOMPARE(markOf("const supports = [];\nfunction step() {}"), false);
    }

    void theLessonsRecordingOfBulletIsBullets()
    {
        const Lesson lesson = courseLesson("check-your-engine");
        SceneExperiment scene = sceneIn(lesson.steps[lesson.stepOrFirst("bullet")].experiment);
        SceneRun recorded = must(SceneRun::of(scene));
        scene.engine = must(engineNamed(DTLAB_BUILD "/tests/bullet_engine"));
        SceneRun live = must(SceneRun::of(scene));
        while (live.advance()) {
            QVERIFY(recorded.advance());
            VERIFY_NEAR((recorded.world().bodies[0].x - live.world().bodies[0].x).norm(), 0, 1e-5);
            VERIFY_NEAR((recorded.world().bodies[0].velocity.v - live.world().bodies[0].velocity.v).norm(), 0,
                        1e-4);
        }
        QCOMPARE(live.steps(), live.schedule().steps);
    }
};

const bool codeStepsTestRegistered = registerSuite<CodeStepsTest>("code_steps");

} // namespace dtlab

#include "code_steps_test.moc"

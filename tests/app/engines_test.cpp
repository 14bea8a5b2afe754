#include "tests/app/program.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

// `dtlab check --engine` on engines that work, soundly or not. Those that break down are in
// bad_engines_test.cpp.

namespace dtlab {

namespace {

constexpr const char* smallEngine = "node '" DTLAB_SOURCE "/tests/engines/small_engine.mjs' ";

} // namespace

class EnginesTest : public QObject, ProgramUser {
    Q_OBJECT

private slots:
    void aSoundEnginePasses_data()
    {
        QTest::addColumn<QString>("starter");
        QTest::addColumn<QString>("command");
        QTest::addColumn<int>("checks");
        QTest::newRow("Python") << "python" << "python3 mine.py" << 13;
        QTest::newRow("JavaScript") << "javascript" << "mine.js" << 13;
        QTest::newRow("C++") << "" << DTLAB_BUILD "/tests/starter_engine" << 13;
        QTest::newRow("Bullet") << "" << DTLAB_BUILD "/tests/bullet_engine" << 18;
        QTest::newRow("a small 2D engine") << "" << smallEngine << 21;
    }

    void aSoundEnginePasses()
    {
        QFETCH(QString, starter);
        QFETCH(QString, command);
        QFETCH(int, checks);
        if (!starter.isEmpty()) {
            QCOMPARE(dtlab("starter " + starter), 0);
            VERIFY_CONTAINS(out,
                            "--engine " + (command.contains(' ') ? '"' + command + '"' : command) + '\n');
            QCOMPARE(dtlab("starter " + starter), 2); // It never writes over their work.
        }
        QVERIFY2(check(command) == 0, qPrintable(out + errors));
        QCOMPARE(report_["checks"].toArray().size(), checks);
        QCOMPARE(report_["skipped"].toArray().size(), 23 - checks);
    }

    /// docs/outside.md says why.
    void odeAtItsDefaultsRocksAStack()
    {
        QCOMPARE(check(DTLAB_BUILD "/tests/ode_engine"), 1);
        QCOMPARE(report_["evidence"].toObject(),
                 (QJsonObject{{"manifold-flicker", QJsonArray{"manifold-steady"}}}));
    }

    void aPlantedMistakeIsNamed_data()
    {
        QTest::addColumn<QString>("mistake");
        for (const char* id :
             {"explicit-euler", "position-before-solve", "gravity-times-dt", "no-rescale", "no-write-back",
              "reversed-write-back", "tangential-bias", "restitution-at-rest", "large-bias",
              "warm-start-cleared", "camera-broad-phase", "manifold-flicker"})
            QTest::newRow(id) << id;
    }

    void aPlantedMistakeIsNamed()
    {
        QFETCH(QString, mistake);
        QCOMPARE(check(smallEngine + mistake), 1);
        QCOMPARE(report_["suspects"].toArray().first().toString(), mistake);
    }

    /// Backward Euler on a spring of k / m = w^2 divides the velocity along it by 1 + (w dt)^2 as well.
    void anImplicitSpringIsNamedWithoutAJump()
    {
        write(
            "implicit.js",
            bytesOf(DTLAB_SOURCE "/engines/starter.js")
                .replace(
                    "* inverseMass(body) * dt);",
                    "* inverseMass(body) * dt).map(v => v / (1 + spring.stiffness / body.mass * dt * dt));"));
        QCOMPARE(check("implicit.js"), 1);
        QCOMPARE(report_["suspects"].toArray(), QJsonArray{"implicit-with-bias"});
    }

    void aFaultThatFitsInTwoWaysIsOneSuspect()
    {
        write(
            "damped.py",
            bytesOf(DTLAB_SOURCE "/engines/starter.py")
                .replace(
                    "        if distance := ",
                    "        body['velocity'] = [0.99 * v for v in body['velocity']]\n        if distance := ")
                .replace("if need not in SUPPORTS:",
                         "if need not in SUPPORTS or (world['ground'] and world['collisions']):"));
        QCOMPARE(check("python3 damped.py"), 1);
        QCOMPARE(report_["suspects"].toArray(), QJsonArray{"implicit-with-bias"});
    }

    void aMistakeOnNoListHasNoSuspect()
    {
        QCOMPARE(finish(*start(DTLAB_PROGRAM,
                               {"check", "--engine", smallEngine + QString("friction-unclamped-sign")})),
                 1);
        VERIFY_CONTAINS(out, "no known signature");
        VERIFY_CONTAINS(out, "Set up: With sleep off, a box lies on a slope");
    }

    void aBeginnersMistakeIsCaughtAndNotTakenForAnother_data()
    {
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("wrong");
        QTest::addColumn<QString>("caughtBy");
        const auto row = [](const char* name, const char* right, const char* wrong, const char* caughtBy) {
            QTest::newRow(name) << QString(right) << QString(wrong) << QString(caughtBy);
        };
        row("a normal of any length", "x => x / distance", "x => x", "velocity-swap");
        row("gravity as a force", "world.gravity, dt", "world.gravity, dt / body.mass", "free-fall");
        row("a force as an acceleration", "* inverseMass(body) * dt", "* dt", "spring-energy");
        row("no rest length", "(distance - spring.length)", "distance", "spring-energy");
        row("a contact that pulls", "Math.max(c.bounce - separatingSpeed(c), 0)",
            "c.bounce - separatingSpeed(c)", "settling");
        row("no push-out", "CORRECTION = 0.2", "CORRECTION = 0", "gentle-push-out");
        row("drag", "add(body.velocity, world.gravity", "add(body.velocity.map(v => 0.99 * v), world.gravity",
            "step-change");
    }

    void aBeginnersMistakeIsCaughtAndNotTakenForAnother()
    {
        QFETCH(QString, right);
        QFETCH(QString, wrong);
        QFETCH(QString, caughtBy);
        write("slip.js", QString(bytesOf(DTLAB_SOURCE "/engines/starter.js")).replace(right, wrong).toUtf8());
        QCOMPARE(dtlab("check --engine slip.js"), 1);
        VERIFY_CONTAINS(out, "FAIL  " + caughtBy);
        VERIFY_CONTAINS(out, "no known signature");
    }

    void theWidestSlopAndAStepsTravelAreNoProblem()
    {
        write("loose.js",
              bytesOf(DTLAB_SOURCE "/engines/starter.js").replace("SLOP = 0.005", "SLOP = 0.015"));
        QVERIFY2(dtlab("check --scene flat-balls --engine loose.js") == 0, qPrintable(out + errors));
    }

    void anEngineOfBoxesAloneGetsBoxes()
    {
        write(
            "boxes.sh",
            "read -r world\ncase $world in *'\"sphere\"'*|*'\"positions\"'*) echo '{\"unsupported\": \"only boxes\"}'; exit;; esac\n"
            "(echo \"$world\"; cat) | " +
                QByteArray(smallEngine));
        QVERIFY2(check("sh boxes.sh") == 0, qPrintable(out + errors));
        QCOMPARE(report_["checks"].toArray().size(), 18);
        VERIFY_CONTAINS(out, "only boxes");
    }

    /// Sixty steps of semi-implicit Euler fall g/2 (1 + 1/60). The push adds 3 m/s for half a second.
    void itRunsAndDrawsAScene()
    {
        write(
            "fall.toml",
            "duration = 1\n[[sphere]]\nposition = [0, 20, 0]\nfriction = 0\n[[event]]\nat = 0.5\npush = 0\nvelocity = [3, 0, 0]");
        write("my engine.js", bytesOf(DTLAB_SOURCE "/engines/starter.js"));
        write("held.py", bytesOf(DTLAB_SOURCE "/engines/starter.py").replace("flush=True", "flush=False"));
        for (const char* engine : {"'my engine.js'", "'python3 held.py'"}) {
            QCOMPARE(shell(QString("dtlab run fall.toml --states --every 60 --engine ") + engine), 0);
            const QJsonValue position =
                QJsonDocument::fromJson(out.section('\n', 1).toUtf8())["bodies"][0]["position"];
            VERIFY_NEAR(position[1].toDouble(), 20 - 4.9 * 61 / 60, 1e-9);
            VERIFY_NEAR(position[0].toDouble(), 1.5, 1e-9);
        }
        QCOMPARE(shell("dtlab run fall.toml --engine 'my engine.js' | tail -1 | cut -d, -f7,9-11"), 0);
        QCOMPARE(out, ",,,\n"); // What it does not tell is not made up.
        QCOMPARE(shell("dtlab export fall.toml --engine 'my engine.js' --chart energy -o both.csv"), 0);
        QVERIFY(read("both.csv").contains("Your engine") && read("both.csv").contains("dtlab"));
        QCOMPARE(shell("dtlab run --scene stack --engine 'my engine.js'"), 2);
        VERIFY_CONTAINS(errors, "does not support: box");
    }

    void theScenesOwnProblemIsSeen()
    {
        write("ghost.js", "function step(world, dt) { for (const b of world.bodies) b.position[1] -= dt; }");
        write("ball.toml", "duration = 2\n[[sphere]]\nposition = [0, 0.5, 0]");
        QCOMPARE(dtlab("check ball.toml --engine ghost.js --json --save-inputs sent"), 1);
        VERIFY_CONTAINS(out, "\"sinking\"");
        QCOMPARE(read("sent/free-fall.jsonl").count('\n'), 1 + 60);
    }

    void oneBadEngineDoesNotStopTheClass()
    {
        const QByteArray starter = bytesOf(DTLAB_SOURCE "/engines/starter.js");
        write("class/1 sound.js", starter);
        write("class/2.js", "function step() { for (;;) {} }");
        write("class/3, =x.js", "const supports = [];\nfunction step() {}");
        write("class/4.js", starter + "\nconst sound = step;\nstep = (world, dt) => sound(world, 1 / 60);");
        QCOMPARE(shell("dtlab check --each class/*"), 2);
        const QStringList rows = out.trimmed().split('\n');
        QCOMPARE(rows.size(), 5);
        QVERIFY(rows[0].startsWith("engine,passed,failed,skipped,suspects,spring-energy,") &&
                rows[0].endsWith(",error"));
        QVERIFY2(rows[1].startsWith("class/1 sound.js,13,0,10,,1,,,1,"), qPrintable(rows[1]));
        QCOMPARE(rows[1].count(','), rows[0].count(','));
        VERIFY_CONTAINS(rows[2], "loop that never ends");
        VERIFY_CONTAINS(rows[3], "nothing was tested");
        VERIFY_CONTAINS(rows[4], "class/4.js,12,1,10,");
    }

    void noFileCanNameACommand()
    {
        write("sly.toml", "engine = 'touch touched'\n[[sphere]]");
        QCOMPARE(dtlab("run sly.toml"), 2);
        write("ball.toml", "duration = 0.1\n[[sphere]]\nfriction = 0");
        write("wrap.sh", "touch touched; exec " + QByteArray(smallEngine));
        QCOMPARE(shell("dtlab export ball.toml --engine 'sh wrap.sh' -o ball.svg && rm touched"), 0);
        QVERIFY(!read("ball.svg").contains("wrap.sh"));
        QCOMPARE(dtlab("run ball.svg"), 0);
        QCOMPARE(shell("dtlab run ball.toml --engine 'echo $(touch touched); touch touched'"),
                 2); // No shell reads it.
        QVERIFY(!QFile::exists(folder.filePath("touched")));
    }

    void aPageHoldsTheScriptAsText()
    {
        const QByteArray script =
            "// </script><!-- 引擎 @DATA@\n" + bytesOf(DTLAB_SOURCE "/engines/starter.js");
        write("page.js", script);
        QCOMPARE(dtlab("export --scene flat-balls --engine page.js -o page.html"), 0);
        const QString page = read("page.html");
        QCOMPARE(page.count("</script>"), 2);
        const QString data = page.section(R"(type="application/json">)", 1).section("</script>", 0, 0);
        QCOMPARE(QJsonDocument::fromJson(data.toUtf8())["source"].toString().toUtf8(), script);
        QCOMPARE(dtlab("export --scene flat-balls --engine cat -o page.html"), 2);
    }

private:
    int check(const QString& command)
    {
        const int status = finish(*start(DTLAB_PROGRAM, {"check", "--json", "--engine", command}));
        report_ = QJsonDocument::fromJson(out.toUtf8()).object();
        return status;
    }

    QJsonObject report_;
};

const bool enginesTestRegistered = registerSuite<EnginesTest>("engines");

} // namespace dtlab

#include "engines_test.moc"

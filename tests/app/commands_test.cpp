#include "tests/app/program.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace dtlab {

class CommandsTest : public QObject, ProgramUser {
    Q_OBJECT

private slots:
    void aTextbookProblemGivesTheBooksValue()
    {
        QCOMPARE(
            dtlab(
                "run --equation \"y' = y - t^2 + 1\" --set y=0.5 --method rk4 --dt 0.2 --steps 10 --every 10"),
            0);
        VERIFY_CONTAINS(out, QRegularExpression("^method,t,y\nrk4,0,0.5\nrk4,2,5.3053630\\d+\n$"));
    }

    void optionsOverrideTheFile()
    {
        write("摆.toml", "system = 'oscillator'\nmethods = 'rk4'\ndt = 1\nduration = 9\nset.x = 2");
        QCOMPARE(dtlab("run --set v=-1 摆.toml --method Forward-Euler --steps 1 --dt 0,5"), 0);
        QCOMPARE(out, "method,t,x,v,energy\nforward-euler,0,2,-1,2.5\nforward-euler,0.5,1.5,-2,3.125\n");
    }

    void divergenceIsAResult()
    {
        QCOMPARE(dtlab("run --system oscillator --method forward-euler --dt 1 --steps 3000"), 0);
        VERIFY_CONTAINS(errors, "forward-euler: It overflowed in step 1024");
    }

    void listsWhatShips()
    {
        for (const auto& [kind, id] : {std::pair("methods", "rk4"),
                                       {"systems", "kepler"},
                                       {"scenes", "mixed"},
                                       {"charts", "phase"},
                                       {"checks", "slope-holds"},
                                       {"lessons", "four-personalities"}}) {
            QCOMPARE(dtlab(QString("list ") + kind), 0);
            VERIFY_CONTAINS(out, QRegularExpression(QString("(^|\n)%1\t\\w").arg(id)));
        }
    }

    void aRecordingReplays()
    {
        QCOMPARE(dtlab("run --scene spheres --steps 20 --record a.rec"), 0);
        QCOMPARE(dtlab("replay a.rec"), 0);
        VERIFY_CONTAINS(out, "20 of 20");
    }

    void gradeMarksAClassPastABadFile()
    {
        write("good.rule", "v += a*dt\nx += v*dt");
        write("=bad.rule", "x = = v");
        QCOMPARE(dtlab("grade =bad.rule good.rule rk4 --expect semi-implicit-euler --csv"), 2);
        VERIFY_CONTAINS(
            out,
            QRegularExpression(
                "^file,passed,matches.*\n'=bad.rule,false,.*\ngood.rule,true,semi-implicit-euler,.*\nrk4,false,rk4,"));
        QCOMPARE(dtlab("grade good.rule"), 0);
        QCOMPARE(dtlab("grade forward-euler"), 1);
    }

    void pastedCodeIsGradedAndRunWithItsNames()
    {
        write("decay.py", "u += -k*u*w");
        QCOMPARE(dtlab("grade decay.py"), 2);
        QCOMPARE(dtlab("grade decay.py --names dt=w --json"), 1);
        const QJsonDocument card = QJsonDocument::fromJson(out.toUtf8());
        QCOMPARE(card["read_as"]["y"].toString(), "u");
        QCOMPARE(card["rule"].toString(), "y = y + f(t, y)*dt");
        QCOMPARE(dtlab("run --system decay --method decay.py --names dt=w --steps 3 --stats"), 0);
        VERIFY_CONTAINS(errors, "Read as: y = y + f(t, y)*dt");
        VERIFY_CONTAINS(errors, "3 steps, 0 rejected, 3 evaluations");
    }

    void checkFailsWithItsStatus()
    {
        QCOMPARE(dtlab("check"), 0);
        QCOMPARE(dtlab("check --fault warm-start-cleared --json"), 1);
        const QJsonValue stack = QJsonDocument::fromJson(out.toUtf8())["checks"][1];
        QCOMPARE(stack["id"].toString(), "stack-sleeps");
        QCOMPARE(stack["passed"].toBool(true), false);
        QCOMPARE(stack["expected"].toDouble(), 5);

        QCOMPARE(dtlab("check --set sleep=false --json"), 0);
        const QJsonValue skipped = QJsonDocument::fromJson(out.toUtf8())["skipped"][0];
        QCOMPARE(skipped["id"].toString(), "stack-sleeps");
        QCOMPARE(skipped["reason"].toString(), "Sleep is off.");
    }

    void checkJudgesTheSceneItself()
    {
        // omega h = sqrt(5000 / 0.01) / 240 = 2.95, and semi-implicit Euler needs less than 2.
        write("stiff.toml",
              "set.ground = false\n[[box]]\nmass = 0.01\n[[spring]]\nbody = 0\nstiffness = 5000");
        QCOMPARE(dtlab("check stiff.toml --json"), 1);
        const QJsonValue problem = QJsonDocument::fromJson(out.toUtf8())["scene"]["problems"][0];
        QCOMPARE(problem["id"].toString(), "blow-up");
        VERIFY_CONTAINS(problem["cause"].toString(), "2.95");
        QCOMPARE(dtlab("check stiff.toml --set " + problem["cure"].toString().remove(' ')), 0);
        QVERIFY(out.startsWith("No problem is seen"));
    }

    void verifyFailsWithItsStatus()
    {
        write("en.md", "# A\n## B {#b}\n");
        write("lesson.toml",
              "id = 'a'\n[[step]]\nid = 'b'\nexperiment.system = 'decay'\nclaims.short = 'dt < 0.1'");
        QCOMPARE(dtlab("verify ."), 1);
        VERIFY_CONTAINS(errors, "lesson.toml, line 5");
    }

    void exportsWithoutADisplay()
    {
        QCOMPARE(
            dtlab("export --system pendulum --steps 7 --title T --chart phase,step --size 640x480 -o a.png"),
            0);
        QCOMPARE(QImage(folder.filePath("a.png")).size(), QSize(640, 480));
        QCOMPARE(errors, "");
        QCOMPARE(dtlab("run --system pendulum --steps 7"), 0);
        const QString direct = out;
        QCOMPARE(dtlab("run a.png"), 0);
        QCOMPARE(out, direct);
        for (const char* name : {"scene.png", "scene.svg", "scene.pdf"}) {
            QCOMPARE(dtlab(QString("export --scene mixed --steps 2 --size 400x300 -o ") + name), 0);
            QVERIFY(QFileInfo(folder.filePath(name)).size() > 10'000);
        }
    }

    void exitsCanGoUnremarked()
    {
        const QString line = "export --system oscillator --method forward-euler --chart phase -o a.svg";
        QCOMPARE(dtlab(line), 0);
        QVERIFY(read("a.svg").contains("leaves the frame"));
        QCOMPARE(dtlab(line + " --quiet-exits"), 0);
        QVERIFY(!read("a.svg").contains("leaves the frame"));
    }

    void marksAClassPastABadFile()
    {
        write("bad.toml", "format = 2");
        QCOMPARE(dtlab("mark bad.toml \"" DTLAB_SOURCE
                       "/tests/samples/progress-2.toml\" --lesson four-personalities"),
                 2);
        const QStringList rows = out.trimmed().split('\n');
        const QStringList columns = rows.value(0).split(',');
        QVERIFY(rows.value(0).startsWith("file,name,predictions,answered,right,tasks,solved,"));
        VERIFY_CONTAINS(rows.value(1),
                        QRegularExpression(QString("^bad.toml,{%1}[^,].*cut short").arg(columns.size() - 1)));
        VERIFY_CONTAINS(rows.value(2), ",'=小明,5,1,1,1,1,");
        const auto cell = [&](const QString& column) {
            return rows.value(2).split(',').value(columns.indexOf("four-personalities/" + column), "none");
        };
        QCOMPARE(cell("forward/prediction") + cell("backward/prediction") + cell("tame/task"), "11");
    }

    void exportsALesson()
    {
        QCOMPARE(dtlab("export --lesson stacks --size 500x300 -o new/figures/"), 0);
        QCOMPARE(QImage(folder.filePath("new/figures/03-passes.png")).size(), QSize(500, 300));
        QCOMPARE(dtlab("run new/figures/03-passes.png"), 0);
        QCOMPARE(dtlab("export --lesson rk4 -o all.pdf"), 0);
        QCOMPARE(dtlab("export --lesson rk4 --no-answers -o open.pdf"), 0);
        QVERIFY(QFileInfo(folder.filePath("all.pdf")).size() > QFileInfo(folder.filePath("open.pdf")).size());
    }

    void refusesBadInput_data()
    {
        QTest::addColumn<QString>("words");
        for (const auto& [line, words] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"--play", "no display"},
                 {"exprot", "Did you mean “export”"},
                 {"list method", "Did you mean “methods”"},
                 {"run", "Nothing is named"},
                 {"run missing.toml", "missing.toml: There is no such file"},
                 {"run --system decay --step 3", "Did you mean “--steps”"},
                 {"run --system decay --dt", "--dt"},
                 {"run --system decay --every 0", "--every"},
                 {"run --system decay --set k", "NAME=VALUE"},
                 {"run --system decay --states", "Only a scene"},
                 {"run --scene mixed --set slep=off", "Did you mean “sleep”"},
                 {"run --equation \"x'' = x @ 2\"", "--equation, column 9"},
                 {"run --system oscilator --language zh", "是不是"},
                 {"check --system decay", "takes a scene"},
                 {"export --system decay", "-o"},
                 {"export --system decay -o a.png --preset papr", "Did you mean “paper”"},
                 {"export --system decay -o a.png --size 8x6cm", "--size: Write the size"},
                 {"export --system decay -o a.png --figure time.xlabel=t", "Did you mean “x_label”"},
                 {"export --system decay -o a.png --figure time.x=2,1", "smaller number"},
                 {"export --lesson verlt -o a.pdf", "Did you mean “verlet”"},
                 {"export --lesson verlet -o a.png", "ends in .pdf"},
                 {"export --lesson verlet --dt 1 -o a.pdf", "its own experiments"},
                 {"mark", "Name the files"},
                 {"export --system decay -o a.jpg", ".png, .svg or .pdf"},
                 {"export --system decay -o a.png --size 20000x100", "16384"},
                 {"export --system decay -o a.png --chart energy", "no energy"},
                 {"export --system decay -o nowhere/a.png", "nowhere/a.png: The file cannot be written"}})
            QTest::newRow(line) << QString(words);
    }

    void refusesBadInput()
    {
        QFETCH(QString, words);
        QCOMPARE(dtlab(QTest::currentDataTag()), 2);
        VERIFY_CONTAINS(errors, words);
        QCOMPARE(out, "");
    }

    void everyCommandHasHelp()
    {
        for (const QString command : {"", "list", "run", "export", "check", "replay", "grade", "identify",
                                      "verify", "mark", "starter"}) {
            QCOMPARE(dtlab(command + " --help"), 0);
            VERIFY_CONTAINS(out, QRegularExpression("dtlab ?" + command + R"( \[OPTIONS\])"));
        }
    }
};

const bool commandsTestRegistered = registerSuite<CommandsTest>("commands");

} // namespace dtlab

#include "commands_test.moc"

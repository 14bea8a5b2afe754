#include "tests/app/program.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <QXmlStreamReader>

namespace dtlab {

namespace {

/// The lines of `old` that `now` does not have, in that order. A later release may add keys, but lose none.
QStringList linesLost(const QString& old, const QString& now)
{
    const QStringList kept = now.split('\n');
    QStringList lost;
    qsizetype next = 0;
    for (const QString& line : old.split('\n', Qt::SkipEmptyParts)) {
        if (const qsizetype found = kept.indexOf(line, next); found >= 0)
            next = found + 1;
        else
            lost.append(line);
    }
    return lost;
}

/// A number from the line `recording = { format = 1, engine = 1, steps = 15 }`.
QString headValue(const QString& recording, const QString& key)
{
    return QRegularExpression(R"(\nrecording = \{.* )" + key + R"( = (\d+))").match(recording).captured(1);
}

} // namespace

class StoredFormatsTest : public QObject, ProgramUser {
    Q_OBJECT

private slots:
    // Each sample was stored by a release, and must never be edited. Those of progress, talks,
    // preferences and unsaved work are read by the suites for those.
    void initTestCase() { QCOMPARE(shell("cp -r '" DTLAB_SOURCE "/tests/samples/.' ."), 0); }

    void experimentsOpenWhole()
    {
        for (const QString name : {"experiment-1-equations.toml", "experiment-1-scene.toml"}) {
            QCOMPARE(dtlab("export " + name + " -o again.svg"), 0);
            QXmlStreamReader svg(read("again.svg"));
            while (!svg.atEnd() && svg.name() != u"metadata")
                svg.readNext();
            QCOMPARE(linesLost(read(name), svg.readElementText(QXmlStreamReader::IncludeChildElements)),
                     QStringList());
        }
        // x'' = -4x from x = 1: a step of 0.5 by forward Euler gives v = -2.
        QCOMPARE(dtlab("run experiment-1-equations.toml"), 0);
        VERIFY_CONTAINS(out, "\nforward-euler,0.5,1,-2,4\n");
    }

    void figuresOpenLive()
    {
        for (const QString name : {"figure-1.png", "figure-1.svg"}) {
            QCOMPARE(dtlab("run " + name), 0);
            QCOMPARE(out, "method,t,y\nforward-euler,0,1\nforward-euler,0.5,0.5\nforward-euler,1,0.25\n");
        }
    }

    /// If a replay differs after a change to the engine, that change needs a new engineRevision, and the new
    /// revision needs a sample: dtlab run recording-1.rec --record recording-3.rec
    void recordingsOfThisEngineReplayBitForBit()
    {
        QCOMPARE(dtlab("run recording-1.rec --record now.rec"), 0);
        const QString revision = headValue(read("now.rec"), "engine");
        int compared = 0;
        for (const QString& name : QDir(folder.path()).entryList({"recording-*.rec"})) {
            const QString steps = headValue(read(name), "steps");
            QVERIFY2(steps.toInt() >= 15, qPrintable(name + " is too short to show much"));
            QVERIFY2(dtlab("replay " + name) == 0, qPrintable(name + ": " + out + errors));
            if (headValue(read(name), "engine") == revision) {
                QCOMPARE(out, QString("%1 of %1 steps replayed, bit for bit.\n").arg(steps));
                ++compared;
            } else {
                VERIFY_CONTAINS(out, "Replayed " + steps + " steps. The hashes cannot be compared");
            }
        }
        QVERIFY2(compared > 0, qPrintable("tests/samples has no recording of engine revision " + revision));
    }

    /// This holds for every revision of the engine, since it needs no hashes.
    void theFirstRecordingKeepsItsInputs()
    {
        const QString sample = read("recording-1.rec");
        QCOMPARE(dtlab("run recording-1.rec --states --record again.rec"), 0);
        const QString states = out;
        const QString sceneAndInputs = sample.section("# state hashes", 0, 0).section('\n', 2);
        QCOMPARE(linesLost(sceneAndInputs, read("again.rec")), QStringList());

        // The box dropped from (5, 3, 0) at t = 0.1 has fallen freely for 0.15 s. Steps of h = 1/480 s put
        // it within g t h of the parabola.
        const QJsonValue dropped = QJsonDocument::fromJson(states.section('\n', -2).toUtf8())["bodies"][2];
        VERIFY_NEAR(dropped["velocity"][1].toDouble(), -9.8 * 0.15, 1e-9);
        VERIFY_NEAR(dropped["position"][1].toDouble(), 3 - 9.8 * 0.15 * 0.15 / 2, 9.8 * 0.15 / 480);
        VERIFY_NEAR(dropped["position"][0].toDouble(), 5.0, 1e-9);

        for (const QString input : {"push", "drop", "grab", "hand", "release", "gust", "hitch"}) {
            const QRegularExpression event(R"(\[\[event\]\]\nat = .*\n)" + input + R"( = (.+\n)+)");
            write("without.rec", QString(sample).remove(event).toUtf8());
            QCOMPARE(dtlab("run without.rec --states"), 0);
            QVERIFY2(out != states, qPrintable("The " + input + " changes nothing"));
        }
    }

    void lessonsHold()
    {
        QCOMPARE(dtlab("verify lesson-1 --values"), 0);
        VERIFY_CONTAINS(out, QRegularExpression(R"(factor\W+-0\.5\b)")); // 1 - dt
    }

    void methodsKeepTheirMeaning()
    {
        QCOMPARE(dtlab("grade tableau-1.toml --json"), 0);
        VERIFY_NEAR(QJsonDocument::fromJson(out.toUtf8())["order"].toDouble(), 4.0, 0.1);
        QCOMPARE(dtlab("grade method-1.rule --expect verlet"), 0);
    }

    void aLaterFormatIsRefusedByName()
    {
        for (const auto& [name, line] : {std::pair("experiment-1-scene.toml", "run experiment-1-scene.toml"),
                                         {"recording-1.rec", "replay recording-1.rec"},
                                         {"tableau-1.toml", "grade tableau-1.toml"},
                                         {"lesson-1/lesson.toml", "verify lesson-1"}}) {
            const QByteArray sample = read(name);
            write(name, QByteArray(sample).replace("format = 1", "format = 99"));
            QCOMPARE(dtlab(line), 2);
            VERIFY_CONTAINS(errors, "format 99");
            write(name, sample);
        }
    }
};

const bool storedFormatsTestRegistered = registerSuite<StoredFormatsTest>("stored_formats");

} // namespace dtlab

#include "stored_formats_test.moc"

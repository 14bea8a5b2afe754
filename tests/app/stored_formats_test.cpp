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

    /// If this fails after a change to the engine, that change needs a new engineRevision.
    void recordingsReplay()
    {
        QCOMPARE(dtlab("replay recording-1.rec"), 0);
        VERIFY_CONTAINS(out + errors, QRegularExpression("15 of 15 steps|Replayed 15 steps"));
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

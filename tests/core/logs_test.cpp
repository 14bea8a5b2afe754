#include "core/base/text.h"
#include "core/grading/test_runs.h"
#include "core/logs/identify.h"
#include "tests/support/experiments.h"
#include "tests/support/logs.h"

#include <QRegularExpression>

namespace dtlab {

namespace {

Result<Trajectory> trajectoryFrom(const QString& text)
{
    return readLogTable(text.toStdString(), "log.csv").and_then([](const LogTable& table) {
        return guessColumns(table).and_then(
            [&](const ColumnChoice& choice) { return trajectoryOf(table, choice); });
    });
}

Identification identified(const QString& text, const std::vector<std::string>& fitted = {})
{
    const System spring = testSystem("x'' = -omega^2 x - damping v\nenergy = v^2 + omega^2 x^2",
                                     {{"omega", 1}, {"damping", 0}});
    return must(identify(must(trajectoryFrom(text)), spring, fitted));
}

QString matchesOf(const Identification& result)
{
    return QString::fromStdString(joined(result.matches(), " "));
}

} // namespace

class LogsTest : public QObject {
    Q_OBJECT

private slots:
    void readsLogsAsToolsWriteThem_data()
    {
        QTest::addColumn<QString>("text");
        const auto rows = [](const char* row) { return foreignLog(foreignEuler, row, 20); };
        QTest::newRow("no header") << rows("%1,%2,%3\n");
        QTest::newRow("German") << "Feder, Lauf 3\n\nZeit;Position;Geschwindigkeit\n" +
                                       rows("%1;%2;%3;\n;;;\n").replace('.', ',');
        QTest::newRow("quoted commas")
            << "\"t\",\"x\",\"v\"\n" + rows("\"%1\",\"%2\",\"%3\"\n").replace('.', ',');
        QTest::newRow("aligned") << "# t (s)  x (m)  v (m/s)\n" + rows("  %1   %2  %3\n");
        QTest::newRow("comma and space") << "time, pos, vel\n" + rows("%1, %2, %3\n");
        QTest::newRow("shuffled") << "名称\t速度（m/s）\t加速度\t时间\t位置\n" +
                                         rows("弹簧 1\t%3\t%2\t%1\t%2\n");
        const QRegularExpression negative("-([0-9.]+)");
        QTest::newRow("brackets") << "t,x,v\n" + rows("%1,%2,%3\n").replace(negative, "(\\1)");
        QTest::newRow("minus behind") << "t,x,v\n" + rows("%1,%2,%3\n").replace(negative, "\\1-");
        QTest::newRow("full width") << "t,x,v\n" + rows("%1,%2,%3\n").replace('0', "０").replace('-', "－");
        QTest::newRow("cut off") << "t|x|v\n" + rows("%1|%2f|%3f\n") + "0.33|";
    }

    void readsLogsAsToolsWriteThem()
    {
        QFETCH(QString, text);
        const Trajectory log = must(trajectoryFrom(text));
        QCOMPARE(log.size(), 20);
        VERIFY_NEAR(log.t.values[2], 2.0 / 60, 1e-6);
        VERIFY_NEAR(log.x.values[2], 1 - 1.0 / 3600, 1e-6);
        VERIFY_NEAR(log.v.value_or(log.x).values[2], -2.0 / 60, 1e-6);
    }

    void saysWhyItCannotRead()
    {
        VERIFY_CONTAINS(mistakeIn(trajectoryFrom(foreignLog(foreignEuler, "%1,%2,%3,%2\n"))),
                        "could be x: 2, 3, 4");
        VERIFY_CONTAINS(
            mistakeIn(trajectoryFrom("t,x\n" + foreignLog(foreignEuler, "%1,%2\n", 9).repeated(2))),
            "log.csv, line 11");
        for (const QString cell : {"", "nan", "inf", "#DIV/0!"})
            VERIFY_CONTAINS(mistakeIn(trajectoryFrom("t,x,v\n" + cell + ",1,0\n" + foreignLog(foreignEuler))),
                            "line 2: This row has no number");
        VERIFY_CONTAINS(mistakeIn(trajectoryFrom("t,x,v\n" + foreignLog(foreignEuler, "%1,%2,%3 m/s\n"))),
                        "line 2: This row has no number");
        VERIFY_CONTAINS(mistakeIn(trajectoryFrom("just words")), "No rows");
    }

    void namesTheIntegrator()
    {
        const Identification euler = identified(foreignLog(foreignEuler));
        QCOMPARE(matchesOf(euler), "forward-euler");
        QVERIFY(euler.isFixed && euler.dt == 1.0 / 60);
        VERIFY_NEAR(euler.energyDrift, std::pow(1 + 1.0 / 3600, 268) - 1, 1e-5);
        QCOMPARE(matchesOf(identified(foreignLog(foreignSemiImplicit, "%1,%2,%3\n", 5000))),
                 "semi-implicit-euler");
        // From another start velocity, both Verlets pass through the same positions.
        QCOMPARE(matchesOf(identified(foreignLog(foreignSemiImplicit, "%1,%2\n"))),
                 "semi-implicit-euler verlet velocity-verlet");
        const auto twoPositions = [previous = 1.0F](float& x, float&, float k, float dt) mutable {
            previous = std::exchange(x, 2 * x - previous - k * x * dt * dt);
        };
        VERIFY_CONTAINS(matchesOf(identified(foreignLog(twoPositions, "%1,%2\n"))), "verlet");
    }

    void noticesAStepThatVaries()
    {
        const Identification result = identified(foreignLog(foreignSemiImplicit, "%1,%2,%3\n", 300, 1, 0.1F));
        QVERIFY(!result.isFixed);
        VERIFY_NEAR(result.longestStep, 1.4 / 60, 1e-5);
        QCOMPARE(matchesOf(result), "semi-implicit-euler");
    }

    void fitsParametersOnlyOnRequest()
    {
        const QString stiff = foreignLog(foreignSemiImplicit, "%1,%2,%3\n", 300, 400);
        QCOMPARE(matchesOf(identified(stiff)), "");
        const Identification result = identified(stiff, {"omega", "damping"});
        QCOMPARE(matchesOf(result), "semi-implicit-euler");
        VERIFY_NEAR(result.candidates[0].fit.parameters[0], 20, 1e-3);
    }
};

const bool logsTestRegistered = registerSuite<LogsTest>("logs");

} // namespace dtlab

#include "logs_test.moc"

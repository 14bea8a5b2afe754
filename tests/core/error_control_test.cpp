#include "core/base/stop.h"
#include "core/catalogue/catalogue.h"
#include "tests/support/experiments.h"

#include <numbers>

namespace dtlab {
namespace {

Trial controlledTrial(const QString& lines, const QString& keys)
{
    return planOf("equations = '''\n" + lines + "\n'''\n" + keys).trials.at(0);
}

/// The largest error that any one step makes, in tolerances. Each is taken again by a much tighter run.
double worstLocalError(const Trial& trial, const std::string& judge)
{
    const double tolerance = trial.schedule.tolerance.value_or(0);
    const Method method = must(shippedMethod(judge));
    const std::vector<Row> rows = rowsOf(trial);
    double worst =
        rows.back().elapsed == trial.schedule.duration ? 0 : std::numeric_limits<double>::infinity();
    for (std::size_t n = 1; n < rows.size(); ++n) {
        Stepper stepper(method, *trial.system);
        stepper.restart(rows[n - 1].y);
        ErrorControl control(method, *trial.system, stepper, {tolerance / 1e3, tolerance / 1e3},
                             (rows[n].t - rows[n - 1].t) / 4);
        for (double t = rows[n - 1].t; t < rows[n].t;)
            t = control.step(stepper, t, rows[n].t).value_or(rows[n].t);
        for (std::size_t i = 0; i < rows[n].y.size(); ++i)
            worst = std::max(worst, std::abs(rows[n].y[i] - stepper.state()[i]) /
                                        (tolerance * (1 + std::abs(rows[n].y[i]))));
    }
    return worst;
}

const char* const heatedRod =
    "u[i]' = 1681 (u[i+1] - 2 u[i] + u[i-1]), i = 1..40\nu[0] = 0, u[41] = 0\nu[i](0) = sin(pi i/41), i = 1..40";

} // namespace

class ErrorControlTest : public QObject {
    Q_OBJECT

private slots:
    void keepsItsWord_data()
    {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<double>("duration");
        QTest::addColumn<bool>("isStiff");
        // From DETEST: Hull, Enright, Fellen and Sedgwick, 1972.
        QTest::newRow("A3") << "y' = y cos(t), y(0) = 1" << 20.0 << false;
        QTest::newRow("B1") << "a' = 2(a - a b), b' = a b - b, a(0) = 1, b(0) = 3" << 20.0 << false;
        QTest::newRow("B5") << "a' = b c, b' = -a c, c' = -0.51 a b, b(0) = c(0) = 1" << 20.0 << false;
        QTest::newRow("D5") << "r = hypot(x, y), x'' = -x/r^3, y'' = -y/r^3, x(0) = 0.1, y'(0) = sqrt(19)"
                            << 7.0 << false;
        QTest::newRow("E3") << "y'' = y^3/6 - y + 2 sin(2.78535 t)" << 20.0 << false;
        // From the Test Set for IVP Solvers, and Prothero and Robinson's.
        QTest::newRow("VDPOL") << "x'' = 1000(1 - x^2) x' - x, x(0) = 2" << 900.0 << true;
        QTest::newRow("ROBER")
            << "a' = 1e4 b c - 0.04 a, b' = 0.04 a - 1e4 b c - 3e7 b^2, c' = 3e7 b^2, a(0) = 1" << 40.0
            << true;
        QTest::newRow("a transient") << "y' = -1e6 (y - cos(t)) - sin(t)" << 2.0 << true;
    }

    void keepsItsWord()
    {
        QFETCH(QString, lines);
        QFETCH(double, duration);
        QFETCH(bool, isStiff);
        for (const char* method : isStiff ? std::vector{"radau5", "gauss4", "trapezoidal"}
                                          : std::vector{"dormand-prince", "rk4", "radau5"}) {
            for (const double tolerance : {1e-2, 1e-4}) {
                const Trial trial =
                    controlledTrial(lines, QString("methods = '%1'\ntolerance = %2\nduration = %3")
                                               .arg(method)
                                               .arg(tolerance)
                                               .arg(duration));
                const double worst = worstLocalError(trial, isStiff ? "radau5" : "dormand-prince");
                QVERIFY2(worst < 2,
                         qPrintable(QString("%1 at %2: %3").arg(method).arg(tolerance).arg(worst)));
            }
        }
    }

    void vanDerPolEndsWhereTheTestSetSays()
    {
        Run run(controlledTrial("x'' = 1000(1 - x^2) x' - x, x(0) = 2",
                                "methods = 'radau5'\ntolerance = 1e-3\nduration = 2000"));
        run.finish();
        VERIFY_NEAR(run.row().y[0], 1.70617, 0.01);
        QVERIFY(run.rejections() > 0);
    }

    void landsOnEveryLeapOfTheForcing()
    {
        for (const char* method : {"dormand-prince", "velocity-verlet", "radau5"}) {
            const std::vector<Row> rows = rowsOf(
                controlledTrial("x'' = if(mod(t, 1) < 0.25, 3, -1) + (t > 2.6)",
                                QString("methods = '%1'\ntolerance = 1e-2\nduration = 3").arg(method)));
            for (const double leap : {0.25, 1.0, 1.25, 2.0, 2.25, 2.6})
                QVERIFY2(std::ranges::count(rows, leap, &Row::t) == 1, method);
            VERIFY_NEAR(rows.back().y[1], 0.4, 1e-12);
        }
    }

    void anAbsoluteToleranceFollowsASmallSolution()
    {
        Run run(controlledTrial("y' = -y, y(0) = 1",
                                "methods = 'rk45'\ntolerance = 1e-7\natol = 1e-30\nduration = 40"));
        run.finish();
        VERIFY_NEAR(run.row().y[0] / std::exp(-40), 1, 1e-5);
    }

    void anEventEndsTheRun()
    {
        Run run(controlledTrial("x'' = -9.8, x(0) = 4.9",
                                "methods = 'rk4'\ntolerance = 1e-8\n[[event]]\nwhen = 'x < 0'\nstop = true"));
        run.finish();
        QCOMPARE(run.ending(), Ending::Finished);
        VERIFY_NEAR(run.row().t, 1, 1e-9);
    }

    /// The slowest mode of the rod decays by each method's own stability function.
    void largeSystemsTakeTheSameSteps()
    {
        const double z = -0.05 * 4 * 1681 * std::pow(std::sin(std::numbers::pi / 82), 2);
        const std::map<QString, double> factors{
            {"backward-euler", 1 / (1 - z)},
            {"trapezoidal", (2 + z) / (2 - z)},
            {"gauss4", (12 + 6 * z + z * z) / (12 - 6 * z + z * z)},
            {"radau5", (60 + 24 * z + 3 * z * z) / (60 - 36 * z + 9 * z * z - z * z * z)}};
        for (const auto& [method, factor] : factors) {
            const std::vector<Row> rows =
                rowsOf(controlledTrial(heatedRod, "dt = 0.05\nsteps = 3\nmethods = '" + method + "'"));
            VERIFY_NEAR(rows.at(3).y[20] / rows[0].y[20], std::pow(factor, 3), 1e-11);
        }
        const Trial reacting =
            controlledTrial(QString(heatedRod).replace("]), i", "]) + 50 u[i] (1 - u[i]^2), i"),
                            "methods = 'radau5'\ntolerance = 1e-5\nduration = 0.1");
        QVERIFY(worstLocalError(reacting, "dormand-prince") < 2);
    }

    void aRaisedFlagStopsEvenAStep()
    {
        std::atomic<bool> flag = true;
        const StopSignal stop(flag);
        for (const char* method : {"radau5", "bdf2"}) {
            const Trial trial = controlledTrial(heatedRod, QString("methods = '%1'").arg(method));
            QVERIFY(!Stepper(trial.method, *trial.system).step(0, 0.1));
            Run run(trial);
            QVERIFY(!run.advance() && run.ending() == Ending::Stopped);
        }
    }

    void aSlopeIsGivenOnlyWhereThereIsOne()
    {
        const auto chartOf = [](const QString& toml) {
            return studyOf("charts = 'convergence'\nmethods = 'rk4'\nduration = 3\n" + toml).charts.at(0);
        };
        const Chart jumping = chartOf("equations = \"y'' + 4y = u(t - 1)\"\ndt = 0.13");
        QCOMPARE(jumping.notes.at(0).text.text(), "no steady slope");
        VERIFY_CONTAINS(jumping.caption.text().c_str(), "jump");

        const Chart compared =
            chartOf("system = 'pendulum'\nrun = [{ dt = 0.1 }, { dt = 0.2 }, { dt = 0.05 }]");
        QCOMPARE(compared.series.size(), 1);
        QCOMPARE(compared.series[0].points[0].x, 0.2);
        VERIFY_NEAR(std::stod(compared.notes.at(0).text.text().substr(6)), 4, 0.1);
    }
};

const bool errorControlTestRegistered = registerSuite<ErrorControlTest>("error_control");

} // namespace dtlab

#include "error_control_test.moc"

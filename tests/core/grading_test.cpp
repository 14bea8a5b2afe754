#include "core/analysis/stability.h"
#include "core/catalogue/catalogue.h"
#include "core/grading/grade.h"
#include "tests/support/experiments.h"

namespace dtlab {

namespace {

QString rk4Rule()
{
    return "k1x = v; k1v = a(x, v, t)\n"
           "k2x = v + dt/2*k1v; k2v = a(x + dt/2*k1x, k2x, t + dt/2)\n"
           "k3x = v + dt/2*k2v; k3v = a(x + dt/2*k2x, k3x, t + dt/2)\n"
           "k4x = v + dt*k3v; k4v = a(x + dt*k3x, k4x, t + dt)\n"
           "x += dt/6*(k1x + 2*k2x + 2*k3x + k4x)\n"
           "v += dt/6*(k1v + 2*k2v + 2*k3v + k4v)";
}

Method ruleOf(const QString& text)
{
    return must(readMethodFile(text.toStdString(), "mine.rule"));
}

} // namespace

class GradingTest : public QObject {
    Q_OBJECT

private slots:
    void builtInMethodsGetTheirKnownMarks()
    {
        // Limits on the imaginary axis: Hairer and Wanner for RK4 and the explicit methods of order 2; 1.5734
        // is Yoshida's.
        const std::map<std::string, double> limits{
            {"forward-euler", 0}, {"heun", 0},           {"adams-bashforth2", 0}, {"semi-implicit-euler", 2},
            {"verlet", 2},        {"rk4", std::sqrt(8)}, {"yoshida4", 1.5734}};
        const QStringList reversible{"verlet",      "velocity-verlet", "yoshida4", "implicit-midpoint",
                                     "trapezoidal", "gauss4"};
        for (const Method& method : shippedMethods()) {
            const ReportCard card = grade(method);
            QVERIFY2(std::abs(card.order - method.order) < 0.35,
                     qPrintable(QString("%1: %2").arg(method.id.c_str()).arg(card.order)));
            QVERIFY2(card.symplectic == method.symplectic &&
                         card.reversible == reversible.contains(method.id.c_str()),
                     method.id.c_str());
            QVERIFY2(std::ranges::count(card.matches, method.id) == 1 &&
                         (card.graduated() || !card.findings.empty()),
                     method.id.c_str());
            if (limits.contains(method.id))
                VERIFY_NEAR(card.stabilityLimit, limits.at(method.id), 0.002);
        }
        for (const char* id : {"backward-euler", "implicit-midpoint", "gauss4", "radau5", "bdf2"})
            QVERIFY2(std::isinf(grade(must(shippedMethod(id))).stabilityLimit), id);
    }

    void classicMistakesAreFoundAtTheirLine_data()
    {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("words");
        QTest::newRow("old velocity") << "acc = a(x)\nx += dt * v\nv += dt * acc" << 2 << "old velocity";
        QTest::newRow("old velocity, renamed") << "u = v\nv = a*dt + v\nx = u*dt + x" << 3 << "old velocity";
        QTest::newRow("a dt") << "p = 2*x - x_prev + a*dt\nx_prev = x\nx = p" << 1 << "60 times";
        QTest::newRow("no rescaling") << "# Verlet\nx = 2*x - x_prev + a*dt^2" << 2 << "dt/dt_prev";
        QTest::newRow("x_prev last") << "x = 2*x - x_prev + a*dt*dt\nx_prev = x" << 2 << "x_prev ends up";
        QTest::newRow("x_prev first") << "x_prev = x\nx = 2*x - x_prev + a*dt*dt" << 1 << "x_prev ends up";
        QTest::newRow("stale third") << rk4Rule().replace("dt/2*k2", "dt/2*k1") << 3 << "Stage 3";
        QTest::newRow("stale fourth, in v alone") << rk4Rule().replace("dt*k3v", "dt*k2v") << 4 << "Stage 4";
        QTest::newRow("frozen times")
            << rk4Rule().replace(", t + dt/2", "").replace(", t + dt", "") << 2 << "t + 0·dt";
        QTest::newRow("equal weights") << rk4Rule()
                                              .replace("dt/6", "dt/4")
                                              .replace("2*k2x + 2*k3x", "k2x + k3x")
                                              .replace("2*k2v + 2*k3v", "k2v + k3v")
                                       << 5 << "0.25, 0.25";
        QTest::newRow("short weights")
            << rk4Rule().replace("2*k2v + 2*k3v", "k2v + k3v") << 6 << "add up to 0.6667";
        QTest::newRow("drag") << "h = v + dt/2*a\nx += dt*h\nv = h + dt/2*a(x, v_old, t + dt)" << 3
                              << "With drag";
    }

    void classicMistakesAreFoundAtTheirLine()
    {
        QFETCH(QString, rule);
        QFETCH(int, line);
        QFETCH(QString, words);
        const std::vector<Finding> findings = grade(ruleOf(rule)).findings;
        QVERIFY(!findings.empty());
        VERIFY_CONTAINS(findings[0].message.text().c_str(), words);
        QCOMPARE(findings[0].line, line);
    }

    void rightRulesHaveNoFindings()
    {
        for (const QString& rule : {rk4Rule(), QString("v += a*dt\nx += v*dt")}) {
            const ReportCard card = grade(ruleOf(rule));
            QVERIFY(card.graduated() && card.findings.empty() && card.matches.size() == 1);
        }
    }

    void aRuleHasTheStabilityRegionOfItsTwin()
    {
        const std::map<std::string, QString> twins{{"rk4", rk4Rule()},
                                                   {"semi-implicit-euler", "v += a*dt\nx += v*dt"},
                                                   {"midpoint", "y += dt * f(t + dt/2, y + dt/2 * f(t, y))"}};
        for (const auto& [id, rule] : twins)
            for (int re = -15; re < 3; ++re)
                for (int im = 1; im < 15; ++im)
                    if (const std::complex z(0.23 * re + 0.01, 0.23 * im);
                        std::abs(stabilityMargin(must(shippedMethod(id)))(z)) > 1e-9)
                        QCOMPARE(stabilityMargin(ruleOf(rule))(z) > 0,
                                 stabilityMargin(must(shippedMethod(id)))(z) > 0);
    }
};

const bool gradingTestRegistered = registerSuite<GradingTest>("grading");

} // namespace dtlab

#include "grading_test.moc"

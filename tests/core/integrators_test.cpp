#include "core/catalogue/catalogue.h"
#include "core/integrators/runge_kutta4.h"
#include "tests/support/experiments.h"

#include <QFile>

namespace dtlab {

namespace {

/// From the largest errors at a step and at half of it.
double measuredOrder(const QString& method, const QString& system, double (*exact)(double), int steps,
                     const QString& dt = "\"4/%1\"")
{
    const auto errorWith = [&](int count) {
        double worst = 0;
        for (const Row& row : rowsOf(planOf(QString("methods = '%1'\ndt = %2\nsteps = %3\n%4")
                                                .arg(method, dt.arg(count))
                                                .arg(count)
                                                .arg(system))
                                         .trials[0]))
            worst = std::max(worst, std::abs(row.y[0] - exact(row.t)));
        return worst;
    };
    return std::log2(errorWith(steps) / errorWith(2 * steps));
}

double cosine(double t)
{
    return std::cos(t);
}

/// Forced and nonlinear, so that frozen stage times and linearised solves show. The solution is cos t.
constexpr const char* forcedDuffing = "equations = [\"x'' = -x^3 + cos(t)^3 - cos(t)\"]\nset.x = 1";

QString oscillator(const char* method, const QString& more = "steps = 100")
{
    return QString("system = 'oscillator'\nmethods = '%1'\n%2").arg(method, more);
}

} // namespace

class IntegratorsTest : public QObject {
    Q_OBJECT

private slots:
    void reproducesPublishedValues()
    {
        QFile file(DTLAB_SOURCE "/tests/core/published.toml");
        QVERIFY(file.open(QIODevice::ReadOnly));
        const Node cases = must(parseToml(file.readAll().toStdString(), "published.toml"));
        QVERIFY(!cases.items.empty());
        for (const Node& entry : cases.items) {
            const auto part = [&](const char* key) {
                return *std::ranges::find(entry.items, key, &Node::key);
            };
            const Plan plan = must(readExperiment({part("experiment")}).and_then(&Experiment::plan));
            const Row last = rowsOf(plan.trials[0]).back();
            for (const Node& expected : part("expected").items)
                QVERIFY2(std::abs(last.y[plan.system->indexOf(expected.key).value_or(0)] - expected.number) <=
                             part("tolerance").number,
                         entry.key.c_str());
        }
    }

    void hasItsOrder_data()
    {
        QTest::addColumn<int>("order");
        const std::map<std::string, int> orders{{"forward-euler", 1},
                                                {"backward-euler", 1},
                                                {"semi-implicit-euler", 1},
                                                {"verlet", 2},
                                                {"velocity-verlet", 2},
                                                {"rk4", 4},
                                                {"midpoint", 2},
                                                {"heun", 2},
                                                {"ralston", 2},
                                                {"dormand-prince", 5},
                                                {"implicit-midpoint", 2},
                                                {"trapezoidal", 2},
                                                {"gauss4", 4},
                                                {"radau5", 5},
                                                {"adams-bashforth2", 2},
                                                {"bdf2", 2},
                                                {"yoshida4", 4}};
        for (const Method& method : shippedMethods())
            QTest::newRow(method.id.c_str()) << orders.at(method.id);
    }

    void hasItsOrder()
    {
        QFETCH(int, order);
        const char* method = QTest::currentDataTag();
        QCOMPARE(must(shippedMethod(method)).order, order);
        const int steps = order > 2 ? 100 : 400;
        // Dormand and Prince made their leading error so small that the next one still shows.
        const double slack = order == 5 ? 0.6 : 0.15;
        VERIFY_NEAR(measuredOrder(method, forcedDuffing, cosine, steps), order, slack);
        VERIFY_NEAR(measuredOrder(method, forcedDuffing, cosine, steps, "[\"3/%1\", \"5/%1\"]"), order,
                    slack);
    }

    void dragCostsOnlyYoshidaItsOrder()
    {
        const QString damped = "equations = [\"x'' = -2x - 2v\"]\nset = { x = 1, v = -1 }";
        for (const char* method : {"verlet", "velocity-verlet", "yoshida4"})
            VERIFY_NEAR(measuredOrder(
                            method, damped, [](double t) { return std::exp(-t) * std::cos(t); }, 400),
                        2, 0.15);
        const Method yoshida = must(shippedMethod("yoshida4"));
        VERIFY_CONTAINS(caveat(yoshida, *planOf(damped).system, false).text().c_str(), "from 4 to 2");
        QVERIFY(caveat(yoshida, *planOf(oscillator("rk4")).system, false).empty());
    }

    void oscillatorEnergyFollowsTheClosedForms()
    {
        const double z = 0.35 * 0.35;
        const auto ratio = [](const char* method) {
            return finishedRun(oscillator(method)).row().energy / 0.5;
        };
        VERIFY_NEAR(ratio("forward-euler") / std::pow(1 + z, 100), 1, 1e-12);
        VERIFY_NEAR(ratio("backward-euler") * std::pow(1 + z, 100), 1, 1e-12);
        VERIFY_NEAR(ratio("rk4"), std::pow(1 - z * z * z / 72 + z * z * z * z / 576, 100), 1e-13);
        VERIFY_NEAR(ratio("verlet"), 1 - z / 4 * std::pow(std::sin(100 * std::acos(1 - z / 2)), 2), 1e-12);
        VERIFY_NEAR(ratio("gauss4"), 1, 1e-13);
        for (const Row& row : rowsOf(planOf(oscillator("semi-implicit-euler")).trials[0]))
            VERIFY_NEAR(2 * row.energy - 0.35 * row.y[0] * row.y[1], 1, 1e-13);
    }

    void verletFallsExactlyUnderAnUnevenStep()
    {
        VERIFY_NEAR(
            finishedRun(
                "equations = \"x'' = -9.8\"\nmethods = 'verlet'\ndt = ['1/120', '1/40']\nduration = 1")
                .row()
                .y[0],
            -4.9, 1e-12);
    }

    void reversibleMethodsComeBack()
    {
        const auto miss = [](const char* method) {
            const Run run = finishedRun(
                QString("system = 'pendulum'\nmethods = '%1'\ndirection = 'there-and-back'").arg(method));
            return std::abs(run.row().y[0] - 1.5) + std::abs(run.row().t);
        };
        for (const char* method :
             {"verlet", "velocity-verlet", "yoshida4", "implicit-midpoint", "trapezoidal"})
            QVERIFY2(miss(method) < 1e-10, method);
        QVERIFY(miss("semi-implicit-euler") > 1e-3);
        VERIFY_NEAR(
            finishedRun("system = 'decay'\nmethods = 'rk4'\ndt = 0.01\nduration = 1\ndirection = 'backward'")
                .row()
                .y[0],
            std::exp(1), 1e-9);
    }

    void countsEvaluations()
    {
        for (const auto& [method, count] : {std::pair("forward-euler", 100),
                                            {"semi-implicit-euler", 100},
                                            {"verlet", 101},
                                            {"velocity-verlet", 101},
                                            {"rk4", 400},
                                            {"dormand-prince", 600},
                                            {"adams-bashforth2", 101},
                                            {"yoshida4", 301}})
            QCOMPARE(finishedRun(oscillator(method)).evaluations(), count);
    }

    void reportsWhyItStopped()
    {
        // y = 1 + y^2/2 has no real root.
        const Run noRoot =
            finishedRun("equations = \"y' = y^2\"\nmethods = 'backward-euler'\ndt = 0.5\nset.y = 1");
        QCOMPARE(noRoot.ending(), Ending::NoSolution);
        QCOMPARE(noRoot.steps(), 0);
        // The energy doubles in each step from 1/2, so v^2 + x^2 passes the largest double at step 1024.
        const Run overflow = finishedRun(oscillator("forward-euler", "dt = 1\nsteps = 3000"));
        QCOMPARE(overflow.ending(), Ending::Overflowed);
        QCOMPARE(overflow.steps(), 1023);
        QCOMPARE(finishedRun("equations = \"y' = -sqrt(y)\"\nmethods = 'forward-euler'\ndt = 2\nset.y = 1")
                     .ending(),
                 Ending::Undefined);
        const Run blowUp =
            finishedRun("equations = \"y' = y^2\"\nmethods = 'rk4'\ntolerance = 1e-8\nset.y = 1");
        QCOMPARE(blowUp.ending(), Ending::StepVanished);
        VERIFY_NEAR(blowUp.row().t, 1, 1e-5);
    }

    void adaptsItsStep()
    {
        for (const Method& method : shippedMethods()) {
            const QString experiment =
                QString(
                    "equations = \"x'' = 2x^3\"\nset = { x = 1, v = -1 }\nduration = 3\ntolerance = %2\nmethods = '%1'")
                    .arg(method.id.c_str());
            if (method.isMultistep()) {
                VERIFY_CONTAINS(mistakeIn(tryPlan(experiment.arg(1e-6))), "multistep");
                continue;
            }
            // The solution is 1 / (1 + t).
            const Run loose = finishedRun(experiment.arg(1e-5));
            const Run tight = finishedRun(experiment.arg(1e-8));
            QCOMPARE(tight.row().t, 3);
            QVERIFY2(std::abs(tight.row().y[0] - 0.25) < std::abs(loose.row().y[0] - 0.25) / 10,
                     method.id.c_str());
            QVERIFY2(static_cast<double>(tight.steps()) < 4 * std::pow(1e8, 1.0 / (method.order + 1)),
                     method.id.c_str());
        }
    }

    void singlePrecisionShowsRoundOff()
    {
        // In float, dt^2 a = 1e-8 is lost beside x = 1, but dt a = 1e-4 is not lost beside v.
        const auto error = [](const char* method, const char* precision) {
            return std::abs(
                finishedRun(
                    oscillator(method, QString("dt = 1e-4\nduration = 10\nprecision = '%1'").arg(precision)))
                    .row()
                    .y[0] -
                std::cos(10));
        };
        QVERIFY(error("verlet", "single") > 0.1);
        QVERIFY(error("velocity-verlet", "single") < 1e-4);
        QVERIFY(error("verlet", "double") < 1e-7);
    }

    void readsTableauxAsBooksPrintThem()
    {
        const auto read = [](const char* text) {
            return parseToml(text, "mine.toml").and_then([](const Node& file) {
                return readMethod(file, "mine");
            });
        };
        const Method threeEighths =
            must(read("a = [['1/3'], ['-1/3', 1], [1, -1, 1]]\nb = ['1/8', '3/8', '3/8', '1/8']"));
        QCOMPARE(threeEighths.order, 4);
        QVERIFY(threeEighths.tableau.isExplicit() && !threeEighths.symplectic);
        QVERIFY(must(shippedMethod("gauss4")).symplectic);
        QCOMPARE(must(read("a = [[0]]\nb = [0.9]")).order, 0);
        VERIFY_CONTAINS(mistakeIn(read("a = [[0], [1], [2]]\nb = [0, 1]")), "mine.toml, line 1");
    }

    void rulesStepLikeTheMethodsTheySpell()
    {
        const std::map<QString, QString> spelt{
            {"semi-implicit-euler", "v += a(x) * dt; x += v * dt // the new v"},
            {"forward-euler", "x := x + v dt\nv = v + a(x_old, v_old) dt"},
            {"verlet", "const float next = 2.0f*x - x_prev + a*dt*dt;\nx_prev = x\nx = next"},
            {"midpoint", "y = y + dt f(t + dt/2, y + dt/2 * f(t, y))"}};
        for (const auto& [method, rule] : spelt) {
            const Plan plan =
                planOf(QString("system = 'kepler'\nsteps = 200\nmethods = ['%1', { rule = '''%2''' }]")
                           .arg(method, rule));
            VERIFY_NEAR(rowsOf(plan.trials[1]).back().y[1], rowsOf(plan.trials[0]).back().y[1], 1e-10);
        }
        VERIFY_CONTAINS(mistakeIn(readMethodFile("v += a dt\nx = x + v; x += x_prv", "a.txt")),
                        "a.txt, line 2, column 17");
        VERIFY_CONTAINS(mistakeIn(readMethodFile("v += a dt", "a.txt")), "must give x");
    }

    void integratorsTakeAnyCallable()
    {
        // One step on y' = y is the Taylor series of e, to five terms.
        QCOMPARE(rungeKutta4([](double /*t*/, double y) { return y; }, 0, 1.0, 1),
                 1 + 1 + 1.0 / 2 + 1.0 / 6 + 1.0 / 24);
    }
};

const bool integratorsTestRegistered = registerSuite<IntegratorsTest>("integrators");

} // namespace dtlab

#include "integrators_test.moc"

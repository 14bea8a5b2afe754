#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/experiment/retype.h"
#include "tests/support/experiments.h"

#include <numbers>

namespace dtlab {
namespace {

QString printedFile(const QString& lines, const QString& keys)
{
    return "equations = \"\"\"\n" + QString(lines).replace('\\', "\\\\") + "\n\"\"\"\n" + keys;
}

EquationExperiment typedInTheLab(const QString& text)
{
    return must(withEquations(must(systemExperiment("oscillator")), text.toStdString()));
}

QString parametersOf(const Plan& plan)
{
    QStringList names;
    for (const Assignment& parameter : plan.system->parameters)
        names.append(parameter.name.c_str());
    names.sort();
    return names.join(' ');
}

} // namespace

class PrintedTest : public QObject {
    Q_OBJECT

private slots:
    /// Each value is the closed-form solution, 2 after the start.
    void solvesWhatIsPrinted_data()
    {
        QTest::addColumn<QString>("values");
        QTest::addColumn<double>("expected");
        using std::cos, std::exp, std::sin, std::numbers::pi;
        const auto row = [](const char* lines, double expected, const char* values = "") {
            QTest::newRow(lines) << QString(values) << expected;
        };
        row("m x'' + c x' + k x = 0, x(0) = 1, x'(0) = -1", exp(-2) * cos(2), "m = 2, c = 4, k = 4");
        row("mx'' + kx = F_0cos(2t)", (cos(2) - cos(4)) / 3, "m = 1, k = 1, F_0 = 1");
        row("dy/dx = x - y, y(0) = 1", 1 + 2 * exp(-2));
        row("y' = x + 2y\ny(0) = 1", 1.25 * exp(4) - 1.25);
        row("xy' + 2y = 4x^2, y(1) = 2", 9 + 1.0 / 9);
        row("x'' = -4 x(t)", cos(4), "x = 1");
        row("y' = -3ty, y(0) = 1", exp(-6));
        row("y' = -3ty", -12, "ty = 2");
        row("y' = k(t)", 6, "k = 3");
        row("y' = 3sin2t + sin t", 1.5 * (1 - cos(4)) + 1 - cos(2));
        row("y' = cos^2 t - te^{-t}", 1 + sin(4) / 4 - (1 - 3 * exp(-2)));
        row("y'' + 4y = u(t - 1)", (1 - cos(2)) / 4);
        row("y' = u(t - 1)", 0, "u = 5");
        row("y' = u_1(t) + heaviside(t - 1.5) + (0.5 < t < 0.75)", 1.75);
        row("y' = if(t < 1, 2, sqrt(t - 1)^2)", 2.5);
        row("y' = f(t)\nf(t) = \\begin{cases} t & t < 1 \\\\\n 3 & \\text{otherwise} \\end{cases}", 3.5);
        row("y' = -|y| y, y(0) = -1", -1.0 / 3);
        row("y''' + y' = 0, y(0) = y'(0) = 0, y''(0) = 1", 1 - cos(2));
        row("y^{(4)} - y = 0, y(0) = 1", (std::cosh(2) + cos(2)) / 2);
        row("g(u) = u - u^3\nx' = g(x); x(0) = 0.5", 1 / std::sqrt(1 + 3 * exp(-4)));
        row(R"(\ddot{x} = -\frac{x}{4}, \quad x(0) = 1)", cos(1));
        row(R"($L\frac{di}{dt} + Ri = E$)", 3 * (1 - exp(-1)), "L = 4, R = 2, E = 6");
        row("ẍ + ω²x = 0, ẋ(0) = 3", sin(6), "omega = 3");
        row("x'' = -g/L x, x(0) = 1", cos(4), "g = 8, L = 2");
        row("par a=2, b=1\ninit x=1\ndx/dt=-a*x+b\ndone", 0.5 + 0.5 * exp(-4));
        // The sum a + b swings at 1/sqrt(3), and the difference at 1.
        row("2a'' + b'' = -a, a(0) = 1\na'' + 2b'' = -b", (cos(2 / std::numbers::sqrt3) + cos(2)) / 2);
        const double mode = sin(pi / 6) * cos(4 * sin(pi / 12));
        row("x[i]'' = x[i+1] - 2 x[i] + x[i-1], i = 1..5\nx[0] = 0\nx[6] = 0\nx[i](0) = sin(pi i/6), i = 1..5",
            mode);
        row("\\ddot x_i = x_{i+1} - 2x_i + x_{i-1}, i = 1, \\dots, N\nx_0 = 0, x_{N+1} = 0\nx_i(0) = \\sin(\\pi i/6), i = 1..N",
            mode, "N = 5");
        row("x[i]' = sum(x[j], j = 1..3)/3 - x[i], i = 1..3\nx[i](0) = i, i = 1..3", 2 - exp(-2));
        row("(1 + y)dx + xdy = 0, y|x=1=2", 0);
        row("{y}^{\\prime}+{u}_{1}\\left(t\\right)y=0:\ny|_{t=0}=1", exp(-1));
        row("y' = f(t), where\nf(t) = { 4t, 0 < t < 1\n{ 4, t > 1", 6);
        row("For $i=1,...,3$:\n{\\frac {\\dd x_{i}}{\\dd t}} = w_i \\\\[2ex]", 10, "w_1 = 5, w2 = 0, w3 = 0");
        row("x' \\amp = -x,\\amp x(0) = 1", exp(-2));
        row("x'(t) = -t x^2(t), x(0) = 1", 1.0 / 3);
        row("y ′ = −y²(t), y(0) = 2", 0.4);
        row("u^('') + u = 0, u(0) = 0, u^(')(0) = 1", sin(2));
        row(R"(\boxed{y^{iv} = y}, {\frac{dy}{dt}}(0) = 1)", (std::sinh(2) + sin(2)) / 2);
        row(R"(\begin{eqnarray} p' & = & q \\ q' & = & -p \end{eqnarray} q(0) = 1)", sin(2));
        row(R"(y'' = 0, \frac{dy(0)}{dt} = 4)", 8);
        row(R"(\frac{d[A]}{dt} = k_{-1} - \hat{k}[A])", 1.5 * (1 - exp(-4)), "k_minus1 = 3, k_hat = 2");
        row(R"(y' = \begin{cases} 2, & t < 1 \\ 5, & 1 \le t < \infty \end{cases})", 7);
        row("y' = { 2, 当 t < 1 时; 5, 其他 }", 7);
        row("y' &= 3 \\\\\n &\\quad - y +\n 1", 4 * (1 - exp(-2)));
        // With the words and the numbers around them.
        for (
            const char* exercise :
            {"24. y' = -y, y(0) = 3",
             "(2) y' = -y, y(0) = 3.0 (4)",
             "b) -y' = y; y(0) = 3",
             "**(d)** $y' = -y$, $y(0) = 3$. (26), (27)",
             R"(y' = -y \quad (2) \\ y(0) = 3, \qquad (3.1a))",
             "y' = -y    (4)\ny(0) = 3 ... (5)",
             R"(\(y' = -y\) \(y(0) = 3\))",
             R"(y' = -y \text{ with } y(0) = 3, \quad (t > 0))",
             "Solve the initial-value problem y' = -y subject to the condition y(0) = 3.",
             "The cooling law: y' = -c y, where c = 1 (cooling rate) and y(0) = 3 K",
             "Let $y' = -ay$, where $a$ is a rate (it is small) and $a, b > 0$.\nWith rate a = 1, height y(0) = 3",
             "（7）求方程 y′+y=0 满足 y∣x=1=3 的解。",
             "- y' = -y\n- y(0) = 3",
             "y' = -y  (2) with y(0) = 3 (4) 的解",
             "Example 7 y' = -y, y(0) = 3",
             "例7 y' = -y，y(0) = 3 ℃",
             "Solve: (2) y' = -y y(0) = 3",
             R"(y' = -y, y(0) = 3^{\circ}\text{F})",
             "(iii) d(y)/d(t) = -y for all t, y(0) = 3 °C",
             "y' = -ky, k is a rate; so y = ___, with k = 1 and y(0) = 3V",
             "y' = -yₐ y, yₐ = 1, y(0) = 3",
             "y'' = y\n[y(0) = 3, y'(0) = -3]",
             "> % y' = -y, [y(0) = 3]",
             "dy/dx + y = 0, given that y = 3 when x = 5",
             "y'' = y. At t = 1, y = 3 and y' = -3."})
            row(exercise, 3 * exp(-2));
        row("- y' = y, y(0) = 3", 3 * exp(-2));
        row("y' = -y (2), y(0) = 3", 3 * exp(-4));
        row("y' = k, k = 2 m", 12, "m = 3");
        row(R"(y' = {u_1}\left( t \right){{\bf{e}}^{1 - t}})", 1 - exp(-1));
        row(R"(\left\{\begin{array}{l}{y' = -y, t \in [0, 2]} \\ {y(0) = 3}\end{array}\right.)", 3 * exp(-2));
        row("y'\n= cos\n2t", sin(4) / 2);
        row("y' = 3u1(t) models a switch", 3);
        row("设y=y(x)是y'=2x的解", 4);
        row("y' = 1/C, C = 0.5 C", 4);
        row("y' = (3)/(2)t", 3);
        row("y' = g/m, g = 9 m/s^2", 6, "m = 3");
        row("y' = 2 at, y(0) = 1", 13, "a = 3");
        row("y' = 2 if (t < 1, 1, 0)", 2);
        // Released readings.
        row("y' = 2 of value", 60, "of = 3, value = 5");
        row("y' = 2. k", 12, "k = 3");
        row("y' = 2 (3)", 12);
        row("vx' = -x\nx' = vx", -sin(2), "x = 1");
        row("px' = -x + da/db", -2, "x = 3, da = 4, db = 2");
        row("y' = step[t + 1]", 8, "step = 2");
    }

    void solvesWhatIsPrinted()
    {
        QFETCH(QString, values);
        QFETCH(double, expected);
        const Run run = finishedRun(
            printedFile(QTest::currentDataTag(),
                        "methods = 'rk45'\ntolerance = 1e-11\nduration = 2\nset = {" + values + "}"));
        QCOMPARE(run.ending(), Ending::Finished);
        VERIFY_NEAR(run.row().y[0], expected, 1e-8);
    }

    void higherDerivativesFollowInTheColumns()
    {
        const Plan plan = planOf(printedFile("y''' = z\nz'' = y", ""));
        QCOMPARE(joined(plan.columns, " "), "y z y' z' y''");
        // Four variables from two equations, and yet no x'' = a.
        VERIFY_CONTAINS(mistakeIn(tryPlan(printedFile("y''' = z\nz' = y", "methods = 'verlet'"))),
                        "of order 3");
    }

    void anIntervalSetsTheLengthAndAnOptionOverridesAStart()
    {
        const QString lines = "y' = y - t^2 + 1, 1 ≤ t ≤ 3, y(1) = 0.5";
        const Plan plan = planOf(printedFile(lines, "set.y = 7"));
        QCOMPARE((std::array{plan.system->startTime, plan.schedule.duration, plan.system->start[0]}),
                 (std::array{1.0, 2.0, 7.0}));
        QCOMPARE(planOf(printedFile(lines, "steps = 5")).schedule.steps, 5);
    }

    void everyChoiceIsToldAndCanBeTurnedRound_data()
    {
        QTest::addColumn<QString>("remark");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const auto row = [](const char* text, const char* remark, const char* before, const char* after) {
            QTest::newRow(text) << QString(remark) << QString(before) << QString(after);
        };
        row("x' = ax", "a·x", "a", "ax");
        row("y' = x - y", "independent", "", "x");
        row("y' = u(t - 5)", "unit step", "", "u");
        row("y' = -mgy", "one name", "mgy", "g m");
        row("y' = k(t)", "product", "k", "");
        row("x'' = -x\nenergy = x^2 + v^2\ndrift = energy - energy0", "at the start", "", "energy0");
        row("y' = 1 - y\ny0 = 2", "y(0)", "", "");
        row("y' = -y (2)", "factor", "", "");
        row("y' = -y, y(0) = 2 A", "unit", "", "A");
        row("y' = 1 - y2", "one name", "y2", "");
    }

    void everyChoiceIsToldAndCanBeTurnedRound()
    {
        QFETCH(QString, remark);
        QFETCH(QString, before);
        QFETCH(QString, after);
        const EquationExperiment typed = typedInTheLab(QTest::currentDataTag());
        const Plan plan = must(makePlan(typed));
        QCOMPARE(parametersOf(plan), before);
        const Doubt doubt = plan.doubts.at(0);
        VERIFY_CONTAINS(doubt.remark.text().c_str(), remark);
        const Plan other = must(makePlan(must(
            withEquations(typed, rewritten(equationText(typed), doubt.alternative.value_or(Rewrite{}))))));
        QCOMPARE(parametersOf(other), after);
        QCOMPARE(std::ranges::count(other.doubts, doubt.remark, &Doubt::remark), 0);
    }

    void wordsThatArePassedOverAreNamed()
    {
        const Plan plan = planOf(printedFile("3. Solve y' = -y and y(0) = 1, then halve it", ""));
        QCOMPARE(plan.doubts.size(), 1);
        VERIFY_CONTAINS(plan.doubts[0].remark.text().c_str(), "“3. Solve” “then halve it”");
    }

    void refusesWhatWouldBeMisread_data()
    {
        QTest::addColumn<QString>("words");
        const auto row = [](const char* text, const char* words) { QTest::newRow(text) << QString(words); };
        row("y' = 1 if t > 1 and 0 otherwise", "if(t < 1, 2, 0)");
        row("y' = 1 when t > 1", "if(t < 1, 2, 0)");
        row("y' = sin(30°) F", "radians");
        row("y' = a_{n+1}, a = 1, n = 2", "A range belongs");
        row("y' = -阻尼 y", "“阻”");
        row("y' = y.*y", "“.”");
        row("y' = y\n3 y", "needs an “=”");
        row("y' = 1 - y2", "write y^2");
        row("y' = y, y = 1", "y(0) = …");
    }

    void refusesWhatWouldBeMisread()
    {
        QFETCH(QString, words);
        VERIFY_CONTAINS(mistakeIn(tryPlan(printedFile(QTest::currentDataTag(), ""))), words);
    }

    void theLabReadsTheSameHoweverTheTextCameAbout()
    {
        const std::string text = "x' = ax - bxy - mass\ny' = -damping y + dxy with the start y(0) = 2";
        EquationExperiment typed = must(systemExperiment("oscillator"));
        for (std::size_t length = 1; length <= text.size(); ++length)
            typed = withEquations(typed, text.substr(0, length)).value_or(typed);
        QCOMPARE(parametersOf(must(makePlan(typed))), "a b d damping mass");
        QCOMPARE(parametersOf(planOf(must(writeExperiment(typed)).c_str())), "a b d damping mass");
    }

    void aSavedFileStillHeedsItsStartLines()
    {
        const QString saved = must(writeExperiment(typedInTheLab("xy' + y = 1, y(1) = 2"))).c_str();
        QCOMPARE(planOf(QString(saved).replace("y(1) = 2", "y(3) = 4")).system->start[0], 4);
    }

    void theEnergyChartOutlastsRetyping()
    {
        EquationExperiment experiment = must(systemExperiment("oscillator"));
        experiment.charts = {ChartKind::Energy};
        const std::string whole = equationText(experiment);
        experiment = must(withEquations(experiment, whole.substr(0, whole.find('\n'))));
        QCOMPARE(must(withEquations(experiment, whole)).charts, std::vector{ChartKind::Energy});
    }

    void shippedSystemsLeaveNoDoubt()
    {
        for (const ShippedFile& file : shippedSystems())
            QVERIFY2(must(makePlan(must(systemExperiment(file.id)))).doubts.empty(), file.id.c_str());
    }

    void aTimeChartShowsSeveralExpressionsAndStartValues()
    {
        const Chart chart =
            studyOf(
                printedFile(
                    "x'' = -x, x(0) = 3\nenergy = x^2 + v^2",
                    "methods = 'euler'\ndt = 0.5\nsteps = 1\ncharts = 'time'\nplot = ['energy/energy0', 'x - x0']"))
                .charts.at(0);
        QCOMPARE(chart.series.size(), 4);
        QCOMPARE(chart.series[1].points.back().y, 1.25); // Forward Euler multiplies the energy by 1 + dt².
        QCOMPARE(chart.series[3].points.back().y, 0);
    }

    void methodsAnswerToTheirOtherNames()
    {
        const std::map<std::string, std::string> ids{
            {"Euler", "forward-euler"},      {"Euler–Cromer", "semi-implicit-euler"},
            {"leapfrog", "velocity-verlet"}, {"Crank-Nicolson method", "trapezoidal"},
            {"改进欧拉法", "heun"},          {"半隐式欧拉", "semi-implicit-euler"}};
        for (const auto& [name, id] : ids)
            QCOMPARE(must(shippedMethod(name)).id, id);
        for (const Method& method : shippedMethods())
            QCOMPARE(must(shippedMethod(method.id)).id, method.id);
        VERIFY_CONTAINS(mistakeIn(shippedMethod("modified-euler")), "Do you mean heun");
    }
};

const bool printedTestRegistered = registerSuite<PrintedTest>("printed");

} // namespace dtlab

#include "printed_test.moc"

#include "core/base/timeline.h"
#include "core/catalogue/catalogue.h"
#include "core/charts/framing.h"
#include "core/charts/order_table.h"
#include "core/charts/study.h"
#include "core/charts/thinning.h"
#include "tests/support/experiments.h"

namespace dtlab {

namespace {

QString notesOn(const Chart& chart)
{
    QString notes;
    for (const Note& note : chart.notes)
        notes += QString::fromStdString(note.text.text()) + ';';
    return notes;
}

} // namespace

class ChartsTest : public QObject {
    Q_OBJECT

private slots:
    void theEnergyErrorIsRelative()
    {
        // Forward Euler multiplies a unit spring's energy by 1 + dt^2 at each step.
        const Chart chart =
            studyOf(
                "system = 'oscillator'\nmethods = 'forward-euler'\nset.x = 3\ndt = 0.1\nsteps = 20\ncharts = 'energy-error'")
                .charts.at(0);
        QVERIFY(chart.y.log);
        QCOMPARE(chart.series.size(), 1);
        VERIFY_NEAR(chart.series[0].points.back().y, std::pow(1.01, 20) - 1, 1e-12);
        // Here E = y^2 = exp(-2 t), so the true solution has a curve too.
        const Chart fading =
            studyOf(
                "equations = [\"y' = -y\", 'energy = y^2']\nset.y = 1\nmethods = 'rk4'\nduration = 1\ncharts = 'energy-error'")
                .charts.at(0);
        VERIFY_NEAR(fading.series.at(0).points.back().y, 1 - std::exp(-2), 1e-9);
    }

    void theReferencesNoiseSetsNoAxis()
    {
        for (const char* plotted : {"energy - energy0", "x y' - y x' - 0.8", "1e9 (energy/energy0 - 1)"}) {
            const Chart chart =
                studyOf(QString("system = 'kepler'\nmethods = 'rk4'\ncharts = 'time'\nplot = \"%1\"")
                            .arg(plotted))
                    .charts.at(0);
            const Range curve = extentOf(chart.series.at(1).points, &Point::y).value_or(Range{});
            QVERIFY2(chart.y.range.min <= curve.min && chart.y.range.max >= curve.max, plotted);
            QCOMPARE(extentOf(chart.series[0].points, &Point::y), (Range{0, 0}));
        }
        // What is merely small is no noise.
        const Chart small = studyOf("system = 'oscillator'\nset.x = 1e-14\ncharts = 'time'").charts.at(0);
        VERIFY_NEAR(extentOf(small.series.at(0).points, &Point::y).value_or(Range{}).span(), 2e-14, 1e-17);
    }

    void theTableOfOrders()
    {
        Chart chart{.series = {{.label = verbatim("50% of a_b & ω²"),
                                .points = {{0.4, 0.16}, {0.2, 0.02}, {0.1, 0}}}}};
        QVERIFY(std::isnan(observedOrder(chart.series[0], 0)) &&
                std::isnan(observedOrder(chart.series[0], 2)));
        VERIFY_NEAR(observedOrder(chart.series[0], 1), 3, 1e-12);
        const QString latex = orderTableInLatex(chart, {}).c_str();
        VERIFY_CONTAINS(latex, R"({50\% of a\_b \& $\omega$$^2$})");
        VERIFY_CONTAINS(latex, R"($2.00\times10^{-1}$ & $2.00\times10^{-2}$ & $3.00$)");
    }
    void envelopeKeepsEveryPeak()
    {
        Envelope envelope;
        for (int i = 0; i <= 1'000'000; ++i)
            envelope.add({1.0 * i, i == 654'321 ? 50 : i == 7 ? -9 : std::sin(i), 1.0 * i});
        const std::vector<Point> points = envelope.points();
        QVERIFY(points.size() < 9000 && !envelope.isComplete());
        QCOMPARE(extentOf(points, &Point::y), (Range{-9, 50}));
        QCOMPARE(extentOf(points, &Point::x), (Range{0, 1e6}));
        QVERIFY(std::ranges::is_sorted(points, {}, &Point::time));
    }

    void thinnedPathDrawsNoFalseChords()
    {
        PathThinner thinner(2000);
        for (int i = 0; i < 500'000; ++i)
            thinner.add({(1 + 1e-6 * i) * std::cos(0.1 * i), (1 + 1e-6 * i) * std::sin(0.1 * i), 1.0 * i});
        const std::vector<Point> points = thinner.points();
        QVERIFY(points.size() < 6100);
        VERIFY_NEAR(extentOf(points, &Point::x).value_or(Range{}).max, 1.5, 0.05);
        for (std::size_t i = 1; i < points.size(); ++i)
            QVERIFY(!(std::hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y) > 0.151));
    }

    void anExplosionFlattensNothing()
    {
        const std::vector<Chart> charts = studyOf("system = 'oscillator'\ndt = 1\nsteps = 3000").charts;
        QVERIFY(charts[0].y.range.max > 1 && charts[0].y.range.max < 3);
        QVERIFY(charts[1].equalAspect);
        QVERIFY(charts[2].y.log && charts[2].y.range.max <= 1e7);
    }

    void gainingEnergyGoesUpInAnOrbitToo()
    {
        const Chart chart =
            studyOf("system = 'kepler'\nmethods = 'forward-euler'\ncharts = 'energy'").charts[0];
        QCOMPARE(chart.series[1].points.front().y, -1);
        QVERIFY(chart.series[1].points.back().y > -1);
    }

    void areaChangesByTheDeterminant()
    {
        // Forward Euler multiplies area by 1 + dt^2 in each step.
        const Chart chart =
            studyOf("system = 'oscillator'\nmethods = ['forward-euler', 'verlet']\ncharts = 'area'")
                .charts[0];
        const double steps = chart.notes[0].at.time / 0.35;
        QVERIFY(steps > 5);
        QCOMPARE(notesOn(chart), QString("area × %1;area × 1.00;").arg(std::pow(1.1225, steps), 0, 'f', 2));
    }

    void stepShowsTheTextbooksNumbers()
    {
        // Burden and Faires work this step: their k, over h = 0.2, are 1.5, 1.64, 1.654 and 1.7908.
        const Chart chart =
            studyOf(
                "equations = \"y' = y - t^2 + 1\"\nmethods = 'rk4'\ndt = 0.2\ncharts = 'step'\nset.y = 0.5")
                .charts[0];
        for (const char* number : {"1.5", "1.64", "1.654", "1.791", "0.8293"})
            VERIFY_CONTAINS(chart.tex.c_str(), number);
        QCOMPARE(std::ranges::count(chart.series, Series::Role::Arrows, &Series::role), 4);
        QCOMPARE(
            notesOn(studyOf("system = 'oscillator'\nmethods = 'velocity-verlet'\ncharts = 'step'").charts[0]),
            "start;result;kick;drift;kick;");
        VERIFY_CONTAINS(
            notesOn(studyOf("system = 'pendulum'\ndt = 0.6\nmethods = 'backward-euler'\ncharts = 'step'")
                        .charts[0]),
            "guess 2");
    }

    void forwardEulersRegionIsADisc()
    {
        const Chart chart =
            studyOf("system = 'decay'\nmethods = 'forward-euler'\ncharts = 'stability'\nset.k = 3").charts[0];
        QVERIFY(chart.series[0].points.size() > 100);
        for (const Point& point : chart.series[0].points)
            QVERIFY(point.isGap() || std::abs(std::hypot(point.x + 1, point.y) - 1) < 0.005);
        QCOMPARE(chart.handle.value_or(gap).x, -1.5);
    }

    void equalCostMeansEqualEvaluations()
    {
        const Study result = studyOf(
            "system = 'oscillator'\nmethods = ['forward-euler', 'heun', 'rk4']\ndt = 0.05\nequal_cost = true");
        QCOMPARE(result.outcomes.size(), 3);
        for (const Outcome& outcome : result.outcomes)
            QCOMPARE(outcome.evaluations, 400);
    }

    void everyChartOfEverySystemHasAFrame()
    {
        for (const ShippedFile& system : shippedSystems()) {
            const Study result = studyOf(
                QString(
                    "system = '%1'\nmethods = ['forward-euler', 'bdf2']\nsteps = 24\nfigure.convergence.x = [0.01, 1]\n"
                    "charts = ['time', 'phase', 'energy', 'error', 'convergence', 'work-precision', 'stability', 'area', 'step']")
                    .arg(system.id.c_str()));
            QCOMPARE(result.charts.size(), 10);
            for (const Chart& chart : result.charts) {
                const bool framed =
                    std::isnormal(chart.x.range.span()) && std::isnormal(chart.y.range.span());
                QVERIFY2(chart.series.empty() ? !chart.caption.empty() : framed,
                         (system.id + ' ' + infoOn(chart.kind).id).c_str());
            }
        }
    }

    void aStudyCanBeCancelled()
    {
        QVERIFY(!study(planOf("system = 'oscillator'\nsteps = 1000000000"), {},
                       [](double /*share*/) { return false; }));
    }

    void rewindingGivesTheSameRun()
    {
        const Trial trial = planOf("system = 'pendulum'\nmethods = 'verlet'\nsteps = 5000").trials[0];
        const std::vector<Row> rows = rowsOf(trial);
        Timeline timeline(Run(trial), 6);
        for (const int step : {5000, 17, 3333, 0, 4999}) {
            timeline.approach(rows[step].elapsed);
            while (timeline.now().steps() < step)
                timeline.advance();
            QCOMPARE(timeline.now().row().y, rows[step].y);
        }
    }
};

const bool chartsTestRegistered = registerSuite<ChartsTest>("charts");

} // namespace dtlab

#include "charts_test.moc"

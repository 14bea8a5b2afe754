#include "tests/ui/driver.h"
#include "ui/lesson/option_row.h"
#include "ui/present/room_view.h"
#include "ui/text/prose_view.h"

#include <QPushButton>
#include <QRegularExpression>

#include <set>

// The sample's experiment is forward Euler on x'' = -x from rest. One step of h from x ends at (x, -h x).

namespace dtlab {

namespace {

constexpr const char* waysToAsk = DTLAB_SOURCE "/tests/samples/lesson-1-questions";

StepRecord storedFor(const Driver& app, const std::string& step)
{
    for (const auto& [key, lesson] : must(readRecord(app.folder.filePath("progress.toml"))).lessons)
        if (key.ends_with("ways") && lesson.steps.contains(step))
            return lesson.steps.at(step);
    return {};
}

/// Through points of the first chart, in its own units.
void stroke(const Driver& app, const std::vector<Point>& points)
{
    QTest::qWait(100); // For the layout.
    auto& chart = app.find<ChartView>();
    QTest::mousePress(&chart, Qt::LeftButton, {}, chart.pixelOf(points.front()).toPoint());
    for (const Point& point : points)
        QTest::mouseMove(&chart, chart.pixelOf(point).toPoint());
    QTest::mouseRelease(&chart, Qt::LeftButton, {}, chart.pixelOf(points.back()).toPoint());
}

/// The start times the step, as the text gives them to this learner. Empty until it does.
QString givenProduct(const Driver& app)
{
    const QRegularExpressionMatch given = QRegularExpression(R"(([\d.]+)\D+step of ([\d.]+))")
                                              .match(app.find<ProseView>("Start at rest").accessibleName());
    return given.hasMatch() ? given.captured(1) + " * " + given.captured(2) : QString();
}

QString orderOfChoices(const QWidget& window)
{
    QStringList ids;
    for (const OptionRow* row : window.findChildren<OptionRow*>())
        if (QStringList{"fades", "stays", "grows"}.contains(row->objectName()))
            ids.append(row->objectName());
    return ids.join(' ');
}

} // namespace

class AskingTest : public QObject {
    Q_OBJECT

private slots:
    void aDerivationUnfoldsAndStaysUnfolded()
    {
        Driver app;
        QVERIFY(app.window->openLesson(waysToAsk));
        QTRY_VERIFY(app.shows("lies at the radius"));
        QTRY_COMPARE(app.curves(), 3); // The truth, the method and the radius.
        QVERIFY(!app.shows("at right angles") && !app.shows("grows by the factor"));
        app.click("Next line");
        QTRY_VERIFY(app.shows("at right angles") && !app.shows("By Pythagoras"));
        QTRY_COMPARE(app.curves(), 4);
        app.click("Next line");
        QTRY_VERIFY(app.shows("grows by the factor 1.25"));
        app.restart();
        QTRY_VERIFY(app.shows("By Pythagoras"));
    }

    void aPointOnAChartMovesItsSlider()
    {
        const Driver app;
        QVERIFY(app.window->openLesson(waysToAsk));
        QTRY_VERIFY(app.curves() > 0);
        stroke(app, {{1, 0}, {0.8, 0.1}, {0.6, 0.1}});
        QTRY_VERIFY(std::abs(must(app.figure().experiment.plan()).system->start.at(0) - 0.6) < 0.02);
    }

    void aCalculationIsJudgedBeforeAnythingRuns()
    {
        Driver app;
        app.openLesson(waysToAsk, "A calculation");
        app.find<QLineEdit>("Your answer");
        QVERIFY(!app.find<QPushButton>("Open in the Lab").isEnabled() && !app.shows("It is"));
        QTRY_VERIFY(!givenProduct(app).isEmpty());
        const QString slip = givenProduct(app);

        app.restart(); // The values are this learner's for good.
        app.enter("Your answer", slip);
        QTRY_VERIFY(app.shows("The spring pulls back"));
        QCOMPARE(app.find<OptionRow>("outcome").mark(), OptionRow::Mark::Wrong);
        QVERIFY(app.find<QPushButton>("Open in the Lab").isEnabled());
        const StepRecord first = storedFor(app, "calculate");
        QCOMPARE(first.given.size(), 2);

        app.click("Practise with other numbers");
        app.find<QLineEdit>("Your answer");
        QTRY_VERIFY(!givenProduct(app).isEmpty());
        app.enter("Your answer", '-' + givenProduct(app));
        QTRY_COMPARE(app.find<OptionRow>("outcome").mark(), OptionRow::Mark::Right);
        QCOMPARE(storedFor(app, "calculate").answer, first.answer);
    }

    void aPointIsPlaced()
    {
        const Driver app;
        app.openLesson(waysToAsk, "A point");
        QTRY_VERIFY(app.curves() > 0);
        QVERIFY(!app.find<QPushButton>("That is my answer").isEnabled());
        stroke(app, {{0, 1}, {1, -0.5}});
        app.click("That is my answer");
        QTRY_VERIFY(app.shows("close to the truth"));
    }

    void aCurveIsSketched()
    {
        const Driver app;
        app.openLesson(waysToAsk, "A curve");
        QTRY_VERIFY(app.curves() > 0);
        QCOMPARE(app.figure().charts.size(), 1); // The motion would give it away.
        stroke(app, {{0.1, 1}, {1, 1.1}});
        QVERIFY(!app.find<QPushButton>("That is my answer").isEnabled());
        stroke(app, {{2, 0.8}, {9.9, 0.3}});
        app.click("That is my answer");
        QTRY_VERIFY(app.shows("Not quite"));
        QTRY_COMPARE(app.figure().charts.size(), 2);
    }

    void drawingOverAPartReplacesIt()
    {
        const Driver app;
        app.openLesson(waysToAsk, "A curve");
        QTRY_VERIFY(app.curves() > 0);
        stroke(app, {{0.1, 1}, {5, 1.65}, {9.9, 0.2}});
        stroke(app, {{5, 1.65}, {9.9, 2.7}});
        app.click("That is my answer");
        QTRY_VERIFY(app.shows("close to the truth"));
    }

    void choicesAreShuffledForALearnerAndFixedForARoom()
    {
        std::set<QString> orders;
        for (int learner = 0; learner < 12; ++learner) { // They are all alike once in 6^11 times.
            Driver app;
            app.openLesson(waysToAsk, "A choice");
            app.find<OptionRow>("fades");
            const QString order = orderOfChoices(*app.window);
            orders.insert(order);
            if (learner > 1)
                continue;
            app.restart();
            QCOMPARE(orderOfChoices(*app.window), order);
            QVERIFY(app.window->lectern().presentShown());
            QStringList inRoom;
            for (const SlidePart& part : app.window->lectern().projection()->presentation().parts())
                inRoom.append(part.id.c_str());
            QCOMPARE(inRoom.join(' ').simplified(), "fades stays grows");
        }
        QVERIFY(orders.size() > 1);
    }

    void aClickerUnfoldsADerivation()
    {
        const Driver app;
        QVERIFY(app.window->openLesson(waysToAsk) && app.window->lectern().presentShown());
        Presentation& talk = app.window->lectern().projection()->presentation();
        for (int presses = 0; presses < 5 && talk.session().linesShown() < 3; ++presses)
            talk.forward();
        QCOMPARE(talk.session().step().id, "derive");
        QCOMPARE(talk.session().linesShown(), 3);
        talk.back();
        QCOMPARE(talk.session().linesShown(), 2);
    }

    void whatFollowsATaskWaitsForIt()
    {
        const Driver app;
        app.openLesson(waysToAsk, "Two shapes");
        QTRY_VERIFY(app.shows("now −0.2"));
        QVERIFY(!app.shows("many ways to ask") && !app.shows("The manual"));
        app.enter("up", "1.01");
        QTRY_VERIFY(app.shows("many ways to ask") && app.shows("The manual"));
    }
};

const bool askingTestRegistered = registerSuite<AskingTest>("asking");

} // namespace dtlab

#include "asking_test.moc"

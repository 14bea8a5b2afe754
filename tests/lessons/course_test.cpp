#include "core/catalogue/catalogue.h"
#include "lessons/model/course.h"
#include "lessons/model/sources.h"
#include "lessons/model/verify.h"
#include "tests/support/experiments.h"
#include "tests/support/lessons.h"

#include <QRegularExpression>

#include <array>
#include <numbers>

namespace dtlab {

namespace {

/// What must be the same in every language: the blocks, and the measurements that they quote.
QStringList skeletonOf(const Page& page)
{
    QStringList parts;
    for (const Block& block : page.blocks) {
        QStringList names;
        for (const Blank& blank : blanksIn(block.text))
            names.append(blank.name.c_str());
        names.sort();
        names.removeDuplicates();
        parts.append(QString("%1 %2: %3")
                         .arg(static_cast<int>(block.kind))
                         .arg(block.argument.c_str(), names.join(' ')));
    }
    return parts;
}

/// Hunting with a slider cannot answer these.
bool asksForWork(const LessonStep& step)
{
    return step.question &&
           (step.question->onChart() || std::holds_alternative<Calculation>(step.question->kind));
}

} // namespace

class CourseTest : public QObject {
    Q_OBJECT

private slots:
    void everyLessonIsTrueAndWhole_data()
    {
        QTest::addColumn<QString>("folder");
        for (const CourseEntry& entry : course())
            QTest::newRow(entry.id.c_str()) << entry.folder;
    }

    void everyLessonIsTrueAndWhole()
    {
        QFETCH(QString, folder);
        const Lesson lesson = must(loadLesson(folder));
        QCOMPARE(lesson.id, QTest::currentDataTag());
        const Verification result = must(verify(lesson));
        QVERIFY2(result.failures.empty(), result.failures.empty() ? "" : result.failures[0].report().c_str());
        QVERIFY(result.claims > 0 && result.predictions > 0 && result.tasks > 0);
        QVERIFY(lesson.steps.size() >= 4 && lesson.steps.size() <= 12);
        QVERIFY(std::ranges::any_of(lesson.steps, asksForWork));

        for (const LessonStep& step : lesson.steps) {
            for (const Language& language : languages())
                QCOMPARE(skeletonOf(lesson.prose.at(language).pages.at(step.id)),
                         skeletonOf(lesson.prose.at(sourceLanguage).pages.at(step.id)));
            VERIFY_CONTAINS(lesson.prose.at({.code = "zh"}).pages.at(step.id).blocks[0].text.c_str(),
                            QRegularExpression("\\p{Han}"));
        }
        const std::vector<Block>& ending = lesson.in(sourceLanguage).pages.at(lesson.steps.back().id).blocks;
        QCOMPARE(ending.at(ending.size() - 2).kind, Block::Kind::Remember);
        QCOMPARE(ending.back().kind, Block::Kind::Reading);
    }

    /// A room gets the choices in the order of the text.
    void thePlaceOfAChoiceGivesNothingAway()
    {
        std::array<int, 3> rightAt{};
        int questions = 0;
        for (const CourseEntry& entry : course()) {
            const Lesson lesson = must(loadLesson(entry.folder));
            for (const LessonStep& step : lesson.steps) {
                if (!step.question || !std::holds_alternative<MultipleChoice>(step.question->kind) ||
                    step.question->choices().size() != rightAt.size())
                    continue;
                std::vector<Block> choices = lesson.in(sourceLanguage).pages.at(step.id).blocks;
                std::erase_if(choices, [](const Block& block) { return block.kind != Block::Kind::Choice; });
                const std::string right = step.question->rightChoice(must(measureStep(step)));
                ++rightAt.at(std::ranges::find(choices, right, &Block::argument) - choices.begin());
                ++questions;
            }
        }
        for (const int count : rightAt)
            QVERIFY2(count > questions / 4, qPrintable(QString("%1 of %2").arg(count).arg(questions)));
    }

    /// Each figure was worked out apart from this program.
    void quotesTheKnownFigures_data()
    {
        QTest::addColumn<double>("expected");
        QTest::addColumn<double>("tolerance");
        const auto row = [](const char* path, double expected, double tolerance) {
            QTest::newRow(path) << expected << tolerance;
        };
        row("four-personalities forward ratio", 104384, 0.5);
        row("four-personalities backward ratio", 9.58e-6, 5e-9);
        row("four-personalities rk4 ratio", 0.997489, 5e-7);
        row("four-personalities verlet lead", 58 * (2 * std::asin(0.175) - 0.35), 1e-9);
        row("four-personalities later turns", 0.25, 0.005);
        row("forward-euler local long", std::exp(-0.4) - 0.6, 1e-12);
        row("forward-euler global order", 1, 0.02);
        row("forward-euler growth factor", 1 + 0.5 * 0.5, 1e-12);
        row("forward-euler damping limit", 0.4 / (2 * 2), 1e-9);
        row("backward-euler spring x_end", 1 / (1 + 0.7 * 0.7), 1e-12);
        row("backward-euler spring v_end", -0.7 / (1 + 0.7 * 0.7), 1e-12);
        row("backward-euler damping kept", 100 * std::pow(1.01, -180), 1e-9);
        row("backward-euler orbit failed", 51, 0);
        row("semi-implicit-euler wobble lowest", 0.8511, 5e-5);
        row("semi-implicit-euler wobble highest", 1.2121, 5e-5);
        row("semi-implicit-euler ellipse least", 1, 1e-12);
        row("semi-implicit-euler ellipse most", 1, 1e-12);
        row("semi-implicit-euler area semi", 1, 1e-14);
        row("semi-implicit-euler fall fallen", 4.9817, 5e-5);
        row("rk4 order order", 4, 0.05);
        row("rk4 leak loss", 2.5e-5, 5e-7);
        row("rk4 limit limit", 2.8284, 5e-5);
        row("rk4 decay reach", 2.7853, 5e-5);
        row("verlet squared strength", 60, 1e-6);
        row("verlet start careful", 4.9, 1e-9);
        row("verlet start lazy", 4.9817, 5e-5);
        row("verlet velocity central_lowest", 0.969, 5e-4);
        row("verlet velocity central_highest", 1, 1e-9);
        row("verlet velocity backward_lowest", 0.825, 5e-4);
        row("verlet velocity backward_highest", 1.175, 5e-4);
        row("velocity-verlet reuse cost", 101, 0);
        row("velocity-verlet drag order", 1, 0.02);
        row("velocity-verlet guess order", 2, 0.02);
        row("order-and-cost halve ratio", 16, 0.3);
        row("order-and-cost slopes forward", 1, 0.02);
        row("order-and-cost slopes backward", 1, 0.02);
        row("order-and-cost slopes semi", 1, 0.02);
        row("order-and-cost slopes position", 2, 0.02);
        row("order-and-cost slopes velocity", 2, 0.02);
        row("order-and-cost slopes rk4", 4, 0.05);
        row("order-and-cost grouping position", 1 - std::cos(10.0), 1e-4);
        row("order-and-cost grouping sum", 2e-4, 3e-5);
        row("order-and-cost grouping kicks", 3e-7, 1e-7);
        row("stability edge limit", 2 / 10.0, 1e-9);
        row("stability same-limit euler", 2, 1e-5);
        row("stability same-limit verlet", 2, 1e-5);
        row("stability same-limit euler_swing", 1 / std::sqrt(1 - 0.95 * 0.95), 1e-3);
        row("stability stiff many", 1.3e-4, 5e-6);
        row("stability stiff few", 47, 0.5);
        row("stability implicit miss", 7.5e-4, 5e-6);
        row("long-runs one-turn verlet", 0.18, 0.005);
        row("long-runs one-turn rk4", 0.02, 0.002);
        row("long-runs thousand verlet", 0.18, 0.005);
        row("long-runs thousand rk4", 23, 0.5);
        row("long-runs midpoint kept", 1, 1e-12);
        row("changing-the-step rescale unscaled", 6.125, 1e-9);
        row("changing-the-step rescale ratio_alone", 4.961, 5e-4);
        row("changing-the-step rescale both", 4.9, 1e-9);
        row("write-your-own checks fall", 4.9 * 59 / 60, 1e-9);
        row("write-your-own checks semi_fall", 4.9 * 61 / 60, 1e-9);
        row("write-your-own two-bugs strength", 60, 1e-6);
        row("rigid-bodies torque share", 5 / 7.0, 1e-4);
        row("rigid-bodies quaternion length", 1.231, 5e-4);
        row("rigid-bodies order each", 9800 / 3600.0, 1e-3);
        row("stacks resting impulse", 9.8 / 60, 1e-6);
        row("stacks passes one", 100 / 5.0, 0.1);
        row("friction-and-sleep angle limit", 26.57, 0.01);
        row("friction-and-sleep sliding light", 0.6565, 1e-4);
        row("friction-and-sleep sliding heavy", 0.6565, 1e-4);
        row("cloth compliance xpbd", 9.8, 0.001);
        // The spring of 6000/s^2 and 250/s, by backward Euler, on a box 1 mm deep that has just gained g h.
        row("soft-bodies two-models share", 100 * (1 - 6 / 9.8) / (1 + 250.0 / 240 + 6000.0 / 240 / 240),
            0.1);
        row("coupling two-way shared", 0.5, 0.02);
        row("coupling two-way kept", 1, 1e-9);
        row("rk4-in-games camera euler_reach", 2 * std::numbers::sqrt2 - 2, 1e-4);
        row("rk4-in-games camera rk4_reach", 2.7853, 1e-3);
        row("rk4-in-games bounce order", 1, 0.2);
        row("checklist fall good_box", 4.9 * 241 / 240, 1e-9);
        row("checklist swap blue", 2, 1e-9);
        row("jitter restitution kick", 9.8 / 60, 1e-6);
    }

    void quotesTheKnownFigures()
    {
        QFETCH(double, expected);
        QFETCH(double, tolerance);
        const QStringList path = QString(QTest::currentDataTag()).split(' ');
        const Lesson lesson = courseLesson(path[0].toStdString());
        const auto step = std::ranges::find(lesson.steps, path[1].toStdString(), &LessonStep::id);
        QVERIFY(step != lesson.steps.end());
        VERIFY_NEAR(must(measureStep(*step)).at(path[2].toStdString()), expected, tolerance);
    }

    void everyMethodShowsItsRealSource()
    {
        for (const Method& method : shippedMethods()) {
            const SourceExcerpt source = sourceOf(method);
            QFile file(DTLAB_SOURCE "/" + source.path);
            QVERIFY(file.open(QIODevice::ReadOnly) && !source.shown.isEmpty());
            const QString real = QString::fromUtf8(file.readAll());
            for (const QString& line : source.shown.split('\n')) {
                VERIFY_CONTAINS(real, line);
                QVERIFY2(line.size() <= 58, qPrintable("too wide for the lesson's column: " + line));
            }
        }
    }
};

const bool courseTestRegistered = registerSuite<CourseTest>("course");

} // namespace dtlab

#include "course_test.moc"

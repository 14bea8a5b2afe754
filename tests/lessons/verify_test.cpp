#include "core/catalogue/catalogue.h"
#include "core/experiment/experiment_file.h"
#include "lessons/files/user_files.h"
#include "lessons/model/new_lesson.h"
#include "lessons/model/verify.h"
#include "tests/lessons/first_finding.h"
#include "tests/support/experiments.h"
#include "tests/support/lessons.h"

#include <QTemporaryDir>

namespace dtlab {

namespace {

// Forward Euler on y' = -y multiplies y by 1 - dt in each step.
constexpr const char* soundPlan =
    "id = 'mine'\n[[step]]\nid = 'one'\n"
    "experiment = { system = 'decay', methods = 'forward-euler', dt = 0.5, steps = 2 }\n"
    "controls.dt = [0.1, 0.9]\n"
    "measure.left = { last = 'y' }\n"
    "claims.shrinks = '0 < left < 1'\n"
    "predict = { small = 'left < 0.5', large = 'left >= 0.5' }\n"
    "task = { goals.tiny = 'left < 0.05', solution.dt = 0.8 }\n";
constexpr const char* soundText =
    "# Mine\n## One {#one}\n{{left}} is left.\n::: question\nHow much?\n::: choice small\nLittle\n"
    "::: choice large\nMuch\n::: task\nShrink it.\n::: goal tiny\nTiny\n";

} // namespace

class VerifyTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatIsWrongWithALesson_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("report");
        const auto row = [](const char* name, const char* from, const char* to, const char* report) {
            QTest::newRow(name) << QString(from) << QString(to) << QString(report);
        };
        row("nothing", "Mine", "Mine", "all holds");
        row("Chinese signs", "::: task", "：：：\u3000task", "all holds");
        row("a pasted space", "# ", "#\u00A0", "all holds");
        row("a false claim", "0 < left < 1", "left > 1",
            "line 7: The claim “shrinks” is false at the start: left > 1 gives 0.25 > 1");
        row("a claim that the slider breaks", "[0.1, 0.9]", "[0.1, 3]", "is false at dt = 3");
        row("two right answers", "left >= 0.5", "left > 0", "has 2");
        row("a task solved at the start", "left < 0.05", "left < 0.3", "before the learner");
        row("a wrong solution", "solution.dt = 0.8", "solution.dt = 0.6", "does not solve");
        row("a solution out of reach", "solution.dt = 0.8", "solution.dt = 1", "No slider");
        row("a misspelt measurement", "{{left}}", "{{lfet}}",
            "en.md, line 3: This step measures no “lfet”. Did you mean “left”?");
        row("a misspelt claim", "0 < left < 1", "0 < lefts", "Did you mean “left”?");
        row("a choice without text", "::: choice large", "", "no text for “large”");
        row("an unknown block", "::: task", "::: tsak", "en.md, line 10");
        row("a step without text", "{#one}", "{#two}", "no step “two”");
        row("a task without its block", "::: task", "::: text", "needs both");
        row("a slider for nothing", "controls.dt", "controls.dd", "line 5: The experiment has no “dd”");
        row("a blank without a start", "dt = 0.5", "dt = '{{dt}}'", "“start” is missing");
        row("two quantities", "last = 'y'", "last = 'y', max = 'y'", "one thing only");
        row("a check on equations", "last = 'y'", "check = 'free-fall'", "only be measured in a scene");
        row("an unknown source", "::: question", "::: source nothing\n::: question",
            "en.md, line 4: No method");
        row("a file named through a choice", "controls.dt = [0.1, 0.9]",
            "controls.method = ['rk4', '../secret.toml']", "no method");
        row("a file named by a stranger", "'forward-euler'", "'../secret.toml'", "no method");
    }

    void findsWhatIsWrongWithALesson()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, report);
        writeLesson(folder_.path(), QString(soundPlan).replace(from, to),
                    QString(soundText).replace(from, to));
        VERIFY_CONTAINS(firstFindingIn(folder_.path()), report);
    }

    void theManualsExampleHolds()
    {
        const QString manual = QString::fromStdString(must(readTextFile(DTLAB_SOURCE "/docs/lessons.md")));
        const auto fenced = [&](const QString& kind) {
            return manual.section("```" + kind + '\n', 1, 1).section("```", 0, 0);
        };
        writeLesson(folder_.path(), fenced("toml"), fenced("markdown"));
        const Verification result =
            must(loadLesson(folder_.path()).and_then([](const Lesson& lesson) { return verify(lesson); }));
        QVERIFY(result.failures.empty() && result.claims == 1 && result.predictions == 1 &&
                result.tasks == 1);
    }

    void aNewLessonHoldsForEverySystemAndAScene()
    {
        std::vector<Experiment> experiments{must(sceneExperiment("stack"))};
        for (const ShippedFile& system : shippedSystems())
            experiments.emplace_back(must(systemExperiment(system.id)));
        for (int i = 0; Experiment & experiment : experiments) {
            const QString folder = folder_.filePath(QString("课 @%1@").arg(++i));
            const Language language = languages()[(i + 1) % languages().size()];
            QVERIFY(createLesson(folder, experiment, {language}));
            const Lesson lesson = must(loadLesson(folder));
            QCOMPARE(lesson.prose.size(), 1);
            QCOMPARE(lesson.in(sourceLanguage).title, experiment.title.text({language}));
            QCOMPARE(must(writeExperiment(lesson.steps[0].experiment)), must(writeExperiment(experiment)));
            QVERIFY(must(verify(lesson)).failures.empty());
            VERIFY_CONTAINS(mistakeIn(createLesson(folder, experiment, {})), "not empty");
        }
    }

private:
    QTemporaryDir folder_;
};

const bool verifyTestRegistered = registerSuite<VerifyTest>("verify");

} // namespace dtlab

#include "verify_test.moc"

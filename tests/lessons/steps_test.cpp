#include "lessons/model/read_lesson.h"
#include "lessons/model/transcript.h"
#include "lessons/model/verify.h"
#include "tests/support/experiments.h"

namespace dtlab {

namespace {

LessonStep stepFrom(const std::string& keys)
{
    return must(parseToml("id = 'a'\n[[step]]\nid = 'b'\n" + keys, "test").and_then(readLesson)).steps[0];
}

std::string firstFailureOf(const std::string& keys)
{
    const Verification result = must(verify({"a", {stepFrom(keys)}}));
    return result.failures.empty() ? "all holds" : result.failures[0].text();
}

} // namespace

class StepsTest : public QObject {
    Q_OBJECT

private slots:
    void measuresASceneByItsObjects()
    {
        // Semi-implicit Euler falls g h^2 n (n + 1) / 2 in n steps.
        const LessonStep step = stepFrom(R"(
            experiment = { dt = 0.1, steps = 10, set = { substeps = 1, ground = false }, box = [{ name = 'a', mass = '{{load}}' }, { name = 'b', position = [5, 0, 0], velocity = [2, 0, 0] }] }
            controls.load = { range = [1, 9], start = 3 }
            controls.gravity = [0, 20]
            [step.measure]
            fallen = { last = 'y0 - y' }
            across = { last = 'x', object = 'b' }
            momentum = { min = 'py' }
            late = { mean = 'vy', from = 0.85 }
            passes = { when = 'y0 - y >= 1' }
            never = { when = 'y > 9' }
            slow = { until = 'speed < 3' }
            moon = { last = 'y0 - y', at = { gravity = 2 } }
            heavy = { last = 'py', with.steps = 1, follow = true })");
        const Values start = must(measureStep(step));
        VERIFY_NEAR(start.at("fallen"), 0.098 * 55, 1e-12);
        VERIFY_NEAR(start.at("across"), 7, 1e-12);
        VERIFY_NEAR(start.at("momentum"), -4 * 9.8, 1e-12);
        VERIFY_NEAR(start.at("late"), -0.98 * 9.5, 1e-12);
        VERIFY_NEAR(start.at("passes"), 0.5, 1e-12);
        VERIFY_NEAR(start.at("slow"), 0.3, 1e-12);
        QVERIFY(std::isinf(start.at("never")));

        const Values moved = must(measureStep(step, {{"load", "9"}, {"gravity", "10"}}));
        VERIFY_NEAR(moved.at("fallen"), 5.5, 1e-12);
        VERIFY_NEAR(moved.at("moon"), 1.1, 1e-12);
        VERIFY_NEAR(moved.at("heavy"), -10, 1e-12);
    }

    void measuresEachRunOfAScene()
    {
        const std::string scene = R"(
            experiment = { dt = 0.1, steps = 10, set = { substeps = 1, ground = false }, box = [{}], run = [{}, { set.gravity = 2 }] }
            )";
        const Values fallen = must(measureStep(stepFrom(
            scene + "measure = { earth = { last = 'y0 - y' }, moon = { last = 'y0 - y', run = 2 } }")));
        VERIFY_NEAR(fallen.at("earth"), 0.098 * 55, 1e-12);
        VERIFY_NEAR(fallen.at("moon"), 0.02 * 55, 1e-12);

        const Result<Values> third = measureStep(stepFrom(scene + "measure.mars = { last = 'y', run = 3 }"));
        QVERIFY(!third && third.error().text().ends_with("The scene has no run 3."));
    }

    void aChoiceSetsItsKeyOrFillsABlank()
    {
        const LessonStep step = stepFrom(R"(
            experiment = { scene = 'stack', faults = ['{{cause}}'] }
            controls = { cause = ['gravity-times-dt', 'none'], sleep = ['off', 'on'] }
            measure.failing = { failing = 'free-fall' })");
        QVERIFY(!sceneIn(step.experiment).scene.settings.sleep);
        QCOMPARE(must(measureStep(step)).at("failing"), 1);
        const Values cured = must(measureStep(step, {{"cause", "none"}}));
        QVERIFY(cured.at("failing") == 0 && cured.at("cause_none") == 1 &&
                cured.at("cause_gravity_times_dt") == 0);
    }

    void aTypedRuleIsGraded()
    {
        const LessonStep step = stepFrom(R"(
            experiment = { system = 'oscillator', methods = [{ rule = '{{mine}}' }] }
            controls.mine.rule = 'x += v*dt; v += a(x_old)*dt'
            measure = { same = { matches = 'semi-implicit-euler' }, fall.grade = 'free_fall' })");
        QCOMPARE(must(measureStep(step)).at("same"), 0);
        const Values mended = must(measureStep(step, {{"mine", "v += a*dt; x += v*dt"}}));
        QCOMPARE(mended.at("same"), 1);
        VERIFY_NEAR(mended.at("fall"), 4.9 * 61 / 60, 1e-9);
    }

    void aMysteryHidesOnlyItsSuspects()
    {
        const LessonStep step =
            stepFrom("experiment.scene = 'stack'\nmystery = ['large-bias', 'normal-jumps']");
        std::set<std::string> hidden;
        for (int number = 0; number < 60; ++number)
            hidden.insert(
                sceneIn(must(step.setup.at({{mysteryInput, std::to_string(number)}}))).faults.at(0));
        QCOMPARE(hidden, (std::set<std::string>{"large-bias", "normal-jumps"}));
        const Values both = must(measureStep(
            step, {{guessesInput, "large-bias normal-jumps"}, {checksInput, "free-fall penetration"}}));
        QVERIFY(both.at("named") == 1 && both.at("wrong_guesses") == 1 && both.at("checks_run") == 2);
    }

    void claimsAreTriedWithEveryOption()
    {
        VERIFY_CONTAINS(
            firstFailureOf(
                "experiment = { system = 'oscillator', dt = 0.1 }\ncontrols.method = ['rk4', 'verlet', 'forward-euler']\nmeasure.kept = { max = 'energy / energy0' }\nclaims.bounded = 'kept < 1.01'")
                .c_str(),
            "false at method = forward-euler");
    }

    void everyGuessNeedsOneVerdict()
    {
        const std::string keys =
            "experiment = { system = 'decay', duration = 2, dt = 1 }\nestimate = { of = 'duration', range = [0, 10] }\n";
        QCOMPARE(firstFailureOf(keys + "predict = { low = 'guess < 2', high = 'guess >= 2' }"), "all holds");
        VERIFY_CONTAINS(firstFailureOf(keys + "predict = { low = 'guess < 1', high = 'guess >= 2' }").c_str(),
                        "1 gets 0");
    }

    void aWorksheetGivesNothingAway()
    {
        const LessonStep step = stepFrom(
            "experiment = { system = 'decay', dt = 1 }\npredict = { yes = 'dt > 0', no = 'dt < 0' }");
        const Page page =
            must(
                parseProse(
                    "# A\n## B {#b}\nBefore\n::: question\nWell?\n::: choice no\nNo\n::: choice yes\nYes\n\nBecause\n::: text\nAfter",
                    "test"))
                .pages.at("b");
        const auto textOf = [&](bool withAnswers) {
            QString text;
            for (const Passage& passage :
                 must(transcriptOf(step, page, withAnswers ? Reveal::Solutions : Reveal::Nothing, {})))
                text += passage.markdown.c_str();
            return text.simplified();
        };
        QCOMPARE(textOf(false), "Before Well? **A.** No **B.** Yes");
        VERIFY_CONTAINS(textOf(true), "**B.** Yes **✓ Right** Because After");
    }
};

const bool stepsTestRegistered = registerSuite<StepsTest>("steps");

} // namespace dtlab

#include "steps_test.moc"

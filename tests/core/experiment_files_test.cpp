#include "core/catalogue/catalogue.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/retype.h"
#include "core/experiment/tables.h"
#include "tests/support/experiments.h"

namespace dtlab {

namespace {

std::string printedBy(const Experiment& experiment, std::int64_t every = 1)
{
    std::string text;
    const TableOptions options{every, [&](std::string_view part) { return !text.append(part).empty(); }};
    experiment.visit(
        [&](const SceneSubject& subject) {
            writeStates(must(SceneRun::of(subject)), subject.scene, options);
        },
        [&](const EquationSubject& subject) { writeRows(must(makePlan(subject)), options); });
    return text;
}

Experiment layered(const std::vector<std::string>& texts)
{
    std::vector<Node> layers;
    layers.reserve(texts.size());
    for (const std::string& text : texts)
        layers.push_back(must(parseToml(text, "layer")));
    return must(readExperiment(layers));
}

} // namespace

class ExperimentFilesTest : public QObject {
    Q_OBJECT

private slots:
    void savedFilesRunTheSame_data()
    {
        QTest::addColumn<QString>("text");
        for (const ShippedFile& file : shippedSystems())
            QTest::newRow(file.id.c_str()) << QString("system = '%1'\nsteps = 3").arg(file.id.c_str());
        for (const ShippedFile& file : shippedScenes())
            QTest::newRow(file.id.c_str()) << QString("scene = '%1'\nsteps = 3").arg(file.id.c_str());
        QTest::newRow("formulas") << QString(
            "system = 'oscillator'\nsteps = 3\nmethods = [{ name = 'a', formula = 'verlet' }, "
            "{ name = 'b', formula = 'forward_euler', b = [1] }]");
        QTest::newRow("everything") << QString(
            "title = 'a \"b\" \\ 摆'\nequations = [\"θ'' = -k sin(θ)\"]\ndt = ['1/60', 0.1]\nsteps = 5\n"
            "methods = ['rk4', { name = 'mine', a = [['1/3']], b = [1] }]\nset = { k = 2, theta = 1, t = 3 }\n"
            "about.k = { en = 'k', zh = '劲度', range = [0, 4] }\nfigure.time = { y = [0, 1], log = false }\n"
            "[[run]]\nprecision = 'single'\nset.k = 3\n[[run]]\nmethod = 'heun'\ntolerance = 1e-3\ndirection = 'backward'");
    }

    void savedFilesRunTheSame()
    {
        QFETCH(QString, text);
        const Experiment original = layered({text.toStdString()});
        const std::string saved = must(writeExperiment(original));
        QCOMPARE(printedBy(layered({saved})), printedBy(original));
        QCOMPARE(must(writeExperiment(layered({saved}))), saved);
    }

    void savedFilesAreTidy()
    {
        const QString saved =
            QString::fromStdString(must(writeExperiment(layered({"system = 'oscillator'\nset.x = '1/3'"}))));
        for (const char* line :
             {"format = 1\n", "\ndt = 0.35\n", "\nx = \"1/3\"\n", "\ndamping = 0\n", "\"velocity-verlet\""})
            VERIFY_CONTAINS(saved, line);
    }

    void namesTheCauseAndThePlace_data()
    {
        QTest::addColumn<QString>("words");
        for (const auto& [text, words] : std::initializer_list<std::pair<const char*, const char*>>{
                 {" \n", "empty"},
                 {"system = 'oscilator'", "Did you mean “oscillator”"},
                 {"sytem = 'decay'", "Did you mean “system”"},
                 {"system = 'decay'\nduraton = 2",
                  "line 2: There is no key “duraton” here. Did you mean “duration”"},
                 {"format = 2\nsystem = 'decay'\nnovelty = 1", "format 2"},
                 {"system = 'decay'\ndt = -1", "“dt” must be greater than 0"},
                 {"system = 'decay'\ndt = nan", "finite"},
                 {"system = 'decay'\ndt = 1/60", "dt = \"1/60\""},
                 {"system = 'oscillator'\n[set]\nx' = 1", "\"x'\" = 1"},
                 {"system = “decay”", "straight quotes"},
                 {"system = ‘decay’", "plain ' in place of ‘"},
                 {"system ＝ 'decay'", "plain = in place of ＝"},
                 {"methods = ['rk4'，'heun']", "plain , in place of ，"},
                 {"system\u00A0= 'decay'", "special kind of space"},
                 {"system =\u3000'decay'", "special kind of space"},
                 {"```toml\nsystem = 'decay'\n```", "Markdown"},
                 {"system = 'decay'\ndt = 0,35", "dt = \"0,35\""},

                 {"system = 'oscillator'\nset.omga = 2", "Did you mean “omega”"},
                 {"system = 'decay'\nmethods = 'verlet'", "second-order"},
                 {"system = 'decay'\ndt = 1e-12", "1000000000"},
                 {"system = 'decay'\nsteps = 2\nduration = 1", "not both"},
                 {"system = 'decay'\nscene = 'mixed'", "only one"},
                 {"system = 'kepler'\nset.x = 0", "energy"},
                 {"[[box]]\nmass = -1", "line 2: “mass”"},
                 {"[[box]]\nsize = [1, 1]", "“size” must be a list of 3"},
                 {"[[cloth]]\npins = [[40, 0]]", "pin [40, 0]"},
                 {"[[cloth]]\npoints = [100000, 100000]", "300000"},
                 {"[[box]]\n[[spring]]\nbody = 'box 2'", "box 1"}})
            QTest::newRow(text) << QString(words);
    }

    void namesTheCauseAndThePlace()
    {
        QFETCH(QString, words);
        VERIFY_CONTAINS(mistakeIn(tryPlan(QTest::currentDataTag())), words);
    }

    void survivesAVeryDeepKey()
    {
        VERIFY_CONTAINS(mistakeIn(tryPlan(QString("a.").repeated(100'000) + "a = 1")), "200");
        // Neither a quote in a long string nor a hash in a short one hides it, and dots in text are no key.
        for (const QString before : {"a = { b = \'\'\'\n\"\'\'\', ", "a = { b = '#', "})
            VERIFY_CONTAINS(mistakeIn(tryPlan(before + QString("a.").repeated(100'000) + "a = 1 }")), "200");
        QVERIFY(tryPlan("system = 'decay'\ntitle = \'\'\'\n" + QString(300, '.') + "\'\'\'"));
    }

    void aStepThatOverflowsIsRefused()
    {
        VERIFY_CONTAINS(mistakeIn(checkSceneRuns(sceneIn(layered({"dt = 1e308\n[[box]]"})))), "steps");
    }

    void aRuleThatCostsNothingKeepsItsStep()
    {
        const Plan plan = planOf("system = 'oscillator'\ndt = 0.25\nequal_cost = true\n"
                                 "methods = { name = 'coast', rule = 'x += v*dt' }");
        QCOMPARE(plan.trials.at(0).schedule.dt, std::vector{0.25});
    }

    void laterLayersOverride()
    {
        const Plan plan = must(layered({"system = 'oscillator'\nsteps = 7\nset = { omega = 2, x = 0.5 }",
                                        "system = 'pendulum'\ndt = 0.25"})
                                   .plan());
        QCOMPARE(plan.schedule.duration, 1.75);
        QCOMPARE(plan.system->valueOf("x"), 0.5);
        QCOMPARE(plan.system->valueOf("L"), 1);
        QVERIFY(layered({"system = 'decay'\nset.k = 2\nmethods = 'rk4'", "scene = 'mixed'"}).isScene());
    }

    void aKeyMeansTheSameInCapitals()
    {
        QCOMPARE(planOf("Equations = [\"x' = -x\", 'x(0) = 1', '0 < t < 2']").schedule.duration, 2);
    }

    void durationTakesTheFewestWholeSteps()
    {
        for (const auto& [dt, duration, steps] : {std::tuple(0.1, 1.0, 10),
                                                  {0.3, 0.9, 3},
                                                  {0.35, 20, 58},
                                                  {1.0 / 60, 1, 60},
                                                  {1, 0, 0},
                                                  {1, 1e-9, 1}})
            QCOMPARE(must(scheduleOfDuration({dt}, duration)).steps, steps);
    }

    void tablesHoldTheFirstEveryNthAndLastRow()
    {
        const Experiment experiment = layered(
            {"equations = \"y' = 1\"\nmethods = { name = '=a,\"b', a = [[0]], b = [1] }\ndt = 0.5\nsteps = 5"});
        QCOMPARE(QString::fromStdString(printedBy(experiment, 3)),
                 QString("method,t,y\n%1,0,0\n%1,1.5,1.5\n%1,2.5,2.5\n").arg("\"'=a,\"\"b\""));
    }

    void retypingKeepsWhatStillFits()
    {
        EquationExperiment experiment =
            equationsOf("system = 'oscillator'\nmethods = ['verlet', 'rk4']\nset.omega = 3\n"
                        "figure = { title = 'Unforced', phase.y_label = 'speed' }");
        experiment = must(withEquations(experiment, "x'' = -omega^2 x - damping v + push"));
        QVERIFY(experiment.figure.words.empty() && !experiment.figure.title);
        QCOMPARE(must(makePlan(experiment)).system->valueOf("push"), 1);
        QCOMPARE(must(makePlan(experiment)).about("x").unit, "m");
        const Plan other = must(withEquations(experiment, "y' = -omega y").and_then(makePlan));
        QCOMPARE(idsOf(other.methods), std::vector<std::string>{"rk4"});
        QCOMPARE(other.system->valueOf("omega"), 3);
        QCOMPARE(other.about("t").unit, "");
        QCOMPARE(withEquations(experiment, "x' = 1\n\ny' = )").error().place().line, 3);
    }
};

const bool experimentFilesTestRegistered = registerSuite<ExperimentFilesTest>("experiment_files");

} // namespace dtlab

#include "experiment_files_test.moc"

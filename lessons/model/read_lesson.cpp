#include "lessons/model/read_lesson.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/charts/study.h"
#include "core/files/field.h"
#include "core/outside/requests.h"
#include "core/scenes/scene_run.h"
#include "lessons/model/read_controls.h"
#include "lessons/model/read_measure.h"

#include <algorithm>

namespace dtlab {
namespace {

constexpr int lessonFormat = 1;

Task readTask(Reader& in, const Node& table, const Setup& setup, bool needsSolution)
{
    Task task{.hasSolution = needsSolution, .place = table.place};
    in.table(table, {{"goals", [&](const Node& node) { task.goals = readConditions(in, node); }},
                     {"solution", [&](const Node& node) { task.solution = readInputs(in, node); }}});
    in.require(table, "goals");
    if (needsSolution && (!setup.code || setup.code->own.solution.empty()))
        in.require(table, "solution");
    return task;
}

TableRow readTableRow(Reader& in, const Node& table, const LessonStep& step)
{
    TableRow row;
    const Control* choice = step.firstChoice();
    if (!choice || !step.task) {
        in.fail(phrase("A trial needs a choice among its controls, and a task."), table);
        return row;
    }
    in.table(table,
             {in.key("name", row.name),
              in.key("score", row.score),
              in.key("score_name", row.scoreName),
              {"usual", [&](const Node& node) {
                   for (const Node& item : Reader::list(node))
                       row.usual.push_back(choice->options[in.choice(item, idsOf(choice->options))].id);
               }}});
    for (const char* key : {"name", "score", "score_name", "usual"})
        in.require(table, key);
    return row;
}

/// The keys that lay one experiment over another, in that order.
std::vector<Key> layerKeys(Reader& in, const Node& library, Setup& setup)
{
    return {
        {"showcase",
         [&](const Node& node) {
             for (const std::string& fault : readFaultIds(in, node))
                 setup.layers.push_back(parseToml(showcaseText(fault), fault).value());
         }},
        {"use",
         [&](const Node& node) {
             std::vector<std::string> names(library.items.size());
             std::ranges::transform(library.items, names.begin(),
                                    [](const Node& entry) { return lowerCase(entry.key); });
             for (const Node& item : Reader::list(node))
                 if (const std::size_t index = in.choice(item, names); !in.failed())
                     setup.layers.push_back(library.items[index]);
         }},
        {"experiment", [&](const Node& node) { setup.layers.push_back(node); }},
    };
}

void checkRunnable(Reader& in, const LessonStep& step, const Node& table)
{
    const auto* scene = std::get_if<SceneSubject>(&step.experiment.subject);
    if (const Result<void> runs = scene ? checkSceneRuns(*scene) : Result<void>(); !runs)
        in.fail(runs.error(), table);
    if (!scene && (step.showsMeter || !step.checks.empty()))
        in.fail(phrase("A meter and checks go with a scene, not with equations."), table);
    if (step.setup.code && (!scene || !step.setup.suspects.empty() || scene->microscope))
        in.fail(phrase("Code goes with a scene that has no mystery and no microscope."), table);
    if (const Result<std::string> line = scene && scene->engine ? worldLine(scene->scene) : ""; !line)
        in.fail(line.error(), table);
    if (step.task && std::ranges::count(step.setup.controls, Control::Kind::Given, &Control::kind) > 0)
        in.fail(phrase("A task has one stored solution, so its step cannot have given values."), table);
    if (step.question && !step.question->missingKey().empty())
        in.fail(phrase("The key “%1” is missing.").arg(step.question->missingKey()), table);
}

/// Every chart that the step draws on or asks about must be one that it shows.
void checkCharts(Reader& in, const LessonStep& step, const Node& table)
{
    const Result<Plan> plan = step.experiment.plan();
    const std::vector<ChartKind> shown = plan ? chartsFor(*plan, step.experiment) : step.experiment.charts;
    const auto require = [&](const ChartName& name, const Place& place) {
        if (name ? std::ranges::count(shown, *name) == 0 || *name == ChartKind::Scene
                 : !step.drawings.diagram)
            in.fail(phrase("This step shows no chart “%1”.").arg(name ? infoOn(*name).id : "diagram"),
                    {.place = place});
    };
    for (const Drawing& drawing : step.drawings.all)
        require(drawing.chart, drawing.place);
    for (const Drag& drag : step.drawings.drags)
        if (drag.target == Drag::Target::Chart)
            require(drag.chart, table.place);
    if (const ChartQuestion* question = step.question ? step.question->onChart() : nullptr) {
        require(question->chart, question->place);
        if (!step.experiment.axesOf(question->chart).y)
            in.fail(
                phrase(
                    "Axes that fit the curve would give the answer away. Fix them, as in: figure.%1.y = [0, 2]")
                    .arg(infoOn(question->chart).id),
                {.place = question->place});
    }
}

LessonStep readStep(Reader& in, const Node& table, const std::vector<Node>& shared, const Node& library,
                    const std::vector<Instalment>& written, bool hasSolutions)
{
    LessonStep step{.setup = {shared}, .place = table.place};
    in.table(
        table,
        layerKeys(in, library, step.setup) +
            std::vector<Key>{
                in.key("id", step.id),
                in.key("speed", step.speed, positive),
                in.key("loop", step.loops),
                in.key("table", step.showsTable),
                in.key("meter", step.showsMeter),
                in.key("animation", step.showsAnimation),
                {"checks", [&](const Node& node) { step.checks = readCheckIds(in, node); }},
                {"mystery", [&](const Node& node) { step.setup.suspects = readFaultIds(in, node); }},
                {"given", [&](const Node& node) { readGiven(in, node, step.setup); }},
                in.key("shuffle", step.shufflesChoices),
                {"controls", [&](const Node& node) { readControls(in, node, step.setup); }},
                {"code",
                 [&](const Node& node) { step.setup.code = readStepCode(in, node, step.id, written); }},
                {"measure",
                 [&](const Node& node) {
                     for (const Node& entry : in.entries(node))
                         step.measures.push_back(readMeasure(in, entry, step.setup));
                 }},
                {"claims", [&](const Node& node) { step.claims = readConditions(in, node); }},
                {"lines", [&](const Node& node) { step.lineChecks = readConditions(in, node); }},
                {"diagram", [&](const Node& node) { step.drawings.diagram = readDiagram(in, node); }},
                {"draw",
                 [&](const Node& node) {
                     for (const Node& item : Reader::list(node))
                         step.drawings.all.push_back(readDrawing(in, item));
                 }},
                {"drag",
                 [&](const Node& node) {
                     for (const Node& item : Reader::list(node))
                         step.drawings.drags.push_back(readDrag(in, item, step.setup));
                 }},
            } +
            Question::keys(in, step.question) +
            std::vector<Key>{
                {"task", [&](const Node& node) { step.task = readTask(in, node, step.setup, hasSolutions); }},
                {"trial", [&](const Node& node) { step.trial = readTableRow(in, node, step); }},
            });
    in.require(table, "id");
    if (in.failed())
        return step;
    step.experiment = in.take(step.setup.at({}).map_error(
        [&](const Message& reason) { return reason.place().line > 0 ? reason : reason.at(table.place); }));
    checkRunnable(in, step, table);
    checkCharts(in, step, table);
    if (const ChartQuestion* question = step.question ? step.question->onChart() : nullptr)
        step.measures.push_back(
            {.kind = Measure::Kind::Pad, .chart = question->chart, .run = question->run, .follows = false});
    return step;
}

} // namespace

Result<Lesson> readLesson(const Node& file)
{
    Reader in;
    Lesson lesson;
    std::vector<Node> shared;
    Node library;
    std::vector<Instalment> written; // The learner's engine, so far.
    const auto readSteps = [&](const Node& node) {
        for (const Node& table : Reader::list(node)) {
            lesson.steps.push_back(readStep(in, table, shared, library, written, lesson.hasSolutions));
            if (const std::optional<StepCode>& code = lesson.steps.back().setup.code; code && !code->isApart)
                written.push_back(code->own);
            if (std::ranges::count(lesson.steps, lesson.steps.back().id, &LessonStep::id) > 1)
                in.fail(phrase("The step “%1” appears twice.").arg(lesson.steps.back().id), table);
        }
    };
    in.table(file, {
                       in.format(lessonFormat),
                       in.key("id", lesson.id),
                       in.key("solutions", lesson.hasSolutions),
                       {"continues", [&](const Node& node) { written = instalmentsOfLesson(in, node); }},
                       {"experiment", [&](const Node& node) { shared.push_back(node); }},
                       {"experiments",
                        [&](const Node& node) {
                            library.items.assign(in.entries(node).begin(), in.entries(node).end());
                        }},
                       {"step", readSteps},
                   });
    in.require(file, "id");
    if (lesson.steps.empty())
        in.fail(phrase("The key “%1” is missing.").arg("step"), file);
    return in.finish(lesson);
}

} // namespace dtlab

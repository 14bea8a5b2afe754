#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/language/characters.h"
#include "lessons/files/user_files.h"
#include "lessons/model/lesson.h"

#include <QDir>

#include <algorithm>

namespace dtlab {
namespace {

constexpr int lessonFormat = 1;

std::vector<Condition> readConditions(Reader& in, const Node& table)
{
    std::vector<Condition> conditions;
    for (const Node& entry : in.entries(table))
        conditions.push_back({entry.key, in.text(entry), entry.place});
    return conditions;
}

Measure readMeasure(Reader& in, const Node& entry, std::vector<Node> layers)
{
    Measure measure{.name = entry.key, .place = entry.place};
    if (entry.kind != Node::Kind::Table) {
        measure.expression = in.text(entry);
        return measure;
    }
    const auto along = [&](std::string name, Measure::Kind kind) {
        return Key{std::move(name), [&, kind](const Node& node) {
                       measure.kind = kind;
                       measure.expression = in.text(node);
                   }};
    };
    in.table(entry, {
                        in.key("method", measure.method),
                        {"run", [&](const Node& node) { measure.run = in.count(node, 1, 1000); }},
                        along("last", Measure::Kind::Last),
                        along("min", Measure::Kind::Min),
                        along("max", Measure::Kind::Max),
                        {"find",
                         [&](const Node& node) {
                             measure.kind = in.choice(node, {"order", "stable-up-to"}) == 0
                                                ? Measure::Kind::Order
                                                : Measure::Kind::StableUpTo;
                         }},
                        {"with",
                         [&](const Node& node) {
                             layers.push_back(node);
                             measure.on = in.take(readExperiment(layers));
                         }},
                    });
    if (measure.kind == Measure::Kind::Derived)
        in.fail(phrase("A measurement needs one of: last, min, max, find."), entry);
    return measure;
}

Task readTask(Reader& in, const Node& table)
{
    Task task{.place = table.place};
    in.table(table, {
                        {"goals", [&](const Node& node) { task.goals = readConditions(in, node); }},
                        {"solution",
                         [&](const Node& node) {
                             for (const Node& entry : in.entries(node))
                                 task.solution.push_back({entry.key, in.number(entry), entry.place});
                         }},
                    });
    in.require(table, "goals");
    in.require(table, "solution");
    return task;
}

/// A lesson names no files, so one from a stranger can only show and simulate.
LessonStep readStep(Reader& in, const Node& table, std::vector<Node> layers)
{
    LessonStep step{.place = table.place};
    in.table(table,
             {
                 in.key("id", step.id),
                 {"experiment", [&](const Node& node) { layers.push_back(node); }},
                 in.key("speed", step.speed, positive),
                 in.key("loop", step.loops),
                 {"controls",
                  [&](const Node& node) {
                      for (const Node& entry : in.entries(node))
                          step.controls.push_back(
                              {entry.key, readRange(in, entry, entry.key == "dt" ? positive : Bounds{})});
                  }},
                 {"measure",
                  [&](const Node& node) {
                      for (const Node& entry : in.entries(node))
                          step.measures.push_back(readMeasure(in, entry, layers));
                  }},
                 {"claims", [&](const Node& node) { step.claims = readConditions(in, node); }},
                 {"predict", [&](const Node& node) { step.choices = readConditions(in, node); }},
                 {"task", [&](const Node& node) { step.task = readTask(in, node); }},
             });
    in.require(table, "id");
    step.experiment = in.take(readExperiment(layers));
    if (step.experiment.scene)
        in.fail(phrase("A lesson’s step runs equations, not a scene."), table);
    return step;
}

Result<Lesson> readPlanOfLesson(const Node& file)
{
    Reader in;
    Lesson lesson;
    std::vector<Node> shared;
    in.table(file,
             {
                 in.format(lessonFormat),
                 in.key("id", lesson.id),
                 {"experiment", [&](const Node& node) { shared.push_back(node); }},
                 {"step",
                  [&](const Node& node) {
                      for (const Node& table : Reader::list(node)) {
                          lesson.steps.push_back(readStep(in, table, shared));
                          if (std::ranges::count(lesson.steps, lesson.steps.back().id, &LessonStep::id) > 1)
                              in.fail(phrase("The step “%1” appears twice.").arg(lesson.steps.back().id),
                                      table);
                      }
                  }},
             });
    in.require(file, "id");
    if (lesson.steps.empty())
        in.fail(phrase("The key “%1” is missing.").arg("step"), file);
    return in.finish(lesson);
}

/// Each condition needs its block of text, and each such block its condition.
Result<void> checkPairs(const Page& page, Block::Kind kind, const std::vector<Condition>& conditions)
{
    for (const Condition& condition : conditions)
        if (std::ranges::none_of(page.blocks, [&](const Block& block) {
                return block.kind == kind && block.argument == condition.name;
            }))
            return failure(phrase("This step has no text for “%1”.").arg(condition.name).at(page.place));
    for (const Block& block : page.blocks)
        if (block.kind == kind && std::ranges::count(conditions, block.argument, &Condition::name) == 0)
            return failure(
                phrase("lesson.toml gives no condition for “%1”.").arg(block.argument).at(block.place));
    return {};
}

Result<void> checkPage(const Page& page, const LessonStep& step, const Plan& plan)
{
    std::vector<std::string> names{"dt", "duration"};
    for (const Measure& measure : step.measures)
        names.push_back(nameKey(measure.name));
    for (const Assignment& parameter : plan.system->parameters)
        names.push_back(nameKey(parameter.name));

    for (const Block& block : page.blocks) {
        if (block.kind == Block::Kind::Source)
            if (const Result<Method> method = shippedMethod(block.argument, block.place); !method)
                return failure(method.error());
        for (const Blank& blank : blanksIn(block.text)) {
            Place place = block.place;
            place.line += 1 + static_cast<int>(std::ranges::count(block.text.substr(0, blank.start), '\n'));
            if (std::ranges::count(names, blank.name) == 0)
                return failure(withSuggestion(phrase("This step measures no “%1”.").arg(blank.name).at(place),
                                              blank.name, names));
        }
    }
    return checkPairs(page, Block::Kind::Choice, step.choices).and_then([&] {
        return checkPairs(page, Block::Kind::Goal, step.task.value_or(Task{}).goals);
    });
}

Result<void> checkProse(const Prose& prose, const std::vector<LessonStep>& steps, const std::string& source)
{
    for (const auto& [id, page] : prose.pages)
        if (std::ranges::count(steps, id, &LessonStep::id) == 0)
            return failure(withSuggestion(phrase("lesson.toml has no step “%1”.").arg(id).at(page.place), id,
                                          idsOf(steps)));
    for (const LessonStep& step : steps) {
        if (!prose.pages.contains(step.id))
            return failure(phrase("There is no text for the step “%1”.").arg(step.id).at({source}));
        const Result<void> checked = makePlan(step.experiment).and_then([&](const Plan& plan) {
            return checkPage(prose.pages.at(step.id), step, plan);
        });
        if (!checked)
            return checked;
    }
    return {};
}

} // namespace

Result<Lesson> loadLesson(const QString& folder)
{
    const QDir files(folder);
    Result<Lesson> lesson = readTomlFile(files.filePath("lesson.toml")).and_then(readPlanOfLesson);
    for (const auto& [language, name] :
         {std::pair(Language::English, "en.md"), std::pair(Language::Chinese, "zh.md")}) {
        if (!lesson || !files.exists(name))
            continue;
        const std::string source = files.filePath(name).toStdString();
        const Result<Prose> prose = readTextFile(files.filePath(name)).and_then([&](const std::string& text) {
            return parseProse(text, source);
        });
        const Result<void> fits =
            prose.and_then([&](const Prose& parsed) { return checkProse(parsed, lesson->steps, source); });
        if (!fits)
            return failure(fits.error());
        lesson->prose[language] = *prose;
    }
    if (lesson && lesson->prose.empty())
        return failure(phrase("A lesson needs its text in en.md or zh.md.").at({folder.toStdString()}));
    return lesson;
}

} // namespace dtlab

#include "app/commands.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/language/characters.h"
#include "lessons/model/course.h"
#include "lessons/model/verify.h"
#include "ui/text/formula_check.h"
#include "ui/text/language.h"

namespace dtlab {
namespace {

void printMeasured(const LessonStep& step, const Inputs& inputs, const Values& values)
{
    std::string line = step.id + " [" + inputsText(step.setup, inputs) + "]";
    for (const Measure& measure : step.measures)
        if (const auto found = values.find(nameKey(measure.name)); found != values.end())
            line += "  " + measure.name + " = " + roundedText(found->second, 6);
    print(line + '\n');
}

Result<Lesson> onlyStep(Lesson lesson, const std::string& id)
{
    const std::vector<std::string> ids = idsOf(lesson.steps);
    std::erase_if(lesson.steps, [&](const LessonStep& step) { return !id.empty() && step.id != id; });
    if (lesson.steps.empty())
        return failure(
            withSuggestion(phrase("lesson.toml has no step “%1”.").arg(id).at({"--step"}), id, ids));
    return lesson;
}

} // namespace

Result<Exit> verifyCommand(const Arguments& arguments)
{
    const Result<std::vector<CourseEntry>> entries =
        lessonsNamed(arguments.operand.empty() ? "all" : arguments.operand);
    if (!entries)
        return failure(entries.error());

    Typesetter typesetter;
    Exit status = Exit::Done;
    for (const CourseEntry& entry : *entries) {
        const Result<Lesson> lesson = loadLesson(entry.folder).and_then([&](const Lesson& whole) {
            return onlyStep(whole, arguments.step);
        });
        Result<Verification> result = lesson.and_then([&](const Lesson& loaded) {
            return verify(loaded, terminalProgress(), arguments.values ? printMeasured : Witness());
        });
        if (!result)
            return failure(result.error());
        // Those of the course are left to the tests: they would double this command's time.
        for (const auto& [language, prose] : entry.isShipped() ? std::map<Language, Prose>() : lesson->prose)
            for (const auto& [id, page] : prose.pages)
                std::ranges::move(
                    formulaMistakesIn(page, {.typesetter = &typesetter, .waitsForFormulas = true}),
                    std::back_inserter(result->failures));
        for (const Message& refuted : result->failures)
            warn(refuted);
        status = result->failures.empty() ? status : Exit::Failed;
        printLine(QString("%1  %2  %3")
                      .arg(result->failures.empty() ? say("pass") : say("FAIL"),
                           QString::fromStdString(lesson->id).leftJustified(20),
                           say("claims: %1, predictions: %2, tasks: %3")
                               .arg(result->claims)
                               .arg(result->predictions)
                               .arg(result->tasks)));
    }
    return status;
}

} // namespace dtlab

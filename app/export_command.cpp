#include "app/asked_experiment.h"
#include "app/commands.h"
#include "app/readings.h"
#include "app/terminal.h"
#include "lessons/model/students_copy.h"
#include "lessons/talk/talk_file.h"
#include "ui/export/engine_page.h"
#include "ui/export/figure_files.h"
#include "ui/export/figure_looks.h"
#include "ui/export/handout.h"
#include "ui/slides/slide_sheet.h"
#include "ui/slides/talk_handout.h"

#include <algorithm>

namespace dtlab {
namespace {

Result<void> exportLessons(const Arguments& arguments, const QString& path, Typesetter& typesetter)
{
    if (!arguments.operand.empty() || !arguments.keys.items.empty() || !arguments.engines.empty())
        return failure(
            phrase("A lesson brings its own experiments. Only options for the look of figures go with it.")
                .at({"--lesson"}));
    return lessonsNamed(arguments.lesson).and_then([&](const std::vector<CourseEntry>& lessons) {
        if (arguments.students && lessons.front().isShipped())
            return Result<void>(failure(
                phrase(
                    "Every student’s dtlab holds the course with its solutions. Name the folder of a lesson of your own.")
                    .at({"--students"})));
        if (arguments.students)
            return saveStudentsCopy(lessons.front().folder, path);
        return saveHandout({lessons, !arguments.noAnswers, arguments.figure}, path, typesetter,
                           terminalProgress());
    });
}

Result<void> exportTalk(const Arguments& arguments, const QString& path, Typesetter& typesetter)
{
    if (!(arguments.operand + arguments.lesson).empty() || !arguments.keys.items.empty() ||
        !arguments.engines.empty() || !arguments.figure.items.empty())
        return failure(
            phrase(
                "A talk brings its own experiments and their looks. Only --no-answers and --language go with it.")
                .at({"--talk"}));
    return loadTalk(arguments.talk, readExperimentKeys).and_then([&](const Talk& talk) {
        return saveTalkHandout(talk, !arguments.noAnswers, path, typesetter, terminalProgress()).map([&] {
            for (int number = 1; const Slide& slide : talk) {
                for (const Message& problem : problemsOf(slide, {themes().front(), &typesetter, true})
                                                  .value_or(std::vector<Message>()))
                    warn(phrase("Slide %1: %2").arg(number).arg(problem));
                ++number;
            }
        });
    });
}

Result<void> exportExperiment(const Arguments& arguments, const QString& path, Typesetter& typesetter)
{
    if (arguments.noAnswers)
        return failure(phrase("Only a lesson or a talk has answers to leave out.").at({"--no-answers"}));
    if (!arguments.engines.empty() && path.endsWith(".html", Qt::CaseInsensitive))
        return experimentOnEngine(arguments)
            .and_then([&](const Experiment& experiment) { return experiment.on<SceneSubject>(); })
            .and_then([&](const SceneExperiment& scene) { return saveEnginePage({scene}, path); });
    return checkFigurePath(path)
        .and_then([&] { return experimentOnEngine(arguments); })
        .and_then([](const Experiment& experiment) {
            if (const Result<Plan> plan = experiment.plan())
                warnOfReadings(*plan);
            return runForFigure(experiment, terminalProgress());
        })
        .and_then([&](const Figure& figure) {
            for (const Remark& remark : figure.remarks)
                warn(phrase("%1: %2").arg(remark.who).arg(remark.what));
            if (const Message mistake = texMistakeIn(figure, typesetter); !mistake.empty())
                warn(mistake);
            return saveFigure(figure, path, typesetter, terminalProgress());
        });
}

} // namespace

Result<Exit> exportCommand(const Arguments& arguments)
{
    if (arguments.output.empty())
        return failure(phrase("Name the file to write, as in: -o figure.png"));
    if (arguments.students && arguments.lesson.empty())
        return failure(phrase("Only a lesson has solutions to leave out.").at({"--students"}));
    Typesetter typesetter;
    return (!arguments.talk.empty() ? exportTalk
            : arguments.lesson.empty()
                ? exportExperiment
                : exportLessons)(arguments, QString::fromStdString(arguments.output), typesetter)
        .map([] { return Exit::Done; });
}

} // namespace dtlab

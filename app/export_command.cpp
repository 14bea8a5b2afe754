#include "app/commands.h"
#include "app/readings.h"
#include "app/terminal.h"
#include "ui/export/engine_page.h"
#include "ui/export/figure_files.h"
#include "ui/export/figure_looks.h"
#include "ui/export/handout.h"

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
        return saveHandout({lessons, !arguments.noAnswers, arguments.figure}, path, typesetter,
                           terminalProgress());
    });
}

Result<void> exportExperiment(const Arguments& arguments, const QString& path, Typesetter& typesetter)
{
    if (arguments.noAnswers)
        return failure(phrase("Only a lesson has answers to leave out.").at({"--no-answers"}));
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
    Typesetter typesetter;
    return (arguments.lesson.empty() ? exportExperiment : exportLessons)(
               arguments, QString::fromStdString(arguments.output), typesetter)
        .map([] { return Exit::Done; });
}

} // namespace dtlab

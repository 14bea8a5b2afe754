#include "lessons/model/new_lesson.h"

#include "core/base/text.h"
#include "core/experiment/plan.h"
#include "core/experiment/write_experiment.h"
#include "core/files/writer.h"
#include "lessons/files/user_files.h"
#include "lessons/model/read_lesson.h"

#include <QDir>

namespace dtlab {
namespace {

/// Only where one number is the step of every curve, and moving it keeps the run short.
std::string stepSliderFor(const Experiment& experiment)
{
    const Stepping stepping = steppingOf(experiment);
    const bool ownSteps =
        std::ranges::any_of(experiment.runs, [](const Variation& run) { return !run.stepping.dt.empty(); });
    if (experiment.scene || stepping.dt.size() > 1 || stepping.tolerance || ownSteps)
        return {};
    return "controls.dt = [" + roundedText(stepping.dt[0] / 10, 1) + ", " +
           roundedText(stepping.dt[0] * 6, 1) + "]\n";
}

std::string filled(const char* name, const std::vector<std::pair<QString, std::string>>& blanks)
{
    // In one pass, so that a title which looks like a blank stays a title.
    QStringList parts =
        QString::fromStdString(readTextFile(QString(":/template/") + name).value()).split('@');
    for (qsizetype i = 1; i < parts.size(); i += 2)
        parts[i] = QString::fromStdString(
            std::ranges::find(blanks, parts[i], &std::pair<QString, std::string>::first)->second);
    return parts.join(QString()).toStdString();
}

} // namespace

Result<void> createLesson(const QString& folder, const Experiment& experiment, const Translator& translator)
{
    const QDir files(folder);
    if (files.exists() && !files.isEmpty())
        return failure(
            phrase("This folder is not empty. Choose a new name for the lesson.").at({folder.toStdString()}));
    const Result<std::string> keys = writeExperiment(experiment, "experiment");
    if (!keys)
        return failure(keys.error());

    const std::string title =
        QString::fromStdString(experiment.title.text(translator)).simplified().toStdString();
    const std::vector<std::pair<QString, std::string>> blanks{
        {"ID", tomlText(files.dirName().toStdString())},
        {"TITLE", title.empty() ? files.dirName().toStdString() : title},
        {"CONTROLS", stepSliderFor(experiment)},
        {"EXPERIMENT", *keys}};
    const auto write = [&](const char* name) {
        return writeFile(files.filePath(name), QByteArray::fromStdString(filled(name, blanks)));
    };
    return makeFolder(folder).and_then([&] { return write("lesson.toml"); }).and_then([&] {
        return write(translator.language == Language::Chinese ? "zh.md" : "en.md");
    });
}

Result<Lesson> lessonAround(const Experiment& experiment)
{
    return writeExperiment(experiment, "experiment")
        .and_then([&](const std::string& keys) {
            return parseToml("id = 'one'\n[[step]]\nid = 'one'\n" + stepSliderFor(experiment) + keys,
                             "experiment");
        })
        .and_then(readLesson)
        .map([&](Lesson lesson) {
            for (const Language language : {Language::English, Language::Chinese}) {
                const std::string title = experiment.title.text({language});
                lesson.prose[language] = {
                    .title = title,
                    .pages = {{"one", {title, {{.text = experiment.summary.text({language})}}}}}};
            }
            return lesson;
        });
}

} // namespace dtlab

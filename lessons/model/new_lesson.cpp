#include "lessons/model/new_lesson.h"

#include "core/base/text.h"
#include "core/experiment/experiment_file.h"
#include "core/files/writer.h"
#include "lessons/files/user_files.h"
#include "lessons/model/lesson_around.h"
#include "lessons/model/prose.h"

#include <QDir>
#include <QFile>

namespace dtlab {
namespace {

std::string filled(const QString& name, const std::vector<std::pair<QString, std::string>>& blanks)
{
    // In one pass, so that a title which looks like a blank stays a title.
    QStringList parts = QString::fromStdString(readTextFile(":/template/" + name).value()).split('@');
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
    const std::optional<Range> slider = stepSliderFor(experiment);
    const std::vector<std::pair<QString, std::string>> blanks{
        {"ID", tomlText(files.dirName().toStdString())},
        {"TITLE", title.empty() ? files.dirName().toStdString() : title},
        {"CONTROLS",
         slider ? "controls.dt = [" + roundedText(slider->min, 1) + ", " + roundedText(slider->max, 1) + "]\n"
                : ""},
        {"EXPERIMENT", *keys}};
    const auto write = [&](const QString& name) {
        return writeFile(files.filePath(name), QByteArray::fromStdString(filled(name, blanks)));
    };
    return makeFolder(folder).and_then([&] { return write("lesson.toml"); }).and_then([&] {
        const QString own = QString::fromStdString(proseFile(translator.language));
        return write(QFile::exists(":/template/" + own) ? own
                                                        : QString::fromStdString(proseFile(sourceLanguage)));
    });
}

} // namespace dtlab

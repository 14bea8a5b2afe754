#include "lessons/model/students_copy.h"

#include "core/base/text.h"
#include "core/files/field.h"
#include "core/files/write_toml.h"
#include "lessons/files/user_files.h"
#include "lessons/model/lesson.h"

#include <QDir>
#include <QRegularExpression>

namespace dtlab {
namespace {

Node keysWithoutSolutions(Node file)
{
    for (Node& steps : file.items) {
        if (lowerCase(steps.key) != "step")
            continue;
        for (Node& step : steps.kind == Node::Kind::List ? std::span(steps.items) : std::span(&steps, 1)) {
            step.isSection = true;
            for (Node& part : step.items)
                if (lowerCase(part.key) == "task" || lowerCase(part.key) == "code")
                    eraseEntries(part, {"solution", "wrong"});
        }
    }
    eraseEntries(file, {"solutions"});
    file.add("solutions", nodeOf(false));
    return file;
}

/// Each block starts on the line after its place, so the rest of the text can stay as it was typed.
std::string textWithoutSolutions(const std::string& text, const Prose& prose)
{
    std::vector<std::string> lines = split(text, '\n');
    // By first line: how many go, and what stays.
    std::map<int, std::pair<int, std::string>, std::greater<>> cuts;
    for (const auto& [id, page] : prose.pages) {
        for (bool followsTask = false; const Block& block : page.blocks) {
            followsTask = followsTask || block.kind == Block::Kind::Task;
            const auto length = static_cast<int>(std::ranges::count(block.text, '\n'));
            if (block.kind == Block::Kind::Solved ||
                (followsTask && (block.kind == Block::Kind::Text || block.kind == Block::Kind::Remember ||
                                 block.kind == Block::Kind::Source)))
                cuts[block.place.line - 1] = {length + 1, ""};
            if (block.kind == Block::Kind::Choice)
                cuts[block.place.line] = {length, partsOfChoice(block).first + '\n'};
        }
    }
    for (const auto& [first, cut] : cuts)
        lines.insert(lines.erase(lines.begin() + first, lines.begin() + first + cut.first), cut.second);
    return QString::fromStdString(joined(lines, "\n") + '\n')
        .remove(QRegularExpression("(?s)<!--.*?-->"))
        .toStdString();
}

} // namespace

Result<void> saveStudentsCopy(const QString& lesson, const QString& folder)
{
    const QDir from(lesson);
    const QDir to(folder);
    // Only an earlier copy may be overwritten: anything else may be somebody's only solutions.
    if (to.exists("lesson.toml") &&
        loadLesson(folder).map([](const Lesson& there) { return there.hasSolutions; }).value_or(true))
        return failure(
            phrase("This folder holds a lesson already. Choose a new one.").at({folder.toStdString()}));

    Reader in;
    const Lesson whole = in.take(loadLesson(lesson));
    std::map<QString, std::string> files{
        {"lesson.toml",
         writeToml(keysWithoutSolutions(in.take(readTomlFile(from.filePath("lesson.toml")))))}};
    for (const auto& [language, prose] : whole.prose) {
        const QString name = QString::fromStdString(proseFile(language));
        const std::string text = in.take(readTextFile(from.filePath(name)));
        files[name] = in.failed() ? "" : textWithoutSolutions(text, prose);
    }
    Result<void> saved = in.finish().and_then([&] { return makeFolder(folder); });
    for (const auto& [name, text] : files)
        saved = saved.and_then([&] { return writeFile(to.filePath(name), QByteArray::fromStdString(text)); });
    // The copy must open as a lesson.
    return saved.and_then([&] { return loadLesson(folder); }).map([](const Lesson&) {});
}

} // namespace dtlab

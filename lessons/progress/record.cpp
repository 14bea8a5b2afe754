#include "lessons/progress/record.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/files/field.h"
#include "core/files/write_toml.h"
#include "lessons/files/file_names.h"
#include "lessons/files/user_files.h"
#include "lessons/model/read_controls.h"

#include <QSettings>

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

constexpr int recordFormat = 3;

Attempt readAttempt(Reader& in, const Node& table)
{
    Attempt attempt{unmeasured};
    in.table(table, {in.key("score", attempt.score), in.key("passed", attempt.passed)});
    return attempt;
}

StepRecord readStepRecord(Reader& in, const Node& table)
{
    StepRecord step;
    in.table(table, {
                        in.key("answer", step.answer),
                        {"given", [&](const Node& node) { step.given = readInputs(in, node); }},
                        in.key("lines", step.lines, notNegative),
                        in.key("tried", step.hasTried),
                        {"solution", [&](const Node& node) { step.solution = readInputs(in, node); }},
                        {"drafts", [&](const Node& node) { step.drafts = readInputs(in, node); }},
                        {"attempts",
                         [&](const Node& node) {
                             for (const Node& entry : in.entries(node))
                                 step.attempts[entry.key] = readAttempt(in, entry);
                         }},
                    });
    return step;
}

LessonRecord readLessonRecord(Reader& in, const Node& table)
{
    LessonRecord lesson;
    in.table(table, {in.key("last_step", lesson.lastStep),
                     in.key("folder", lesson.folder),
                     {"steps", [&](const Node& node) {
                          for (const Node& entry : in.entries(node))
                              lesson.steps[entry.key] = readStepRecord(in, entry);
                      }}});
    return lesson;
}

Result<Record> recordIn(const Node& file)
{
    Reader in;
    Record record;
    in.table(file, {
                       in.format(recordFormat),
                       in.key("name", record.name),
                       in.key("seed", record.seed, notNegative),
                       in.key("last_lesson", record.lastLesson),
                       in.key("own_method", record.ownMethod),
                       {"lessons",
                        [&](const Node& node) {
                            for (const Node& entry : in.entries(node))
                                record.lessons[entry.key] = readLessonRecord(in, entry);
                        }},
                       {"end", [](const Node&) {}},
                   });
    in.require(file, "format");
    // A file that was cut short between two lines would otherwise read as a whole one.
    if (!hasEntry(file, "end"))
        in.fail(phrase("The file has been cut short: it does not end with [end]."),
                {.place = {file.place.source}});
    return in.finish(record);
}

/// Format 1 was an INI file, with keys such as verlet/answer/start.
Result<Record> recordInIni(const QString& path)
{
    const QSettings file(openablePath(path), QSettings::IniFormat);
    if (file.status() != QSettings::NoError || file.value("format") != "1")
        return failure(phrase("This is not a file of progress.").at({path.toStdString()}));

    Record record{.lastLesson = file.value("lesson").toString().toStdString()};
    for (const QString& key : file.allKeys()) {
        const std::vector<std::string> parts = split(key.toStdString(), '/');
        const std::string value = file.value(key).toString().toStdString();
        if (parts.size() == 2)
            record.lessons[parts[0]].lastStep = value;
        if (parts.size() != 3)
            continue;
        StepRecord& step = record.lessons[parts[0]].steps[parts[2]];
        if (parts[1] == "answer")
            step.answer = value;
        if (parts[1] == "solution") {
            Inputs& solution = step.solution.emplace();
            for (const std::string& slider : split(value, ' '))
                solution[slider.substr(0, slider.find('='))] = slider.substr(slider.find('=') + 1);
        }
    }
    return record;
}

Node inputsTable(const Inputs& inputs)
{
    Node table;
    for (const auto& [name, position] : inputs)
        table.add(name, nodeOf(position));
    return table;
}

Node stepTable(const StepRecord& step)
{
    Node table{.isSection = true};
    if (!step.answer.empty())
        table.add("answer", nodeOf(step.answer));
    if (!step.given.empty())
        table.add("given", inputsTable(step.given));
    if (step.lines > 0)
        table.add("lines", nodeOf(step.lines));
    if (step.hasTried)
        table.add("tried", nodeOf(true));
    if (step.solution)
        table.add("solution", inputsTable(*step.solution));
    if (!step.drafts.empty())
        table.add("drafts", inputsTable(step.drafts));
    Node attempts{.isSection = true};
    for (const auto& [option, attempt] : step.attempts) {
        Node& entry = attempts.add(option, {});
        entry.add("passed", nodeOf(attempt.passed));
        if (std::isfinite(attempt.score))
            entry.add("score", nodeOf(exactText(attempt.score)));
    }
    if (!attempts.items.empty())
        table.add("attempts", attempts);
    return table;
}

} // namespace

const StepRecord* Record::find(const std::string& lesson, const std::string& step) const
{
    const bool seen = lessons.contains(lesson) && lessons.at(lesson).steps.contains(step);
    return seen ? &lessons.at(lesson).steps.at(step) : nullptr;
}

bool Record::isDone(const std::string& lesson, const LessonStep& step) const
{
    const StepRecord* seen = find(lesson, step.id);
    return seen && (!step.question || !seen->answer.empty()) && (!step.task || seen->solution);
}

std::uint64_t Record::seedFor(const std::string& lesson, const std::string& step) const
{
    Hash hash;
    hash.add(static_cast<std::uint64_t>(seed));
    const std::string place = lesson + '/' + step;
    for (const char letter : place)
        hash.add(std::uint64_t{static_cast<unsigned char>(letter)});
    return seed == 0 ? 0 : hash.value();
}

std::string recordKey(const CourseEntry& entry, const Lesson& lesson)
{
    return entry.isShipped() ? lesson.id : "own " + lesson.id;
}

Result<Record> readRecord(const QString& path)
{
    return readTextFile(path).and_then([&](const std::string& text) {
        return path.endsWith(".ini", Qt::CaseInsensitive)
                   ? recordInIni(path)
                   : parseToml(text, path.toStdString()).and_then(recordIn);
    });
}

bool isLaterRecord(const QString& path)
{
    return std::ranges::any_of(readTomlFile(path).value_or(Node{}).items, [](const Node& entry) {
        return entry.key == "format" && entry.number > recordFormat;
    });
}

std::string writeRecord(const Record& record)
{
    Node file;
    file.add("format", nodeOf(recordFormat));
    for (const auto& [key, text] : {std::pair("name", record.name),
                                    {"last_lesson", record.lastLesson},
                                    {"own_method", record.ownMethod}})
        if (!text.empty())
            file.add(key, nodeOf(text));
    if (record.seed != 0)
        file.add("seed", nodeOf(record.seed));
    Node& lessons = file.add("lessons", {.isSection = true});
    for (const auto& [key, lesson] : record.lessons) {
        Node& table = lessons.add(key, {.isSection = true});
        table.add("last_step", nodeOf(lesson.lastStep));
        if (!lesson.folder.empty())
            table.add("folder", nodeOf(lesson.folder));
        Node& steps = table.add("steps", {.isSection = true});
        for (const auto& [id, step] : lesson.steps)
            steps.add(id, stepTable(step));
    }
    file.add("end", {.isSection = true});
    return writeToml(file);
}

} // namespace dtlab

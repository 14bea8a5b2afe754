#include "app/commands.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "core/files/writer.h"
#include "lessons/progress/marking.h"
#include "ui/text/language.h"

#include <algorithm>

namespace dtlab {
namespace {

Result<std::vector<Examiner>> examinersFor(const std::string& name)
{
    return lessonsNamed(name.empty() ? "all" : name)
        .and_then([](const std::vector<CourseEntry>& entries) -> Result<std::vector<Examiner>> {
            std::vector<Examiner> examiners;
            for (const CourseEntry& entry : entries) {
                const Result<Lesson> lesson = loadLesson(entry.folder);
                if (!lesson)
                    return failure(lesson.error());
                examiners.emplace_back(recordKey(entry, *lesson), *lesson);
            }
            return examiners;
        });
}

std::vector<Mark> allMarks(std::vector<Examiner>& examiners, const Record& record)
{
    std::vector<Mark> marks;
    for (Examiner& examiner : examiners)
        std::ranges::move(examiner.marksOf(record), std::back_inserter(marks));
    return marks;
}

/// The totals, then a cell for each mark.
std::vector<std::string> cellsOf(const std::vector<Mark>& marks)
{
    const auto count = [&](const auto& counts) {
        return std::to_string(std::ranges::count_if(marks, counts));
    };
    std::vector<std::string> cells{
        count([](const Mark& mark) { return mark.kind == Mark::Kind::Question; }),
        count([](const Mark& mark) { return mark.kind == Mark::Kind::Question && mark.right.has_value(); }),
        count([](const Mark& mark) { return mark.kind == Mark::Kind::Question && mark.right == true; }),
        count([](const Mark& mark) { return mark.kind == Mark::Kind::Task; }),
        count([](const Mark& mark) { return mark.kind == Mark::Kind::Task && mark.right == true; })};
    for (const Mark& mark : marks)
        cells.emplace_back(!mark.right ? "" : *mark.right ? "1" : "0");
    return cells;
}

} // namespace

Result<Exit> markCommand(const Arguments& arguments)
{
    if (arguments.files.empty())
        return failure(phrase("Name the files of progress that were handed in."));
    Result<std::vector<Examiner>> examiners = examinersFor(arguments.lesson);
    if (!examiners)
        return failure(examiners.error());

    const std::vector<Mark> blank = allMarks(*examiners, {});
    print("file,name,predictions,answered,right,tasks,solved");
    for (const Mark& mark : blank)
        print(',' + csvText(mark.name));
    print(",error\n");

    Exit status = Exit::Done;
    const Progress progress = terminalProgress();
    for (std::size_t i = 0; i < arguments.files.size(); ++i) {
        const std::string& file = arguments.files[i];
        const Result<Record> record = readRecord(QString::fromStdString(file));
        if (record) {
            print(csvText(file) + ',' + csvText(record->name) + ',' +
                  joined(cellsOf(allMarks(*examiners, *record)), ",") + ",\n");
        } else {
            warn(record.error());
            status = Exit::BadInput;
            print(csvText(file) + std::string(cellsOf(blank).size() + 2, ',') +
                  csvText(reported(record.error()).section('\n', 0, 0).toStdString()) + '\n');
        }
        partOf(progress, i, arguments.files.size())(1);
    }
    return status;
}

} // namespace dtlab

#include "app/commands.h"
#include "app/terminal.h"
#include "lessons/model/course.h"
#include "lessons/model/verify.h"
#include "ui/text/language.h"

namespace dtlab {

Result<Exit> verifyCommand(const Arguments& arguments)
{
    QStringList folders;
    for (const CourseEntry& entry : course())
        folders.append(entry.folder);
    if (!arguments.operand.empty())
        folders = {QString::fromStdString(arguments.operand)};

    Exit status = Exit::Done;
    for (const QString& folder : folders) {
        const Result<Lesson> lesson = loadLesson(folder);
        const Result<Verification> result = lesson.and_then(verify);
        if (!result)
            return failure(result.error());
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

#include "lessons/model/course.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "lessons/files/user_files.h"

#include <QDir>

#include <algorithm>

namespace dtlab {

std::vector<CourseEntry> course()
{
    const QDir top(":/course");
    std::vector<CourseEntry> entries;
    for (const QString& name : top.entryList(QDir::Dirs, QDir::Name)) {
        const QString folder = top.filePath(name);
        const auto proseOf = [&](const char* file) {
            return parseProse(readTextFile(folder + file).value(), file).value();
        };
        const Prose english = proseOf("/en.md");
        const Prose chinese = proseOf("/zh.md");
        entries.push_back({name.section('-', 1).toStdString(), folder,
                           bilingual(english.title, chinese.title),
                           bilingual(english.summary, chinese.summary)});
    }
    return entries;
}

Result<CourseEntry> courseEntry(const std::string& id)
{
    const std::vector<CourseEntry> entries = course();
    const auto found = std::ranges::find(entries, lowerCase(id), &CourseEntry::id);
    if (found == entries.end())
        return failure(withSuggestion(phrase("There is no lesson “%1”.").arg(id), id, idsOf(entries)));
    return *found;
}

} // namespace dtlab

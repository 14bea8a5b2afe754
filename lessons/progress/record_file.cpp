#include "lessons/progress/record_file.h"

#include "lessons/files/user_files.h"

#include <QDir>
#include <QLockFile>

namespace dtlab {
namespace {

constexpr const char* recordName = "progress.toml";
constexpr const char* firstFormatName = "progress.ini";

} // namespace

RecordFile::RecordFile(QString folder) : folder_(std::move(folder))
{
    change([](Record&) {});
}

void RecordFile::change(Change change)
{
    change(record_);
    if (folder_.isEmpty())
        return;
    unwritten_.push_back(std::move(change));

    constexpr int patienceMs = 2000;
    QDir().mkpath(folder_);
    QLockFile lock(pathOf("progress.lock"));
    const bool locked = lock.tryLock(patienceMs);
    const Result<void> written = load().and_then([&](const Record& stored) -> Result<void> {
        record_ = stored;
        for (const Change& each : unwritten_)
            each(record_);
        const std::string text = writeRecord(record_);
        if (text == writeRecord(stored) && QFile::exists(pathOf(recordName)))
            return {};
        if (!locked)
            return failure(phrase("The folder cannot be written to.").at({folder_.toStdString()}));
        return writeFile(pathOf(recordName), QByteArray::fromStdString(text));
    });
    if (written)
        unwritten_.clear();
    cannotWrite_ = written ? Message()
                           : phrase("Your progress is not being saved. %1: %2")
                                 .arg(written.error().place().source)
                                 .arg(written.error());
}

Result<Record> RecordFile::load()
{
    const QString path = pathOf(recordName);
    // If the file has gone while this window was open, what the window knows is the best there is.
    if (!QFile::exists(path))
        return record_.lessons.empty() ? readRecord(pathOf(firstFormatName)).value_or(record_) : record_;

    Result<Record> stored = readRecord(path);
    if (stored || isLaterRecord(path))
        return stored;
    const QString aside = unusedName("damaged");
    if (!QFile::rename(path, aside))
        return stored;
    setAside_ =
        phrase(
            "Your progress could not be read, and has been set aside as %1. To get it back, close dtlab, correct that file and rename it progress.toml. %2")
            .arg(aside.toStdString())
            .arg(stored.error().place().line > 0
                     ? phrase("Line %1: %2").arg(stored.error().place().line).arg(stored.error())
                     : stored.error());
    return record_;
}

void RecordFile::reset(const std::string& lesson)
{
    if (!folder_.isEmpty())
        QFile::copy(pathOf(recordName), unusedName("before-reset"));
    change([lesson](Record& record) {
        std::erase_if(record.lessons,
                      [&](const auto& entry) { return lesson.empty() || entry.first == lesson; });
    });
}

QString RecordFile::unusedName(const QString& kind) const
{
    for (int number = 1;; ++number)
        if (QString path = pathOf(QString("progress-%1-%2.toml").arg(kind).arg(number)); !QFile::exists(path))
            return path;
}

} // namespace dtlab

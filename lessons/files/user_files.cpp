#include "lessons/files/user_files.h"

#include "core/base/limits.h"
#include "lessons/files/encodings.h"
#include "lessons/files/file_names.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace dtlab {

Result<std::string> readTextFile(const QString& path, int mostMebibytes)
{
    const Place place{path.toStdString()};
    const QFileInfo info(openablePath(path));
    if (!info.exists())
        return failure(phrase("There is no such file.").at(place));
    if (info.isDir())
        return failure(phrase("This is a folder, not a file.").at(place));
    QFile file(info.filePath());
    if (!file.open(QIODevice::ReadOnly))
        return failure(phrase("The file cannot be read: %1").arg(file.errorString().toStdString()).at(place));

    const qint64 mostBytes = qint64{mostMebibytes} << 20;
    QByteArray bytes;
    // In pieces, because a pipe has no size to go by.
    for (QByteArray piece;
         file.size() <= mostBytes && bytes.size() <= mostBytes && !(piece = file.read(1 << 20)).isEmpty();)
        bytes += piece;
    if (std::max<qint64>(file.size(), bytes.size()) > mostBytes)
        return failure(phrase("A file may be at most %1 MiB.").arg(mostMebibytes).at(place));
    return decodedFile(bytes, place).map([](QString text) {
        return text.replace("\r\n", "\n").replace('\r', '\n').toStdString();
    });
}

Result<Node> readTomlFile(const QString& path)
{
    return readTextFile(path).and_then(
        [&](const std::string& text) { return parseToml(text, path.toStdString()); });
}

bool isRecordingFile(const QString& path)
{
    QFile file(openablePath(path));
    if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly))
        return false;
    // Only its ASCII, whatever the encoding.
    std::string start = file.read(256).toStdString();
    std::erase_if(start, [](char c) { return c == 0 || (c & 0x80) != 0; });
    return looksLikeRecording(start);
}

Result<Recording> readRecordingFile(const QString& path)
{
    return readTextFile(path, limits::logMebibytes).and_then([&](const std::string& text) {
        return readRecording(text, path.toStdString());
    });
}

Result<Node> readRecordingKeys(const QString& path)
{
    return readTextFile(path, limits::logMebibytes).and_then([&](const std::string& text) {
        return experimentKeysOf(text, path.toStdString());
    });
}

Result<LogTable> readLogFile(const QString& path)
{
    return readTextFile(path, limits::logMebibytes).and_then([&](const std::string& text) {
        return readLogTable(text, path.toStdString());
    });
}

FileLoader fileLoader()
{
    return [](const std::string& path, const Place& mention) {
        const QDir folder =
            mention.line > 0 ? QFileInfo(QString::fromStdString(mention.source)).dir() : QDir();
        return readTextFile(QDir::cleanPath(folder.filePath(QString::fromStdString(path))));
    };
}

Result<void> makeFolder(const QString& path)
{
    if (QDir().mkpath(path))
        return {};
    return failure(phrase("The folder cannot be made.").at({path.toStdString()}));
}

QByteArray spreadsheetBytes(const std::string& csv)
{
    const bool isAscii = std::ranges::all_of(csv, [](char c) { return (c & 0x80) == 0; });
    return (isAscii ? "" : byteOrderMark) + QByteArray::fromStdString(csv);
}

Result<void> writeFile(const QString& path, const QByteArray& content)
{
    return writeFile(path, [&](const TextSink& sink) {
        return sink({content.data(), static_cast<std::size_t>(content.size())});
    });
}

Result<void> writeFile(const QString& path, const std::function<bool(const TextSink&)>& produce)
{
    // A pipe or a device is written to. Only a file is replaced.
    const bool isStream = QFileInfo::exists(path) && !QFileInfo(path).isFile();
    QFile stream(path);
    QSaveFile replacement(writablePath(path));
    QFileDevice& file = isStream ? static_cast<QFileDevice&>(stream) : replacement;
    const TextSink sink = [&](std::string_view text) {
        return text.empty() || file.write(&text.front(), std::ssize(text)) == std::ssize(text);
    };
    // In Qt 6.4, commit() overlooks a failed write of what is still in its buffer.
    if (file.open(QIODevice::WriteOnly) && produce(sink) && file.flush() &&
        (isStream || replacement.commit()))
        return {};
    return failure(phrase("The file cannot be written: %1")
                       .arg(file.errorString().toStdString())
                       .at({path.toStdString()}));
}

} // namespace dtlab

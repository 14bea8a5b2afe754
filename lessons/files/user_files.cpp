#include "lessons/files/user_files.h"

#include "core/base/limits.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

namespace dtlab {
namespace {

std::optional<QString> decodedBy(QStringDecoder decoder, const QByteArray& bytes)
{
    if (!decoder.isValid())
        return std::nullopt;
    const QString text = decoder.decode(bytes);
    const bool clean =
        !decoder.hasError() && !text.contains(QChar::Null) && !text.contains(QChar::ReplacementCharacter);
    return clean ? std::optional(text) : std::nullopt;
}

std::optional<QString> decoded(const QByteArray& bytes)
{
    constexpr auto whole = QStringDecoder::Flag::Stateless;
    if (const auto marked = QStringDecoder::encodingForData(bytes))
        return decodedBy(QStringDecoder(*marked, whole), bytes);
    // Without a byte-order mark, UTF-16 gives itself away by the zero half of each ASCII character.
    if (const qsizetype zero = bytes.indexOf('\0'); zero >= 0)
        return decodedBy(
            QStringDecoder(zero % 2 == 1 ? QStringDecoder::Utf16LE : QStringDecoder::Utf16BE, whole), bytes);
    const std::optional<QString> utf8 = decodedBy(QStringDecoder(QStringDecoder::Utf8, whole), bytes);
    return utf8 ? utf8 : decodedBy(QStringDecoder("GB18030"), bytes);
}

} // namespace

Result<std::string> readTextFile(const QString& path, int mostMebibytes)
{
    const Place place{path.toStdString()};
    const QFileInfo info(path);
    if (!info.exists())
        return failure(phrase("There is no such file.").at(place));
    if (info.isDir())
        return failure(phrase("This is a folder, not a file.").at(place));
    QFile file(path);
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
    std::optional<QString> text = decoded(bytes);
    if (!text)
        return failure(phrase("This is not text in UTF-8, UTF-16 or GBK. Save it as UTF-8.").at(place));
    return text->replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

Result<Node> readTomlFile(const QString& path)
{
    return readTextFile(path).and_then(
        [&](const std::string& text) { return parseToml(text, path.toStdString()); });
}

bool isRecordingFile(const QString& path)
{
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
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
    return (isAscii ? "" : "\xEF\xBB\xBF") + QByteArray::fromStdString(csv);
}

Result<void> writeFile(const QString& path, const QByteArray& content)
{
    return writeFile(path, [&](const TextSink& sink) {
        return sink({content.data(), static_cast<std::size_t>(content.size())});
    });
}

Result<void> writeFile(const QString& path, const std::function<bool(const TextSink&)>& produce)
{
    QSaveFile file(path);
    const TextSink sink = [&](std::string_view text) {
        return text.empty() || file.write(&text.front(), std::ssize(text)) == std::ssize(text);
    };
    // In Qt 6.4, commit() overlooks a failed write of what is still in its buffer.
    if (file.open(QIODevice::WriteOnly) && produce(sink) && file.flush() && file.commit())
        return {};
    return failure(phrase("The file cannot be written: %1")
                       .arg(file.errorString().toStdString())
                       .at({path.toStdString()}));
}

} // namespace dtlab

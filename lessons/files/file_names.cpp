#include "lessons/files/file_names.h"

#include "core/base/text.h"
#include "lessons/files/encodings.h"

#include <QDir>
#include <QTemporaryDir>

#include <filesystem>
#include <map>

namespace dtlab {
namespace {

struct LinkedFile {
    std::string bytes;
    QString link;
};

/// By the name that is shown. It is filled from the command line, before any other thread starts.
std::map<QString, LinkedFile>& linkedFiles()
{
    static std::map<QString, LinkedFile> files;
    return files;
}

bool isUtf8(const std::string& bytes)
{
    return encodeUtf8(decodeUtf8(bytes)) == bytes;
}

/// Folder by folder, because the zip was unpacked somewhere whose name is in UTF-8.
QString spelled(const std::string& path, bool triesGbk)
{
    QStringList parts;
    for (const std::string& part : split(path, '/')) {
        const QByteArray bytes = QByteArray::fromStdString(part);
        const std::optional<QString> gbk = triesGbk ? decodedAsGbk(bytes) : std::nullopt;
        parts.append(isUtf8(part) ? QString::fromUtf8(bytes) : gbk.value_or(bytes.toPercentEncoding(" ,()")));
    }
    return parts.join('/');
}

} // namespace

std::string readableName(const std::string& bytes)
{
    std::error_code error;
    if (isUtf8(bytes) || !std::filesystem::is_regular_file(bytes, error))
        return encodeUtf8(decodeUtf8(bytes));

    const QString inGbk = spelled(bytes, true);
    const auto known = linkedFiles().find(inGbk);
    const bool isTaken = known == linkedFiles().end() ? QFile::exists(inGbk) : known->second.bytes != bytes;
    const QString name = isTaken ? spelled(bytes, false) : inGbk;

    // The link keeps the name's ending, by which an interpreter may go.
    static const QTemporaryDir links;
    if (!linkedFiles().contains(name) && links.isValid()) {
        const QString link =
            links.filePath(QString("%1.%2").arg(linkedFiles().size()).arg(QFileInfo(name).suffix()));
        std::filesystem::create_symlink(std::filesystem::absolute(bytes, error), link.toStdString(), error);
        linkedFiles()[name] = {bytes, link};
        if (name != spelled(bytes, false))
            noteAssumption(
                phrase("The names of some files are not in Unicode, and are shown as GBK (Chinese)."));
    }
    return name.toStdString();
}

QString openablePath(const QString& path)
{
    for (const auto& [name, file] : linkedFiles())
        if (QDir::cleanPath(name) == QDir::cleanPath(path))
            return file.link;
    return path;
}

QString writablePath(const QString& path)
{
    std::error_code error;
    return QDir::isRelativePath(path) && !isUtf8(std::filesystem::current_path(error).string())
               ? "/proc/self/cwd/" + path
               : path;
}

} // namespace dtlab

#pragma once

#include "core/base/limits.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/recording.h"
#include "core/experiment/tables.h"
#include "core/logs/table.h"

#include <QByteArray>
#include <QString>

// The one place where users' files are read and written. The core takes only UTF-8.

namespace dtlab {

/// A text file as UTF-8 with plain line ends, whether it was saved as UTF-8, UTF-16 or GBK.
Result<std::string> readTextFile(const QString& path, int mostMebibytes = limits::fileMebibytes);
Result<Node> readTomlFile(const QString& path);
/// Judges by its first line.
bool isRecordingFile(const QString& path);
Result<Recording> readRecordingFile(const QString& path);
/// Only the keys of its experiment.
Result<Node> readRecordingKeys(const QString& path);

Result<LogTable> readLogFile(const QString& path);

/// Finds files that an experiment file names next to that file, and others in the working folder.
FileLoader fileLoader();

/// With any folders above it. One that exists is no failure.
Result<void> makeFolder(const QString& path);

/// Without this at the start of a file, Excel garbles all but ASCII.
inline constexpr const char* byteOrderMark = "\xEF\xBB\xBF";
/// With that mark, if it needs it.
QByteArray spreadsheetBytes(const std::string& csv);

/// The file appears whole or not at all: a failure leaves the old one as it was.
Result<void> writeFile(const QString& path, const QByteArray& content);
/// Likewise, for content that is made piece by piece. If `produce` returns false, nothing is written.
Result<void> writeFile(const QString& path, const std::function<bool(const TextSink&)>& produce);

} // namespace dtlab

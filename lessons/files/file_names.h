#pragma once

#include <QString>

#include <string>

// On Linux a file's name is any bytes, and a zip from a Chinese Windows unpacks to names in GBK. Qt can only
// open names in UTF-8, so such a file gets a name to show, and a link by which to open it.

namespace dtlab {

/// The text for a word of the command line, or for a path that the system gave. No two files get the same.
std::string readableName(const std::string& bytes);
/// What to open, for a path that readableName() may have given.
QString openablePath(const QString& path);
/// What to write to. Qt makes that path absolute, which fails in a working folder with such a name.
QString writablePath(const QString& path);

} // namespace dtlab

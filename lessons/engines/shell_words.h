#pragma once

#include "core/base/result.h"

#include <QString>

#include <vector>

// Commands as people type them: splitting one into words, and quoting a word for one.

namespace dtlab {

enum class Shell { Posix, Windows };

#ifdef Q_OS_WIN
inline constexpr Shell nativeShell = Shell::Windows;
#else
inline constexpr Shell nativeShell = Shell::Posix;
#endif

/// As a POSIX shell would split it, but with nothing expanded. On Windows a backslash escapes nothing.
Result<std::vector<std::string>> wordsOfCommand(std::string_view command, Shell shell = nativeShell);

/// For Windows, that is for PowerShell. The Command Prompt reads it too, unless it needed single quotes.
QString quotedForShell(QString word, Shell shell = nativeShell);

} // namespace dtlab

#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"

#include <QString>

namespace dtlab {

/// Before anything is printed.
void prepareTerminal();

/// To stdout. Returns false once that can take no more.
bool print(std::string_view text);
void printLine(const QString& line);
/// All that the command prints goes to a file for a spreadsheet instead. If it returns false, none is
/// written.
Result<void> printInto(const std::string& path, const std::function<bool()>& command);
/// Whether all that was printed arrived.
Result<void> finishPrinting();

/// To stderr, with its place.
void warn(const Message& message);

/// Shows long work on stderr if that is a terminal, and wipes it away when the last copy goes.
Progress terminalProgress();

} // namespace dtlab

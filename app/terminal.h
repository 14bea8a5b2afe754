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
/// Whether all that was printed arrived.
Result<void> finishPrinting();

/// To stderr, with its place.
void warn(const Message& message);

/// Shows long work on stderr if that is a terminal, and wipes it away when the last copy goes.
Progress terminalProgress();

} // namespace dtlab

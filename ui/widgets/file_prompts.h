#pragma once

#include "core/base/result.h"

#include <QString>

#include <functional>

class QWidget;

// Each returns at once, and calls back when a file is chosen. A failure is shown to the user.

namespace dtlab {

using FileAction = std::function<Result<void>(const QString& path)>;

/// `suggestion` gives the name to start from, and the ending that a bare name gets.
void askToSave(QWidget* parent, const QString& suggestion, const QString& kind, FileAction save);
void askToOpen(QWidget* parent, const QString& filter, FileAction open);

} // namespace dtlab

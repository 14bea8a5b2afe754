#pragma once

#include "ui/document/any_document.h"
#include "ui/widgets/file_prompts.h"

namespace dtlab {

enum class WorkKind { Equations, Scene, Slides };

/// Its file's, if it has one.
QString nameOfWork(const QString& path, WorkKind kind);
/// Asks for a name, starting from `path` if it has one.
void askToSaveWork(QWidget* window, const QString& path, WorkKind kind, const FileAction& save);

/// Asks what is to become of unsaved changes. Unless the answer is to cancel, it then tries to close the
/// window again.
void askBeforeClosing(QWidget* window, AnyDocument& document, WorkKind kind, const FileAction& save);

} // namespace dtlab

#pragma once

#include "ui/document/any_document.h"
#include "ui/widgets/file_prompts.h"

namespace dtlab {

/// Its file's, if it has one.
QString nameOfWork(const QString& path, bool isScene);

/// Asks what is to become of unsaved changes. Unless the answer is to cancel, it then tries to close the
/// window again.
void askBeforeClosing(QWidget* window, AnyDocument& document, bool isScene, const FileAction& save);

} // namespace dtlab

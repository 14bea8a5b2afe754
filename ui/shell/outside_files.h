#pragma once

#include "ui/widgets/file_prompts.h"

namespace dtlab {

/// Opens a file that is dropped on the window, or that macOS asks the running program to open.
void acceptFilesFromOutside(QWidget& window, FileAction open);

} // namespace dtlab

#pragma once

#include "ui/shell/preferences.h"
#include "ui/widgets/file_prompts.h"

class QMenu;

namespace dtlab {

/// What the File menu can ask of its window.
struct FileActions {
    FileAction open; ///< Whatever kind of file it is.
    FileAction openLog;
    FileAction save;
    std::function<QString()> savedAs; ///< Empty where what is on show has no file.
    FileAction newLesson;
    std::function<void()> handout;
};

void fillFileMenu(QMenu& menu, QWidget* window, const Preferences& preferences, const FileActions& actions);

} // namespace dtlab

#pragma once

#include "ui/shell/closing.h"
#include "ui/shell/preferences.h"

class QMenu;

namespace dtlab {

/// What the File menu can ask of its window.
struct FileActions {
    FileAction open; ///< Whatever kind of file it is.
    FileAction openLog;
    FileAction save;
    std::function<QString()> savedAs; ///< Empty where what is on show has no file.
    std::function<WorkKind()> kind;
    FileAction newLesson;
    std::function<void()> handout;
};

void fillFileMenu(QMenu& menu, QWidget* window, const Preferences& preferences, const FileActions& actions);

} // namespace dtlab

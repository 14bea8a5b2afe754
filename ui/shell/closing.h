#pragma once

#include "ui/widgets/file_prompts.h"

namespace dtlab {

/// Something with changes that closing the window would lose.
struct UnsavedWork {
    QString path; ///< Empty if it has no file yet.
    FileAction save;
    std::function<void()> discard;
    std::function<void()> cancel;
};

/// Asks what is to become of it. Unless the answer is to cancel, it then tries to close the window again.
void askBeforeClosing(QWidget* window, const UnsavedWork& work);

} // namespace dtlab

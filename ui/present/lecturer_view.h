#pragma once

#include "ui/present/ink.h"
#include "ui/text/kit.h"

#include <QElapsedTimer>
#include <QWidget>

class QLabel;
class QScrollArea;

namespace dtlab {

/// What the lecturer sees: the whole text with its answers, the time, what comes next, and a pane to work
/// from. On a slide with no experiment, and while the pen or the pointer is in hand, a copy of the room's
/// view takes the pane's place.
class LecturerView : public QWidget {
public:
    LecturerView(Kit kit, Presentation& presentation, Ink& ink, const QElapsedTimer& clock, QWidget* room);

private:
    void showNotes();
    void showNext();

    Kit kit_;
    Presentation& presentation_;
    QScrollArea* notes_;
    QLabel* next_;
    int notedSlide_ = -1;
    BackgroundJob measuring_;
};

/// The keys of a presentation, in a line.
QString presentationKeys();

} // namespace dtlab

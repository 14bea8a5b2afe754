#pragma once

#include "ui/present/presentation.h"
#include "ui/text/kit.h"

#include <QElapsedTimer>
#include <QWidget>

class QLabel;
class QScrollArea;

namespace dtlab {

/// What the lecturer sees: the whole text with its answers, the time, what comes next, and a pane to work
/// from.
class LecturerView : public QWidget {
public:
    LecturerView(Kit kit, Presentation& presentation, const QElapsedTimer& clock);

private:
    void showNotes();
    void showNext();

    Kit kit_;
    Presentation& presentation_;
    QScrollArea* notes_;
    QLabel* next_;
    BackgroundJob measuring_;
};

/// The keys of a presentation, in a line.
QString presentationKeys();

} // namespace dtlab

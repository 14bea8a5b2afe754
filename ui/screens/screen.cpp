#include "ui/screens/screen.h"

#include "ui/widgets/parts.h"

#include <QKeyEvent>

namespace dtlab {

void Screen::setPanes(QWidget* left, QWidget* right, int leftShare, int rightShare)
{
    makeColumn(this, {}, 0)->addWidget(makePanes(left, right, leftShare, rightShare));
}

void Screen::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Space: playback().toggle(); break;
    case Qt::Key_Left: playback().stepBy(-1); break;
    case Qt::Key_Right: playback().stepBy(1); break;
    case Qt::Key_Home: playback().restart(); break;
    case Qt::Key_End: playback().seek(playback().end()); break;
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace dtlab

#include "ui/screens/screen.h"

#include "ui/widgets/parts.h"

#include <QKeyEvent>
#include <QSplitter>

namespace dtlab {

void Screen::setPanes(QWidget* left, QWidget* right, int leftShare, int rightShare)
{
    auto* splitter = new QSplitter;
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(left);
    splitter->addWidget(right);
    // Sizes beyond the window's are scaled down to fit, and keep their ratio.
    splitter->setSizes({100 * leftShare, 100 * rightShare});
    makeColumn(this, {}, 0)->addWidget(splitter);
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

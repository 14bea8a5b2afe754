#include "ui/screens/screen.h"

#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/tab_order.h"

#include <QKeyEvent>
#include <QToolTip>

namespace dtlab {
namespace {

/// Its own, or else that of whatever it is a part of.
void showTipOf(QWidget* control)
{
    while (control && control->toolTip().isEmpty())
        control = control->parentWidget();
    if (control)
        QToolTip::showText(control->mapToGlobal(control->rect().center()), control->toolTip(), control);
}

} // namespace

Screen::Screen()
{
    setFocusPolicy(Qt::ClickFocus);
    catchLostFocus(this);
}

void Screen::setPanes(QWidget* left, QWidget* right, int leftShare, int rightShare)
{
    makeColumn(this, {}, 0)->addWidget(makePanes(left, right, leftShare, rightShare));
}

void Screen::keyPressEvent(QKeyEvent* event)
{
    if (event->keyCombination() == (Qt::CTRL | Qt::Key_F1)) {
        showTipOf(focusWidget());
        return;
    }
    switch (event->key()) {
    case Qt::Key_Space: playback().toggle(); break;
    case Qt::Key_Return:
    case Qt::Key_Enter: pressFocusedButton(); break;
    case Qt::Key_Left: playback().stepBy(-1); break;
    case Qt::Key_Right: playback().stepBy(1); break;
    case Qt::Key_Home: playback().restart(); break;
    case Qt::Key_End: playback().seek(playback().end()); break;
    default: QWidget::keyPressEvent(event);
    }
}

bool Screen::focusNextPrevChild(bool next)
{
    // A control that is on its way out would be left behind by a new order, so it hands on by the old one.
    const QWidget* from = focusWidget();
    if (from == this || (from && from->isVisible() && (from->focusPolicy() & Qt::TabFocus) != 0))
        orderTabsByLayout(this);
    return QWidget::focusNextPrevChild(next);
}

} // namespace dtlab

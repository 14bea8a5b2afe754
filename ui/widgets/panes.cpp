#include "ui/widgets/panes.h"

#include "ui/text/language.h"

#include <QKeyEvent>
#include <QPainter>

namespace dtlab {
namespace {

constexpr int dividerWidth = 1;
constexpr int focusedDividerWidth = 4;

class Divider : public QSplitterHandle {
public:
    explicit Divider(QSplitter* panes) : QSplitterHandle(Qt::Horizontal, panes)
    {
        setAccessibleName(say("Divider"));
        setFocusPolicy(Qt::TabFocus);
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        constexpr int stride = 24;
        if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
            moveSplitter(x() + (event->key() == Qt::Key_Left ? -stride : stride));
        else
            QSplitterHandle::keyPressEvent(event);
    }

    void focusInEvent(QFocusEvent* /*event*/) override { splitter()->setHandleWidth(focusedDividerWidth); }
    void focusOutEvent(QFocusEvent* /*event*/) override { splitter()->setHandleWidth(dividerWidth); }

    void paintEvent(QPaintEvent* event) override
    {
        if (hasFocus())
            QPainter(this).fillRect(rect(), palette().highlight());
        else
            QSplitterHandle::paintEvent(event);
    }
};

} // namespace

Panes::Panes()
{
    setHandleWidth(dividerWidth);
    setChildrenCollapsible(false);
}

QSplitterHandle* Panes::createHandle()
{
    return new Divider(this);
}

} // namespace dtlab

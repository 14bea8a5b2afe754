#include "ui/widgets/tab_order.h"

#include <QLayout>
#include <QWidget>

namespace dtlab {
namespace {

QList<QWidget*> widgetsIn(const QLayout& layout)
{
    QList<QWidget*> widgets;
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        if (QWidget* widget = item->widget())
            widgets.append(widget);
        else if (const QLayout* inner = item->layout())
            widgets.append(widgetsIn(*inner));
    }
    return widgets;
}

/// Puts the controls inside `parent` after `last`, and returns the last of them.
QWidget* chainControls(const QWidget& parent, QWidget* last)
{
    // Splitters and scroll areas have no layout.
    const QList<QWidget*> parts = parent.layout() ? widgetsIn(*parent.layout())
                                                  : parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    for (QWidget* part : parts) {
        if (part->isWindow())
            continue;
        if ((part->focusPolicy() & Qt::TabFocus) != 0 && !part->focusProxy()) {
            QWidget::setTabOrder(last, part);
            last = part;
        }
        last = chainControls(*part, last);
    }
    return last;
}

} // namespace

void orderTabsByLayout(QWidget* top)
{
    chainControls(*top, top);
}

} // namespace dtlab

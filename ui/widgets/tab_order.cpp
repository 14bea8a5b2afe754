#include "ui/widgets/tab_order.h"

#include <QLayout>
#include <QSplitter>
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

QList<QWidget*> partsOf(const QWidget& parent)
{
    if (const auto* panes = qobject_cast<const QSplitter*>(&parent)) {
        QList<QWidget*> parts;
        for (int index = 0; index < panes->count(); ++index)
            parts << panes->handle(index) << panes->widget(index);
        return parts;
    }
    return parent.layout() ? widgetsIn(*parent.layout())
                           : parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
}

/// Puts the controls inside `parent` after `last`, and returns the last of them.
QWidget* chainControls(const QWidget& parent, QWidget* last)
{
    for (QWidget* part : partsOf(parent)) {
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

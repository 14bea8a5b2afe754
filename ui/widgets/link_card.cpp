#include "ui/widgets/link_card.h"

#include "ui/widgets/parts.h"

#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QVBoxLayout>

namespace dtlab {

LinkCard::LinkCard(Theme theme, const QString& title, const QString& words)
    : theme_(std::move(theme)), column_(makeColumn(this, QMargins(11, 7, 10, 7) * theme_.zoom, 2))
{
    setAccessibleName(title);
    setAccessibleDescription(words);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    column_->addWidget(makeParagraph(title, theme_.font(14, QFont::DemiBold)));
    if (!words.isEmpty())
        column_->addWidget(makeParagraph(words, theme_.font(12), "quiet"));
}

void LinkCard::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

void LinkCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus()    ? QPen(theme_.ink, 1.5)
                   : isChecked() ? QPen(theme_.accent, 1.5)
                                 : QPen(theme_.line));
    painter.setBrush(isChecked() || underMouse() ? theme_.tint : theme_.page);
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 8, 8);
}

} // namespace dtlab

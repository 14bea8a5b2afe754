#include "ui/widgets/switch.h"

#include <QPainter>

namespace dtlab {

Switch::Switch(Theme theme, const QString& text) : QCheckBox(text), theme_(std::move(theme))
{
    setAccessibleName(text);
    setFocusPolicy(Qt::TabFocus);
}

QSize Switch::sizeHint() const
{
    return {theme_.px(42) + fontMetrics().horizontalAdvance(text()), theme_.px(24)};
}

void Switch::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double radius = theme_.px(8.5);
    const QRectF track(1, height() / 2.0 - radius, 3.6 * radius, 2 * radius);
    painter.setPen(hasFocus() ? QPen(theme_.ink, 1.5) : Qt::NoPen);
    painter.setBrush(isChecked() && isEnabled() ? theme_.accent : theme_.faint);
    painter.drawRoundedRect(track, radius, radius);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme_.page);
    painter.drawEllipse(
        QPointF(isChecked() ? track.right() - radius : track.left() + radius, track.center().y()),
        radius - 2.5, radius - 2.5);
    painter.setPen(isEnabled() ? theme_.ink : theme_.faint);
    painter.drawText(rect().adjusted(theme_.px(39), 0, 0, 0), Qt::AlignVCenter, text());
}

} // namespace dtlab

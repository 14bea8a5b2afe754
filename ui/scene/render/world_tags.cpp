#include "ui/scene/render/world_tags.h"

#include "ui/style/icons.h"
#include "ui/text/language.h"

#include <QPainter>

namespace dtlab {

void paintWorldTag(QPainter& painter, QSize size, const WorldTag& tag, const QString& reading,
                   const Theme& theme)
{
    const bool isRun = tag.role == SceneVariant::Role::Run;
    const bool isCorrect = tag.role == SceneVariant::Role::Correct;
    const QColor colour = isRun ? theme.styleOf(tag.look).colour : isCorrect ? theme.good : theme.bad;
    painter.setFont(isRun ? theme.font(14, QFont::DemiBold) : theme.font(16, QFont::Bold));
    const double side = theme.px(30);
    const double indent = isRun ? 12 : side; // A verdict has an icon.
    const QString word = painter.fontMetrics().elidedText(worded(tag.label), Qt::ElideRight,
                                                          static_cast<int>(size.width() - indent - 32));
    const QRectF box(10, 10, indent + painter.fontMetrics().horizontalAdvance(word) + 12, side);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(box, 8, 8);
    if (!isRun)
        paintIcon(painter, isCorrect ? Icon::Tick : Icon::Cross,
                  QRectF(10, 10, side, side).adjusted(6, 6, -6, -6), theme.page);
    painter.setPen(theme.page);
    painter.drawText(box.adjusted(indent, 0, 0, 0), Qt::AlignVCenter, word);

    // The reading loses its name if there is no room for that, and goes to the bottom if there is still none.
    QRectF rest(box.right() + 8, box.top(), size.width() - box.right() - 20, side);
    const auto fits = [&](const QString& text) {
        return painter.fontMetrics().horizontalAdvance(text) < rest.width();
    };
    const QString number = reading.section(say("%1: %2").arg("", ""), -1);
    if (!fits(number))
        rest = QRectF(10, size.height() - side - 4, size.width() - 22, side);
    painter.setPen(colour);
    painter.drawText(rest, Qt::AlignVCenter | Qt::AlignRight, fits(reading) ? reading : number);
}

WorldCell cellOf(std::size_t world, std::size_t count, SceneVariant::Role role)
{
    const int rows = count <= 3 ? 1 : 2;
    const int columns = (static_cast<int>(count) + rows - 1) / rows;
    // The correct world stands to the left of the broken one.
    const auto place = static_cast<int>(role == SceneVariant::Role::Run ? world : count - 1 - world);
    return {place % columns, place / columns, columns, rows};
}

} // namespace dtlab

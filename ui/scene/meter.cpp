#include "ui/scene/meter.h"

#include "ui/text/language.h"
#include "ui/text/numbers.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace dtlab {

Meter::Meter(const Theme& theme, ScenePlayer& player) : theme_(theme), player_(player)
{
    setAccessibleName(say("Meter"));
    setToolTip(say(
        "At rest, contacts give the bodies that are awake exactly m·g·Δt in each step. Click a reading to chart it."));
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setFixedHeight(theme.px(42));
    for (const auto signal : {&ScenePlayer::worldChanged, &ScenePlayer::chartsReplaced})
        connect(&player, signal, this, qOverload<>(&QWidget::update));
}

std::vector<Meter::Cell> Meter::cells() const
{
    const Measurements& now = player_.run().measurements();
    const auto compact = [](double value) {
        return std::abs(value) < 1e4 ? withDecimals(value, 2) : readable(value);
    };
    const auto impulse = [](double value) { return readable(std::abs(value) < 1e-9 ? 0 : value); };
    using enum ChartKind;
    return {
        {Support, say("Support / m·g·Δt"),
         QString("%1 / %2 N·s").arg(impulse(now.support), impulse(now.weight)), 0.29},
        {Energy, worded(infoOn(Energy).name), compact(now.energy()) + " J", 0.18},
        {Penetration, worded(infoOn(Penetration).name), compact(1000 * now.penetration) + " mm", 0.18},
        player_.run().world().cloths.empty() && !player_.run().world().joints.empty()
            ? Cell{JointGap, worded(infoOn(JointGap).name), compact(1000 * now.jointGap) + " mm", 0.16}
            : Cell{Stretch, worded(infoOn(Stretch).name), compact(100 * now.stretch) + " %", 0.16},
        {Turnover, worded(infoOn(Turnover).name), withDecimals(100 * now.turnover, 0) + " %", 0.19},
    };
}

void Meter::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme_.panel);
    painter.fillRect(0, height() - 1, width(), 1, theme_.line);
    QRectF room(0, 4, 0, height() - 9);
    for (const Cell& cell : cells()) {
        room.setLeft(room.right());
        room.setWidth(cell.share * width());
        const QRectF inside = room.adjusted(14, 0, 0, 0);
        const auto write = [&](const QString& text, const QFont& font, const QColor& colour,
                               Qt::Alignment where) {
            painter.setFont(font);
            painter.setPen(colour);
            painter.drawText(
                inside, static_cast<int>(where),
                painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(inside.width())));
        };
        const bool isChosen = hasFocus() && cell.kind == player_.chartKinds().front();
        write(cell.name, theme_.font(12), isChosen ? theme_.accent : theme_.quiet, Qt::AlignTop);
        write(cell.value, theme_.font(14, QFont::DemiBold), isChosen ? theme_.accent : theme_.ink,
              Qt::AlignBottom);
    }
    if (hasFocus()) {
        painter.setPen(QPen(theme_.accent, 2));
        painter.drawRect(rect().adjusted(1, 1, -1, -1));
    }
}

void Meter::mousePressEvent(QMouseEvent* event)
{
    double right = 0;
    for (const Cell& cell : cells()) {
        right += cell.share * width();
        if (event->position().x() < right) {
            player_.setChartKinds({cell.kind, ChartKind::Phase});
            return;
        }
    }
}

void Meter::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) {
        QWidget::keyPressEvent(event);
        return;
    }
    std::vector<Cell> ahead = cells();
    if (event->key() == Qt::Key_Left)
        std::ranges::reverse(ahead);
    const auto charted = std::ranges::find(ahead, player_.chartKinds().front(), &Cell::kind);
    const Cell& next = charted == ahead.end() || charted + 1 == ahead.end() ? ahead.front() : *(charted + 1);
    player_.setChartKinds({next.kind, ChartKind::Phase});
    setAccessibleDescription(say("%1: %2").arg(next.name, next.value));
}

/// Only now, or a screen reader would be interrupted at every step.
void Meter::focusInEvent(QFocusEvent* event)
{
    QStringList readings;
    for (const Cell& cell : cells())
        readings.append(say("%1: %2").arg(cell.name, cell.value));
    setAccessibleDescription(readings.join('\n'));
    QWidget::focusInEvent(event);
}

} // namespace dtlab

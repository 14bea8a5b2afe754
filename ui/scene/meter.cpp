#include "ui/scene/meter.h"

#include "ui/text/language.h"
#include "ui/text/numbers.h"

#include <QMouseEvent>
#include <QPainter>

namespace dtlab {

Meter::Meter(const Theme& theme, ScenePlayer& player) : theme_(theme), player_(player)
{
    setAccessibleName(say("Meter"));
    setToolTip(say(
        "At rest, contacts give the bodies that are awake exactly m·g·Δt in each step. Click a reading to chart it."));
    setCursor(Qt::PointingHandCursor);
    setFixedHeight(theme.px(42));
    connect(&player, &ScenePlayer::worldChanged, this, qOverload<>(&QWidget::update));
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
        {Stretch, worded(infoOn(Stretch).name), compact(100 * now.stretch) + " %", 0.16},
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
        write(cell.name, theme_.font(12), theme_.quiet, Qt::AlignTop);
        write(cell.value, theme_.font(14, QFont::DemiBold), theme_.ink, Qt::AlignBottom);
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

} // namespace dtlab

#include "ui/charts/chart_axes.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLegend>
#include <QLineSeries>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace dtlab {

namespace {

/// A journal's frame: closed, with ticks that point inwards from all four sides.
void paintClosedFrame(QPainter& painter, const PlotArea& area, const Theme& theme)
{
    const QRectF& plot = area.plot;
    QPainterPath path;
    const auto addTick = [&](bool isAcross, double share, double length) {
        const QPointF low =
            plot.bottomLeft() + share * (isAcross ? QPointF(plot.width(), 0) : QPointF(0, -plot.height()));
        const QPointF span = isAcross ? QPointF(0, -plot.height()) : QPointF(plot.width(), 0);
        const QPointF inwards = length * theme.zoom * span / span.manhattanLength();
        path.addPolygon(QPolygonF{low, low + inwards});
        path.addPolygon(QPolygonF{low + span, low + span - inwards});
    };
    for (const bool isAcross : {true, false}) {
        const std::vector<Tick>& ticks = isAcross ? area.xTicks : area.yTicks;
        for (const Tick& tick : ticks)
            addTick(isAcross, tick.share, 5);
        for (const double share : minorTicks(isAcross ? area.x : area.y, ticks))
            addTick(isAcross, share, 2.6);
    }
    path.addRect(plot);
    painter.strokePath(path, QPen(theme.ink, 0.75 * theme.zoom, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
}

} // namespace

struct ChartAxes::Items {
    /// Qt sees every axis run from 0 to 1, so no range can upset it.
    struct Side {
        QCategoryAxis* axis = new QCategoryAxis;
        std::vector<Tick> ticks;

        void show(const std::vector<Tick>& wanted)
        {
            if (wanted == ticks)
                return;
            // Or Qt would lay out the whole axis again for every label.
            QSignalBlocker quiet(axis);
            for (const Tick& tick : ticks)
                axis->remove(tick.html);
            ticks = wanted;
            axis->setStartValue(-1);
            for (const Tick& tick : ticks)
                axis->append(tick.html, std::clamp(tick.share, 1e-6, 1 - 1e-6));
            quiet.unblock();
            emit axis->categoriesChanged();
        }
    };

    Theme theme;
    QGraphicsScene scene;
    QChart* chart = new QChart;
    Side x;
    Side y;
};

ChartAxes::ChartAxes(const Theme& theme) : items_(std::make_unique<Items>())
{
    QChart* chart = items_->chart;
    items_->theme = theme;
    items_->scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    items_->scene.addItem(chart);
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    auto* domain = new QLineSeries;
    chart->addSeries(domain);

    for (const auto& [axis, edge] :
         {std::pair(items_->x.axis, Qt::AlignBottom), std::pair(items_->y.axis, Qt::AlignLeft)}) {
        chart->addAxis(axis, edge);
        domain->attachAxis(axis);
        axis->setRange(0, 1);
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setTruncateLabels(false);
        axis->setLabelsFont(tickFont(theme));
        axis->setLabelsColor(theme.serif ? theme.ink : theme.quiet);
        axis->setLineVisible(!theme.serif);
        axis->setGridLineVisible(!theme.serif);
        axis->setLinePen(QPen(theme.faint, theme.px(1)));
        axis->setGridLinePen(QPen(theme.grid, theme.px(1)));
    }
}

ChartAxes::~ChartAxes() = default;

void ChartAxes::paint(QPainter& painter, const PlotArea& area)
{
    items_->x.show(area.xTicks);
    items_->y.show(area.yTicks);
    const QRectF whole({}, area.size);
    QChart* chart = items_->chart;
    if (chart->geometry() != whole) // Even for the same size, Qt would measure every label.
        chart->setGeometry(whole);
    chart->setPlotArea(area.plot);
    chart->layout()->invalidate();
    chart->layout()->activate();
    items_->scene.render(&painter, whole, whole);
    if (items_->theme.serif)
        paintClosedFrame(painter, area, items_->theme);
}

} // namespace dtlab

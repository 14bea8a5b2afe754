#include "ui/charts/chart_grid.h"

#include "ui/charts/tiles.h"
#include "ui/text/numbers.h"
#include "ui/widgets/parts.h"

#include <utility>

namespace dtlab {

ChartGrid::ChartGrid(Kit kit, ChartView::Options options) : kit_(std::move(kit)), options_(options)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumSize(260, 170);
}

void ChartGrid::setDecorator(std::function<void(std::vector<Chart>&)> decorate)
{
    if (!decorate_)
        undecorated_ = shownCharts();
    decorate_ = std::move(decorate);
    setCharts(undecorated_);
}

void ChartGrid::applyDecorator(std::vector<Chart>& charts)
{
    if (!decorate_)
        return;
    undecorated_ = charts;
    decorate_(charts);
}

void ChartGrid::setCharts(std::vector<Chart> charts)
{
    applyDecorator(charts);
    // A view is told once whether it draws a legend.
    const bool hasOwnLegends = options_.ownLegend && !needSharedLegend(charts);
    const std::size_t kept =
        std::exchange(hasOwnLegends_, hasOwnLegends) == hasOwnLegends ? charts.size() : 0;
    for (; views_.size() > kept; views_.pop_back())
        discard(views_.back());
    while (views_.size() < charts.size())
        addView();

    outlines_.clear();
    for (std::size_t i = 0; i < charts.size(); ++i) {
        Chart& outline = outlines_.emplace_back(Chart{.kind = charts[i].kind,
                                                      .x = charts[i].x,
                                                      .equalAspect = charts[i].equalAspect,
                                                      .tex = charts[i].tex,
                                                      .takesAnswer = charts[i].takesAnswer});
        for (const Series& series : charts[i].series)
            outline.series.push_back({series.role, series.label, series.look});
        views_[i]->setChart(std::move(charts[i]));
    }
    arrange();
    update();
    emit chartsChanged();
}

void ChartGrid::extendCharts(std::vector<Chart> charts)
{
    applyDecorator(charts);
    for (std::size_t i = 0; i < std::min(charts.size(), views_.size()); ++i)
        views_[i]->extendChart(std::move(charts[i]));
}

std::vector<Chart> ChartGrid::shownCharts() const
{
    std::vector<Chart> charts;
    charts.reserve(views_.size());
    for (const ChartView* view : views_)
        charts.push_back(view->shownChart());
    return charts;
}

void ChartGrid::keepZoomIn(ChartSetup& setup) const
{
    for (std::size_t i = 0; i < views_.size(); ++i) {
        const AxesChoice& choice = views_[i]->choice();
        if (!choice.x && !choice.log)
            continue;
        const auto tidy = [](const std::optional<Range>& range) {
            return range ? std::optional(Range{snapped(range->min, range->span() / 2000),
                                               snapped(range->max, range->span() / 2000)})
                         : range;
        };
        AxesChoice& axes = setup.axes[outlines_[i].kind];
        axes = {tidy(choice.x), tidy(choice.y), choice.log ? choice.log : axes.log, axes.equal};
    }
}

void ChartGrid::setTime(double time)
{
    time_ = time;
    for (ChartView* view : views_)
        view->setTime(time);
}

void ChartGrid::addView()
{
    const int index = static_cast<int>(views_.size());
    ChartView::Options options = options_;
    options.ownLegend = hasOwnLegends_;
    ChartView* view = views_.emplace_back(new ChartView(kit_, options));
    view->setParent(this);
    view->setTime(time_);
    view->show();
    connect(view, &ChartView::hovered, this, [this](std::optional<double> time) {
        for (ChartView* other : views_)
            other->setHoverTime(time);
    });
    connect(view, &ChartView::handleMoved, this,
            [this, view](const Point& to) { emit handleMoved(view->shownChart(), to); });
    connect(view, &ChartView::startAdded, this,
            [this, view](const Point& at) { emit startAdded(view->shownChart(), at); });
    connect(view, &ChartView::drawn, this, &ChartGrid::drawn);
    connect(view, &ChartView::addedStartsRemoved, this, &ChartGrid::addedStartsRemoved);
    connect(view, &ChartView::exportRequested, this, [this, index] { emit exportRequested(index); });
}

QRectF ChartGrid::legendRoom() const
{
    const double margin = kit_.theme.px(10);
    const double room = width() - 2 * margin;
    return {margin, 0, room, hasOwnLegends_ ? 0 : Legend(outlines_, kit_.theme).heightFor(room)};
}

void ChartGrid::arrange()
{
    const std::vector<QRectF> tiles =
        tilesFor(outlines_, QRectF(rect()).adjusted(0, legendRoom().height() + 2, 0, 0));
    for (std::size_t i = 0; i < views_.size(); ++i)
        views_[i]->setGeometry(tiles[i].toRect());
}

void ChartGrid::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void ChartGrid::paintEvent(QPaintEvent* /*event*/)
{
    if (hasOwnLegends_)
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    Legend(outlines_, kit_.theme).paint(painter, legendRoom());
}

} // namespace dtlab

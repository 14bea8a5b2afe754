#include "ui/charts/chart_view.h"

#include "core/charts/framing.h"
#include "ui/charts/readout.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

#include <utility>

namespace dtlab {
namespace {

/// All that is written around the plot, apart from the ticks.
QStringList frameWordsOf(const Chart& chart, bool withLegend)
{
    QStringList words{worded(chart.title),
                      worded(chart.caption),
                      worded(chart.x.name),
                      worded(chart.y.name),
                      QString::fromStdString(chart.x.symbol + chart.x.unit + chart.y.symbol + chart.y.unit),
                      chart.series.empty() ? "" : "+"};
    if (withLegend)
        for (const Series& series : chart.series)
            words.append(worded(series.label));
    return words;
}

} // namespace

ChartView::ChartView(Kit kit, Options options) : kit_(std::move(kit)), options_(options), axes_(kit_.theme)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    click_.setSingleShot(true);
    click_.setInterval(std::min(QApplication::doubleClickInterval(), 300));
    connect(&click_, &QTimer::timeout, this, [this] { emit startAdded(pressedValue_); });
    connect(kit_.typesetter, &Typesetter::ready, this, [this] {
        if (!chart_.tex.empty())
            update();
    });
}

void ChartView::setChart(Chart chart)
{
    replaceChart(std::move(chart));
    describe();
    // Once its size and its time are settled, and before anything is painted.
    QMetaObject::invokeMethod(this, [this] { drawAhead(); }, Qt::QueuedConnection);
}

void ChartView::replaceChart(Chart chart)
{
    if (chart.takesAnswer != chart_.takesAnswer || chart.kind != chart_.kind ||
        chart.y.symbol != chart_.y.symbol)
        choice_ = {};
    chart_ = std::move(chart);
    setAccessibleName(worded(chart_.title));
    invalidate();
}

void ChartView::extendChart(Chart chart)
{
    const std::optional<double> drawn = drawnUntil_;
    replaceChart(std::move(chart));
    drawnUntil_ = drawn;
}

void ChartView::describe()
{
    QStringList lines;
    for (const Series& series : chart_.series)
        lines.append(worded(series.label));
    lines.append(worded(chart_.caption));
    lines.append(
        chart_.takesAnswer
            ? say("The arrow keys draw your answer, and with Shift finely.")
            : say("Arrows pan, plus and minus zoom, comma and full stop read the values, and Enter opens the menu."));
    if (options_.draggable && chart_.handle)
        lines.append(say("Shift and an arrow move the ringed point."));
    lines.removeAll(QString());
    setAccessibleDescription(lines.join('\n'));
}

void ChartView::invalidate()
{
    drawingAhead_.finish();
    picture_.reset();
    drawnUntil_.reset();
    update();
}

Chart ChartView::shownChart() const
{
    Chart chart = chart_;
    applyChoice(chart, choice_);
    return chart;
}

void ChartView::setTime(double time)
{
    time_ = time;
    update();
}

void ChartView::setHoverTime(std::optional<double> time)
{
    if (std::exchange(hoverTime_, time) != time)
        update();
}

const ChartPicture& ChartView::picture()
{
    drawingAhead_.finish();
    if (!picture_ || picture_->area().size != size())
        return picture_.emplace(shownChart(), size(), kit_.theme, options_.ownLegend, kit_.typesetter);
    return *picture_;
}

QPointF ChartView::pixelOf(const Point& point)
{
    return picture().area().pixelOf(point);
}

/// Another thread works on a new chart's curves, while this one draws its axes and then the next chart's.
void ChartView::drawAhead()
{
    if (!isVisible() || picture_)
        return;
    const ChartPicture& shown = picture();
    drawingAhead_.start([&shown] { shown.curves(); });
    updateFrame(shown);
    drawingAhead_.start([this, &shown, from = std::exchange(drawnUntil_, time_), to = time_] {
        updateTrail(shown, from, to);
    });
}

void ChartView::updateFrame(const ChartPicture& shown)
{
    const QStringList words = frameWordsOf(chart_, options_.ownLegend);
    if (!framed_.matches(shown.area()) || words != frameWords_ ||
        frame_.devicePixelRatio() != devicePixelRatio()) {
        framed_ = shown.area();
        frameWords_ = words;
        if (frame_.size() != size() * devicePixelRatio())
            frame_ = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
        frame_.setDevicePixelRatio(devicePixelRatio());
        frame_.fill(kit_.theme.page);
        QPainter painter(&frame_);
        painter.setRenderHint(QPainter::Antialiasing);
        shown.paintFrame(painter, axes_);
        drawnUntil_.reset();
    }
}

void ChartView::updateTrail(const ChartPicture& shown, std::optional<double> from, double to)
{
    const bool afresh = !from || to < *from;
    if (!afresh && to == from)
        return;
    if (afresh)
        trail_ = frame_;
    QPainter painter(&trail_);
    painter.setRenderHint(QPainter::Antialiasing);
    if (afresh && options_.draggable)
        shown.paintFlow(painter);
    if (afresh)
        shown.curves().paintStill(painter);
    shown.curves().paintBetween(painter, afresh ? dawn : from.value_or(dawn), to);
}

void ChartView::paintEvent(QPaintEvent* /*event*/)
{
    const ChartPicture& shown = picture();
    updateFrame(shown);
    updateTrail(shown, std::exchange(drawnUntil_, time_), time_);
    QPainter painter(this);
    painter.drawImage(0, 0, trail_);
    painter.setRenderHint(QPainter::Antialiasing);
    shown.paintWords(painter, time_);
    shown.paintHeads(painter, time_);

    if (!chart_.tex.empty()) {
        // The old numbers fade until the new ones are typeset, rather than blink.
        const auto fresh =
            kit_.typesetter->find(QString::fromStdString(chart_.tex), Typesetter::Style::Display);
        formula_ = fresh ? fresh : formula_;
        painter.setOpacity(fresh ? 1 : 0.3);
        if (formula_)
            shown.paintFormula(painter, *formula_);
        painter.setOpacity(1);
    }
    if (const QPointF at = pixelOf(chart_.handle.value_or(gap)); options_.draggable && isOnHandle(at)) {
        painter.setPen(QPen(kit_.theme.accent, 2));
        painter.setBrush(faded(kit_.theme.accent, 0.15));
        painter.drawEllipse(at, 9, 9);
    }
    if (hoverTime_ && drag_ == Drag::None && chart_.kind != ChartKind::Step)
        paintReadout(painter, shown, *hoverTime_, kit_.theme);
    if (hasFocus()) {
        painter.setPen(kit_.theme.accent);
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }
}

bool ChartView::isOnHandle(QPointF pixel)
{
    return options_.draggable && chart_.handle && (pixelOf(*chart_.handle) - pixel).manhattanLength() < 16 &&
           picture().area().plot.adjusted(-8, -8, 8, 8).contains(pixel);
}

bool ChartView::takesStartAt(QPointF pixel)
{
    return options_.takesStarts && chart_.handle && chart_.kind == ChartKind::Phase &&
           picture().area().plot.contains(pixel);
}

void ChartView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || drag_ != Drag::None)
        return;
    drag_ = chart_.takesAnswer ? Drag::Pen : isOnHandle(event->position()) ? Drag::Handle : Drag::Pan;
    dragFrom_ = pressedAt_ = event->position();
    pressedValue_ = picture().area().valueAt(pressedAt_);
    if (drag_ == Drag::Pen)
        emit drawn(pressedValue_, true);
    if (drag_ == Drag::Handle) {
        // The axes hold still, or the handle would slide from under the pointer.
        choiceBeforeDrag_ = choice_;
        zoomTo(picture().area().plot);
    }
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF at = event->position();
    if (drag_ == Drag::Handle) {
        emit handleMoved(picture().area().valueAt(at));
    } else if (drag_ == Drag::Pen) {
        emit drawn(picture().area().valueAt(at), false);
    } else if (chart_.takesAnswer) {
        setCursor(Qt::CrossCursor);
    } else if (drag_ == Drag::Pan) {
        // A hand that shakes a little still clicks.
        if (dragFrom_ != pressedAt_ || (at - pressedAt_).manhattanLength() > 3)
            zoomTo(picture().area().plot.translated(std::exchange(dragFrom_, at) - at));
    } else {
        setCursor(isOnHandle(at) ? Qt::OpenHandCursor : Qt::ArrowCursor);
        emit hovered(isOnHandle(at) ? std::nullopt : timeUnder(picture(), at, time_));
    }
}

void ChartView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (drag_ == Drag::Pan && dragFrom_ == pressedAt_ && takesStartAt(pressedAt_))
        click_.start();
    endDrag();
}

void ChartView::endDrag()
{
    if (std::exchange(drag_, Drag::None) == Drag::Handle) {
        choice_ = choiceBeforeDrag_;
        invalidate();
    }
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    click_.stop();
    resetView();
}

void ChartView::wheelEvent(QWheelEvent* event)
{
    zoomBy(std::pow(0.9985, event->angleDelta().y()), event->position());
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    const QPointF centre = picture().area().plot.center();
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomBy(0.8, centre); break;
    case Qt::Key_Minus: zoomBy(1.25, centre); break;
    case Qt::Key_0: resetView(); break;
    case Qt::Key_Left: nudge({-1, 0}, event->modifiers()); break;
    case Qt::Key_Right: nudge({1, 0}, event->modifiers()); break;
    case Qt::Key_Up: nudge({0, -1}, event->modifiers()); break;
    case Qt::Key_Down: nudge({0, 1}, event->modifiers()); break;
    case Qt::Key_Comma: stepReadout(-1); break;
    case Qt::Key_Period: stepReadout(1); break;
    case Qt::Key_Return:
    case Qt::Key_Enter: openMenu(mapToGlobal(centre.toPoint())); break;
    case Qt::Key_Escape:
        event->setAccepted(hoverTime_.has_value());
        emit hovered(std::nullopt);
        break;
    default: QWidget::keyPressEvent(event);
    }
}

void ChartView::nudge(QPointF direction, Qt::KeyboardModifiers modifiers)
{
    if (chart_.takesAnswer) {
        nudgePen(direction, modifiers);
        return;
    }
    const PlotArea& area = picture().area();
    const QPointF across(direction.x() * area.plot.width(), direction.y() * area.plot.height());
    if (!modifiers.testFlag(Qt::ShiftModifier) || !options_.draggable || !chart_.handle)
        zoomTo(area.plot.translated(0.1 * across));
    else if (const Point to = area.valueAt(area.pixelOf(*chart_.handle) + 0.02 * across); !to.isGap())
        emit handleMoved(to);
}

void ChartView::nudgePen(QPointF direction, Qt::KeyboardModifiers modifiers)
{
    pen_ += direction * (modifiers.testFlag(Qt::ShiftModifier) ? 0.005 : 0.025);
    pen_ = {std::clamp(pen_.x(), 0.0, 1.0), std::clamp(pen_.y(), 0.0, 1.0)};
    const PlotArea& area = picture().area();
    const Point to = area.valueAt(area.plot.topLeft() +
                                  QPointF(pen_.x() * area.plot.width(), pen_.y() * area.plot.height()));
    emit drawn(to, false);
    setAccessibleDescription(readable(to.x) + ", " + readable(to.y));
}

void ChartView::stepReadout(int direction)
{
    const std::optional<double> time = timeBeside(picture(), hoverTime_, direction, time_);
    emit hovered(time);
    if (time)
        setAccessibleDescription(spokenReadout(chart_, *time));
}

void ChartView::focusOutEvent(QFocusEvent* event)
{
    emit hovered(std::nullopt);
    describe();
    QWidget::focusOutEvent(event);
}

void ChartView::leaveEvent(QEvent* /*event*/)
{
    emit hovered(std::nullopt);
}

void ChartView::contextMenuEvent(QContextMenuEvent* event)
{
    openMenu(event->globalPos());
}

void ChartView::openMenu(QPoint onScreen)
{
    endDrag(); // The menu would take the release that ends it.
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(say("Export this chart…"), this, &ChartView::exportRequested);
    if (const QPointF at = mapFromGlobal(onScreen); takesStartAt(at)) {
        menu->addAction(say("Add a start here"), this,
                        [this, start = picture().area().valueAt(at)] { emit startAdded(start); });
        menu->addAction(say("Remove the added starts"), this, &ChartView::addedStartsRemoved);
    }
    if (chart_.againstTime()) {
        QAction* log = menu->addAction(say("Logarithmic scale"), this, [this](bool on) {
            choice_ = {.log = on};
            invalidate();
        });
        log->setCheckable(true);
        log->setChecked(picture().chart().y.log);
    }
    menu->addAction(say("Reset the view"), this, &ChartView::resetView)->setEnabled(choice_.x || choice_.log);
    menu->popup(onScreen);
}

void ChartView::zoomTo(const QRectF& pixels)
{
    const Point low = picture().area().valueAt(pixels.bottomLeft());
    const Point high = picture().area().valueAt(pixels.topRight());
    const auto usable = [](double from, double to) {
        return to - from > 1e-10 * std::abs(to) && to - from > 1e-200 && to - from < 1e200;
    };
    if (!usable(low.x, high.x) || !usable(low.y, high.y))
        return;
    choice_.x = Range{low.x, high.x};
    choice_.y = Range{low.y, high.y};
    invalidate();
}

void ChartView::zoomBy(double factor, QPointF centre)
{
    const QRectF plot = picture().area().plot;
    zoomTo({centre + factor * (plot.topLeft() - centre), factor * plot.size()});
}

void ChartView::resetView()
{
    choice_ = {};
    invalidate();
}

} // namespace dtlab

#include "ui/charts/chart_picture.h"

#include "ui/charts/axis_title.h"
#include "ui/charts/pens.h"
#include "ui/text/language.h"

#include <algorithm>

namespace dtlab {

namespace {

double headingHeight(const Chart& chart, const Legend& legend, const Theme& theme)
{
    return theme.zoom * (chart.title.empty() && legend.empty() ? 10 : 27);
}

/// Before the tick labels are known: the least that they are likely to leave.
double headingWidth(QSizeF size, const Theme& theme)
{
    return size.width() - 95 * theme.zoom;
}

} // namespace

ChartPicture::ChartPicture(Chart chart, QSizeF size, Theme theme, bool ownLegend, Typesetter* typesetter)
    : chart_(std::move(chart)),
      theme_(std::move(theme)),
      typesetter_(typesetter),
      title_(worded(chart_.title), theme_.font(14, QFont::DemiBold), typesetter),
      legend_({&chart_, ownLegend && chart_.legend == LegendPlace::Above ? 1U : 0U}, theme_, typesetter),
      legendRow_(title_.width() + legend_.widthOnOneLine() + 14 < headingWidth(size, theme_)
                     ? 0
                     : legend_.heightFor(headingWidth(size, theme_))),
      area_(layOut(chart_, size, theme_, headingHeight(chart_, legend_, theme_) + legendRow_)),

      listInCorner_({&chart_, chart_.legend > LegendPlace::Curves ? 1U : 0U}, theme_, typesetter),
      annotations_(chart_, area_, theme_, typesetter)
{
}

const Curves& ChartPicture::curves() const
{
    return curves_ ? *curves_ : curves_.emplace(chart_, area_, theme_);
}

const Labels& ChartPicture::labels() const
{
    if (labels_)
        return *labels_;
    std::vector<QRectF> taken = annotations_.boxes();
    taken.push_back(listInCorner_.cornerOf(area_.plot, chart_.legend));
    return labels_.emplace(chart_, area_, curves(), theme_, typesetter_, std::move(taken));
}

void ChartPicture::paintWords(QPainter& painter, double time) const
{
    listInCorner_.paintInCorner(painter, area_.plot, chart_.legend);
    annotations_.paint(painter);
    labels().paint(painter, time);
}

void ChartPicture::paintFrame(QPainter& painter, ChartAxes& axes) const
{
    const double zoom = theme_.zoom;
    const QRectF& plot = area_.plot;
    const QRectF heading(plot.left(), 0, plot.width(), plot.top() - legendRow_ - 3 * zoom);
    title_.paint(painter, heading, Qt::AlignLeft, theme_.ink);

    painter.setPen(theme_.quiet);
    if (chart_.series.empty()) {
        painter.setFont(theme_.font(14));
        painter.drawText(plot, Qt::AlignCenter | Qt::TextWordWrap, worded(chart_.caption));
        return;
    }
    painter.setFont(captionFont(theme_));
    if (!chart_.caption.empty())
        painter.drawText(area_.footer, Qt::AlignHCenter | Qt::TextWordWrap, worded(chart_.caption));

    if (legendRow_ > 0)
        legend_.paint(painter, {plot.left(), heading.bottom() - zoom, headingWidth(area_.size, theme_), 0});
    else
        legend_.paint(painter, {plot.right() - legend_.widthOnOneLine(), 2 * zoom, plot.width(), 0});

    axes.paint(painter, area_);
    painter.save();
    painter.translate(plot.center().x(), plot.bottom() + 36 * zoom);
    paintAxisTitle(painter, chart_.x, plot.width(), theme_, typesetter_);
    painter.restore();
    painter.save();
    painter.translate(16 * zoom, plot.center().y());
    painter.rotate(-90);
    paintAxisTitle(painter, chart_.y, plot.height() + 40 * zoom, theme_, typesetter_);
    painter.restore();
}

void ChartPicture::paintFormula(QPainter& painter, const Typeset& formula) const
{
    formula.paintInside(painter, area_.footer.adjusted(0, 2, 0, -4), 15 * theme_.zoom, theme_.ink, &theme_);
}

void ChartPicture::paintFlow(QPainter& painter) const
{
    const double spacing = 26 * theme_.zoom;
    const QRectF& plot = area_.plot;
    painter.setPen(QPen(faded(theme_.faint, 0.75), 1));
    for (int row = 0; chart_.flow && (row + 0.8) * spacing < plot.height(); ++row) {
        for (int column = 0; (column + 0.8) * spacing < plot.width(); ++column) {
            const QPointF at = plot.topLeft() + spacing * QPointF(column + 0.5, row + 0.5);
            const Point value = area_.valueAt(at);
            const Point flow = chart_.flow(value.x, value.y);
            const QPointF move(flow.x / area_.x.range.span() * plot.width(),
                               -flow.y / area_.y.range.span() * plot.height());
            const QPointF half = move / std::hypot(move.x(), move.y()) * 0.22 * spacing;
            if (!std::isfinite(half.x() + half.y()))
                continue;
            const QPointF side = 0.35 * QPointF(-half.y(), half.x());
            painter.drawLines({QLineF(at - half, at + half), QLineF(at + half, at + 0.4 * half + side),
                               QLineF(at + half, at + 0.4 * half - side)});
        }
    }
}

void ChartPicture::paintHeads(QPainter& painter, double time) const
{
    const bool onlyExact = chart_.series.size() == 1;
    for (const Series& series : chart_.series) {
        if (series.role != Series::Role::Curve && series.role != Series::Role::Exact)
            continue;
        if (series.isDrawn || chart_.takesAnswer || chart_.kind == ChartKind::Residual)
            continue;
        const QPointF at = area_.pixelOf(pointAtTime(series.points, time));
        if (!area_.shows(at))
            continue;
        const SeriesStyle style = theme_.styleOf(series.look);
        const double radius = theme_.zoom * (series.look ? 4.6 : 6.5);
        paintMarker(painter, Marker::Circle, at, radius + 2, theme_.page);
        paintMarker(painter, style.marker, at, radius,
                    series.look ? style.colour
                    : onlyExact ? theme_.accent
                                : theme_.faint);
    }
}

} // namespace dtlab

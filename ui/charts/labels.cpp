#include "ui/charts/labels.h"

#include "ui/charts/annotations.h"
#include "ui/text/language.h"
#include "ui/text/lettering.h"
#include "ui/text/numbers.h"

#include <QPainter>

#include <algorithm>
#include <map>
#include <numbers>

namespace dtlab {
namespace {

/// Which parts of the plot have ink on them, coarsely.
class InkMap {
public:
    InkMap(const QRectF& plot, const std::vector<Stroke>& strokes)
        : plot_(plot),
          columns_(cellOf(plot.bottomRight()).x() + 1),
          inked_(static_cast<std::size_t>(columns_) * (cellOf(plot.bottomRight()).y() + 1))
    {
        for (const Stroke& stroke : strokes) {
            for (std::size_t i = 1; i < stroke.size(); ++i) {
                const int samples =
                    static_cast<int>((stroke[i].at - stroke[i - 1].at).manhattanLength() / cell) + 1;
                for (int k = 0; k <= samples; ++k) {
                    const QPoint at =
                        cellOf(between(stroke[i - 1], stroke[i], static_cast<double>(k) / samples).at);
                    inked_[at.y() * columns_ + at.x()] = 1;
                }
            }
        }
    }

    int inkUnder(const QRectF& box) const
    {
        const QRect cells(cellOf(box.topLeft()), cellOf(box.bottomRight()));
        int count = 0;
        for (int y = cells.top(); y <= cells.bottom(); ++y)
            for (int x = cells.left(); x <= cells.right(); ++x)
                count += inked_[y * columns_ + x];
        return count;
    }

private:
    static constexpr double cell = 5;

    QPoint cellOf(QPointF at) const
    {
        const QPointF inside = (nearestIn(plot_, at) - plot_.topLeft()) / cell;
        return {static_cast<int>(inside.x()), static_cast<int>(inside.y())};
    }

    QRectF plot_;
    int columns_;
    std::vector<std::uint8_t> inked_;
};

/// In rings, the nearest first.
std::vector<QRectF> boxesAround(QPointF anchor, QSizeF size, double zoom)
{
    std::vector<QRectF> boxes;
    for (const double distance : {6, 16, 32, 56, 90, 140}) {
        for (int turn = 0; turn < 16; ++turn) {
            const QPointF direction(std::cos(turn * std::numbers::pi / 8),
                                    -std::sin(turn * std::numbers::pi / 8));
            const double edge = std::max(std::abs(direction.x()), std::abs(direction.y()));
            boxes.emplace_back(QPointF(), size)
                .moveCenter(anchor + distance * zoom * direction +
                            QPointF(direction.x() * size.width(), direction.y() * size.height()) /
                                (2 * edge));
        }
    }
    return boxes;
}

} // namespace

Labels::Labels(const Chart& chart, const PlotArea& area, const Curves& curves, Theme theme,
               Typesetter* typesetter, std::vector<QRectF> taken)
    : theme_(std::move(theme)),
      typesetter_(typesetter),
      font_(theme_.font(chart.hasLargeNotes ? 15
                        : theme_.serif      ? 13
                                            : 12,
                        QFont::Medium))
{
    const bool keepsNotesAtRim = chart.kind == ChartKind::Stability || chart.kind == ChartKind::Area;
    for (const Note& note : chart.notes)
        if (const QPointF at = area.pixelOf(note.at);
            keepsNotesAtRim ? std::isfinite(at.x() + at.y()) : area.shows(at))
            labels_.push_back({{nearestIn(area.plot, at), note.at.time},
                               worded(note.text),
                               theme_.styleOf(note.look).colour});
    if (chart.legend == LegendPlace::Curves)
        nameCurves(chart, area);
    if (chart.notesExits)
        noteExits(chart, area);
    if (const QPointF handle = area.pixelOf(chart.handle.value_or(gap)), ring(11, 11); area.shows(handle))
        taken.emplace_back(handle - ring, handle + ring);
    if (!labels_.empty())
        place(area, curves, std::move(taken));
}

/// Each name may stand at any of a few dozen places along its curve. Those far from all other curves come
/// first.
void Labels::nameCurves(const Chart& chart, const PlotArea& area)
{
    constexpr std::size_t samples = 400;
    constexpr std::size_t tried = 40;
    std::vector<std::vector<Spot>> spots;
    for (const Series& series : chart.series) {
        std::vector<Spot>& own = spots.emplace_back();
        for (std::size_t i = 0; i < series.points.size(); i += 1 + series.points.size() / samples)
            if (const QPointF at = area.pixelOf(series.points[i]); area.shows(at))
                own.push_back({at, series.points[i].time});
    }
    for (std::size_t which = 0; which < spots.size(); ++which) {
        const Series& series = chart.series[which];
        const QString name = worded(series.label);
        if (name.isEmpty() || spots[which].empty() || std::ranges::count(labels_, name, &Label::text) > 0 ||
            std::ranges::any_of(chart.annotations,
                                [&](const ChartAnnotation& own) { return isNameOf(own, series); }))
            continue;
        std::multimap<double, Spot, std::greater<>> byClearance;
        for (std::size_t i = 0; i < spots[which].size(); i += 1 + spots[which].size() / tried) {
            double clearance = 16 * theme_.zoom; // More than this makes no difference to a reader.
            for (std::size_t other = 0; other < spots.size(); ++other)
                for (const Spot& near : spots[other])
                    if (other != which)
                        clearance = std::min(clearance, QLineF(near.at, spots[which][i].at).length());
            // Words lie level, so they read as a curve's own where it does too.
            const QPointF run = spots[which][std::min(i + 2, spots[which].size() - 1)].at -
                                spots[which][i < 2 ? 0 : i - 2].at;
            byClearance.emplace(clearance * (std::abs(run.y()) > std::abs(run.x()) ? 0.3 : 1),
                                spots[which][i]);
        }
        Label label{byClearance.begin()->second, name,
                    series.look ? theme_.styleOf(series.look).colour : theme_.quiet};
        for (std::size_t other = 0; other < spots.size(); ++other)
            if (other != which && chart.series[other].look != series.look)
                std::ranges::transform(spots[other], std::back_inserter(label.rivals), &Spot::at);
        for (const auto& [clearance, spot] : byClearance)
            if (clearance >= 0.7 * byClearance.begin()->first)
                label.otherAnchors.push_back(spot);
        labels_.push_back(std::move(label));
    }
}

/// One curve says how far it goes. Several share one quiet remark, where the first of them leaves.
void Labels::noteExits(const Chart& chart, const PlotArea& area)
{
    std::vector<Label> exits;
    for (const Series& series : chart.series)
        if (series.role == Series::Role::Curve && series.look && !series.isDrawn)
            if (const std::optional<Label> exit = exitOf(chart, series, area))
                exits.push_back(*exit);
    if (exits.size() == 1) {
        labels_.push_back(exits.front());
    } else if (!exits.empty()) {
        const auto [first, last] =
            std::ranges::minmax(exits, {}, [](const Label& exit) { return exit.anchor.time; });
        labels_.push_back({{first.anchor.at, last.anchor.time},
                           say("%1 curves leave the frame").arg(exits.size()),
                           theme_.quiet});
    }
}

std::optional<Labels::Label> Labels::exitOf(const Chart& chart, const Series& series,
                                            const PlotArea& area) const
{
    const bool isError = chart.kind == ChartKind::Error || chart.kind == ChartKind::EnergyError;
    const auto outside = [&](const Point& point) {
        const QPointF at = area.pixelOf(point);
        const bool beside = at.x() < area.plot.left() - 1 || at.x() > area.plot.right() + 1;
        const bool aboveOrBelow = at.y() < area.plot.top() - 1 || at.y() > area.plot.bottom() + 1;
        // Running past the time on show is no explosion, and an error too small to show is no fault.
        if (chart.againstTime())
            return aboveOrBelow && !beside && (!isError || at.y() < area.plot.top());
        return chart.kind == ChartKind::Phase && (beside || aboveOrBelow);
    };
    const auto exit = std::ranges::find_if(series.points, outside);
    if (exit == series.points.end() || exit == series.points.begin())
        return std::nullopt;

    QString text = say("leaves the frame");
    if (chart.againstTime()) {
        const auto reach = [&](const Point& point) {
            const double share = area.up.shareOf(point.y);
            return std::isfinite(share) ? std::abs(share - 0.5) : area.y.log ? 0 : std::abs(point.y);
        };
        const double furthest = std::ranges::max(series.points, {}, reach).y;
        const QString longer =
            say("leaves the frame; reaches %1")
                .arg((readable(furthest) + ' ' + QString::fromStdString(chart.y.unit)).trimmed());
        if (QFontMetricsF(font_).horizontalAdvance(longer) + 20 < area.plot.width())
            text = longer;
    }
    const std::vector<Stroke> last = strokesOf({*(exit - 1), *exit}, area, false);
    const Spot anchor =
        last.empty() ? Spot{nearestIn(area.plot, area.pixelOf(*(exit - 1))), exit->time} : last.back().back();
    if (!std::isfinite(anchor.at.x() + anchor.at.y()))
        return std::nullopt;
    return Label{anchor, text, theme_.styleOf(series.look).colour};
}

void Labels::place(const PlotArea& area, const Curves& curves, std::vector<QRectF> taken)
{
    const InkMap ink(area.plot, curves.allStrokes());
    const QRectF room = area.plot - (theme_.serif ? QMarginsF(6, 6, 6, 6) : QMarginsF(2, 1, 1, 2));
    const auto costOf = [&](const Label& label, QPointF anchor, const QRectF& box) {
        if (!room.contains(box) ||
            std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
            return endOfTime;
        const double away = QLineF(anchor, nearestIn(box, anchor)).length();
        // Right beside another's point, it would be read as that one's.
        const auto misleads = [&](const Label& other) {
            const QPointF at = other.anchor.at;
            return &other != &label && other.otherAnchors.empty() &&
                   QLineF(at, nearestIn(box, at)).length() < std::min(away - 1, 24 * theme_.zoom);
        };
        // Of equally good places along a curve, the most central.
        const double aside = label.otherAnchors.empty() ? 0 : QLineF(anchor, room.center()).length() / 100;
        const double reach = away + 7 * theme_.zoom;
        const QRectF halo = box + QMarginsF(0, reach, 0, reach);
        const bool isAmbiguous =
            std::ranges::any_of(label.rivals, [&](QPointF rival) { return halo.contains(rival); });
        return away + aside + (isAmbiguous ? 45 : 0) + (label.otherAnchors.empty() ? 0 : 3 * away) +
               (away < 3 ? 60 : 0) + 7 * ink.inkUnder(box) +
               (std::ranges::any_of(labels_, misleads) ? 300 : 0);
    };
    for (Label& label : labels_) {
        const QSizeF size(std::min(Lettering(label.text, font_, typesetter_).width() + 8, room.width() - 1),
                          1.3 * font_.pixelSize());
        double leastCost = endOfTime;
        for (const Spot& anchor :
             label.otherAnchors.empty() ? std::vector{label.anchor} : label.otherAnchors) {
            for (const QRectF& around : boxesAround(anchor.at, size, theme_.zoom)) {
                const QRectF box = movedInto(room, around);
                if (const double cost = costOf(label, anchor.at, box); cost < leastCost) {
                    leastCost = cost;
                    label.box = box;
                    label.anchor = anchor;
                }
            }
        }
        // A name that has found a clear place must not hide a marker beside it.
        label.hasBacking = label.otherAnchors.empty() || ink.inkUnder(label.box - QMarginsF(5, 4, 5, 4)) > 0;
        taken.push_back(label.box);
    }
    std::erase_if(labels_, [](const Label& label) { return label.box.isNull(); });
}

std::vector<std::pair<QString, QRectF>> Labels::names() const
{
    std::vector<std::pair<QString, QRectF>> all;
    for (const Label& label : labels_)
        if (!label.otherAnchors.empty())
            all.emplace_back(label.text, label.box);
    return all;
}

void Labels::paint(QPainter& painter, double time) const
{
    for (const Label& label : labels_) {
        const QLineF leader(nearestIn(label.box, label.anchor.at), label.anchor.at);
        painter.setPen(QPen(label.colour, 0.8));
        if (label.anchor.time <= time && leader.length() > 12)
            painter.drawLine(leader);
    }
    for (const Label& label : labels_) {
        if (label.anchor.time > time)
            continue;
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(theme_.page, 0.88 * theme_.page.alphaF()));
        if (label.hasBacking)
            painter.drawRoundedRect(label.box, 4, 4);
        Lettering(label.text, font_, typesetter_)
            .paint(painter, label.box, Qt::AlignHCenter,
                   mixed(label.colour, theme_.ink, theme_.grey ? 0.6 : 0.15));
    }
}

} // namespace dtlab

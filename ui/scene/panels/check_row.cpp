#include "ui/scene/panels/check_row.h"

#include "core/charts/framing.h"
#include "ui/style/icons.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"

#include <QEvent>
#include <QPainter>
#include <QRegularExpression>

namespace dtlab {
namespace {

QString withUnit(const QString& number, const Message& unit)
{
    return number + "\u00A0" + worded(unit);
}

/// As in 10⁻⁶, rather than 1.0 × 10⁻⁶.
QString toleranceText(double tolerance)
{
    return readable(tolerance, 2).remove(QRegularExpression("^1[.]0.×."));
}

} // namespace

QString expectationOf(const Check& check)
{
    return withUnit(readable(check.expected) +
                        (check.tolerance > 0 ? " ± " + toleranceText(check.tolerance) : ""),
                    check.unit);
}

QString measurementOf(const Verdict& verdict)
{
    if (std::isnan(verdict.measured))
        return say("blew up");
    // Round-off, a thousand times below the tolerance, is not worth reading.
    const bool isDust = std::abs(verdict.measured) < verdict.check.tolerance / 1000;
    return withUnit(isDust && verdict.measured != 0 ? "≈ 0" : readable(verdict.measured), verdict.check.unit);
}

CheckRow::CheckRow(Theme theme, SceneSession& session, std::size_t index)
    : theme_(std::move(theme)), session_(session), index_(index)
{
    setCheckable(true);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setFixedHeight(theme_.px(82));
    connect(this, &CheckRow::clicked, &session,
            [&session, index](bool on) { session.watchCheck(on ? std::optional(index) : std::nullopt); });
    connect(&session.checklist(), &ChecklistSession::changed, this, &CheckRow::refresh);
    connect(&session, &SceneSession::changed, this, &CheckRow::refresh);
    refresh();
}

/// A row that is disabled must not ask for a click.
void CheckRow::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::EnabledChange)
        refresh();
    QAbstractButton::changeEvent(event);
}

void CheckRow::refresh()
{
    const ChecklistSession& list = session_.checklist();
    const Check& check = list.checks()[index_];
    const Verdict* verdict = list.verdictOf(index_);
    const bool isRunning = list.isRunning(index_);
    setChecked(session_.watchedCheck() == index_);
    verdict_ = verdict ? *verdict : Verdict{check};
    hasVerdict_ = verdict != nullptr && !verdict->skipped();
    setObjectName(QString::fromStdString(check.id));
    setAccessibleName(worded(check.title));
    setAccessibleDescription(verdict_.skipped() ? say("%1: %2").arg(say("Skipped"), worded(check.whySkipped))
                             : verdict          ? (verdict->passed() ? say("Passed") : say("Failed"))
                             : isRunning        ? say("Running")
                             : isEnabled()      ? say("Click to run")
                                                : say("Not run"));
    setToolTip(say("%1: %2").arg(worded(check.title), worded(check.quantity)) + '\n' +
               say("expected %1").arg(expectationOf(check)));
    update();
}

void CheckRow::paintEvent(QPaintEvent* /*event*/)
{
    const bool passed = hasVerdict_ && verdict_.passed();
    const QColor colour = !hasVerdict_ ? theme_.quiet : passed ? theme_.good : theme_.bad;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus()               ? theme_.ink
                   : isChecked()            ? theme_.accent
                   : hasVerdict_ && !passed ? faded(colour, 0.6)
                                            : theme_.line);
    painter.setBrush(isChecked() || underMouse() ? theme_.tint : theme_.page);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);

    const double line = theme_.px(18);
    const double plotWidth = std::clamp(width() - theme_.px(196), theme_.px(28), theme_.px(56));
    paintIcon(painter,
              !hasVerdict_ ? Icon::Circle
              : passed     ? Icon::Tick
                           : Icon::Cross,
              {7, 5, line, line}, colour);
    QRectF room(line + 11, 5, width() - line - 17, line);
    const auto write = [&](const QString& text, const QFont& font, const QColor& ink) {
        painter.setFont(font);
        painter.setPen(ink);
        painter.drawText(
            room, Qt::AlignVCenter,
            painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(room.width())));
        room.translate(0, line);
    };
    write(accessibleName(), theme_.font(13, QFont::DemiBold), theme_.ink);
    if (verdict_.skipped()) { // Its reason needs all the room.
        painter.setFont(theme_.font(12));
        painter.setPen(theme_.quiet);
        painter.drawText(room.adjusted(0, 0, 0, 2 * line), Qt::TextWordWrap, accessibleDescription());
        return;
    }
    const QString quantity = worded(verdict_.check.quantity);
    write(quantity.left(1).toUpper() + quantity.mid(1), theme_.font(12), theme_.quiet);
    if (hasVerdict_)
        room.setRight(room.right() - plotWidth - 4);
    write(hasVerdict_ ? say("%1: %2").arg(accessibleDescription(), measurementOf(verdict_))
                      : accessibleDescription(),
          theme_.font(13, QFont::Medium), colour);
    write(say("expected %1").arg(expectationOf(verdict_.check)), theme_.font(12), theme_.quiet);
    if (hasVerdict_)
        paintTrace(painter, {width() - plotWidth - 8, 2 * line + 7, plotWidth, height() - 2 * line - 14});
}

/// What the probe read over time, against the band that passes.
void CheckRow::paintTrace(QPainter& painter, const QRectF& room) const
{
    const Range band{verdict_.check.expected - verdict_.check.tolerance,
                     verdict_.check.expected + verdict_.check.tolerance};
    std::vector<Point> points{{0, band.min}, {0, band.max}};
    for (const double value : verdict_.trace)
        points.push_back({static_cast<double>(points.size() - 2) /
                              std::max(1.0, static_cast<double>(verdict_.trace.size() - 1)),
                          value});
    const Range range = padded(extentOf(points, &Point::y).value_or(Range{}), 0.15);
    const auto at = [&](double x, double y) {
        return QPointF(room.left() + x * room.width(),
                       room.top() + room.height() * (range.max - y) / range.span());
    };
    painter.fillRect(room, theme_.panel);
    painter.fillRect(QRectF(at(0, band.max), at(1, band.min)).adjusted(0, -1.5, 0, 1.5),
                     faded(theme_.good, 0.18));
    painter.setPen(QPen(verdict_.passed() ? theme_.good : theme_.bad, 1.2));
    for (std::size_t i = 3; i < points.size() && !points[i].isGap(); ++i)
        painter.drawLine(at(points[i - 1].x, points[i - 1].y), at(points[i].x, points[i].y));
}

} // namespace dtlab

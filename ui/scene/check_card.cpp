#include "ui/scene/check_card.h"

#include "core/charts/framing.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"
#include "ui/widgets/parts.h"

#include <QPainter>

namespace dtlab {
namespace {

/// What the probe read over time, against the band that passes.
class Sparkline : public QWidget {
public:
    Sparkline(Theme theme, const Verdict& verdict) : theme_(std::move(theme)), verdict_(verdict)
    {
        setFixedSize(theme_.px(88), theme_.px(46));
        setToolTip(say("The measurement over time. The shaded band passes."));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Range band{verdict_.check.expected - verdict_.check.tolerance,
                         verdict_.check.expected + verdict_.check.tolerance};
        std::vector<Point> points{{0, band.min}, {0, band.max}};
        for (const double value : verdict_.trace)
            points.push_back({static_cast<double>(points.size() - 2) /
                                  std::max(1.0, static_cast<double>(verdict_.trace.size() - 1)),
                              value});
        const Range range = padded(extentOf(points, &Point::y).value_or(Range{}), 0.15);
        const auto yOf = [&](double value) { return height() * (range.max - value) / range.span(); };

        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(rect(), theme_.panel);
        painter.fillRect(QRectF(0, yOf(band.max) - 2, width(), yOf(band.min) - yOf(band.max) + 4),
                         faded(theme_.good, 0.16));
        painter.setPen(QPen(verdict_.passed() ? theme_.good : theme_.bad, 1.3));
        for (std::size_t i = 3; i < points.size() && !points[i].isGap(); ++i)
            painter.drawLine(QPointF(points[i - 1].x * width(), yOf(points[i - 1].y)),
                             QPointF(points[i].x * width(), yOf(points[i].y)));
    }

private:
    Theme theme_;
    Verdict verdict_;
};

QString withUnit(const QString& number, const std::string& unit)
{
    return unit.empty() ? number : number + "\u00A0" + QString::fromStdString(unit);
}

} // namespace

QWidget* makeCheckCard(const Theme& theme, const Check& check, const Verdict* verdict)
{
    const bool passed = verdict && verdict->passed();
    const QColor colour = !verdict ? theme.quiet : passed ? theme.good : theme.bad;
    const QString status = !verdict ? say("Running") : passed ? say("Passes") : say("Fails");

    QFrame* card = makeCard();
    card->setObjectName(QString::fromStdString(check.id));
    card->setAccessibleName(worded(check.title));
    card->setAccessibleDescription(status);
    QVBoxLayout* column = makeColumn(card, {11, 9, 11, 10}, 4);

    auto* sign = new QLabel;
    sign->setPixmap(iconOf(!verdict ? Icon::Circle
                           : passed ? Icon::Tick
                                    : Icon::Cross,
                           colour)
                        .pixmap(theme.px(18)));
    QLabel* word = makeLabel(status, theme.font(13, QFont::DemiBold));
    word->setStyleSheet("color: " + colour.name());
    QHBoxLayout* heading =
        makeRow({makeParagraph(worded(check.title), theme.font(14, QFont::DemiBold)), sign, word}, 3);
    heading->setStretch(0, 1);
    column->addLayout(heading);
    column->addWidget(makeParagraph(worded(check.recipe), theme.font(12), "quiet"));

    const QString expected =
        readable(check.expected) + (check.tolerance > 0 ? " ± " + readable(check.tolerance, 2) : "");
    auto* figures = new QVBoxLayout;
    figures->setSpacing(0);
    figures->addWidget(makeParagraph(worded(check.quantity), theme.font(12)));
    figures->addWidget(makeLabel(verdict ? withUnit(readable(verdict->measured, 2), check.unit) : "…",
                                 theme.font(16, QFont::DemiBold)));
    figures->addWidget(
        makeLabel(say("expected %1").arg(withUnit(expected, check.unit)), theme.font(12), "quiet"));
    QHBoxLayout* result = makeRow({});
    result->addLayout(figures);
    result->setStretch(0, 1);
    result->addWidget(new Sparkline(theme, verdict ? *verdict : Verdict{check}));
    column->addLayout(result);
    if (verdict && !passed)
        column->addWidget(makeParagraph(worded(check.advice), theme.font(12), "problem"));
    return card;
}

} // namespace dtlab

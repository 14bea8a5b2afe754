#include "ui/guide/reference_sheet.h"

#include "core/analysis/stability.h"
#include "core/catalogue/catalogue.h"
#include "core/equations/plan.h"
#include "core/experiment/experiment_file.h"
#include "ui/charts/pens.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"
#include "ui/text/pdf_pages.h"

#include <QPainter>

#include <cmath>

namespace dtlab {
namespace {

constexpr int referenceColumns = 3;

/// A large tableau needs the room of two cards.
int spanOf(const Method& method)
{
    return method.tableau.b.size() > 4 ? 2 : 1;
}

/// Across and down, in cards.
std::vector<QRect> referenceCells()
{
    std::vector<QRect> cells;
    QPoint next;
    for (const Method& method : shippedMethods()) {
        if (next.x() + spanOf(method) > referenceColumns)
            next = {0, next.y() + 1};
        cells.emplace_back(next, QSize(spanOf(method), 1));
        next.rx() += spanOf(method);
    }
    return cells;
}

QString costLine(const Method& method, const ReportCard& card)
{
    QStringList parts{say("order %1").arg(method.order),
                      method.isImplicit() ? say("a Newton solve a step")
                                          : say("evaluations a step: %1").arg(readable(card.cost))};
    if (card.symplectic)
        parts.append(say("symplectic"));
    if (card.reversible)
        parts.append(say("reversible"));
    return parts.join(" · ");
}

QString stabilityLine(const MethodFacts& facts)
{
    const auto limit = [](double most, const QString& symbol) {
        return std::isinf(most) ? say("any step") : symbol + " < " + readable(most);
    };
    const double spring = facts.card.stabilityLimit;
    const QString line =
        say("Stable on a linear spring: %1").arg(spring == 0 ? say("never") : limit(spring, "ωΔt"));
    return facts.decayLimit ? say("%1; on decay: %2").arg(line, limit(*facts.decayLimit, "λΔt")) : line;
}

void paintMethodCard(QPainter& painter, const QRectF& card, const Kit& kit, const Method& method,
                     const MethodFacts* facts)
{
    const Theme& theme = kit.theme;
    painter.setPen(theme.line);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(card, 9, 9);

    QRectF room = card.marginsRemoved(QMarginsF(13, 9, 13, 9) * theme.zoom);
    const double swatch = theme.px(34);
    paintSwatch(painter, {room.right() - swatch, room.top(), swatch, 1.0 * theme.px(20)}, Series::Role::Curve,
                CurveLook{method.shippedIndex}, theme);
    painter.setPen(theme.ink);
    painter.setFont(theme.font(15, QFont::Bold));
    painter.drawText(room, Qt::AlignTop, worded(method.name));
    room.setTop(room.top() + theme.px(25));

    const auto writeAtFoot = [&](const QString& text, const QFont& font, const QColor& colour) {
        QRectF used;
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(room, Qt::AlignBottom | Qt::TextWordWrap, text, &used);
        room.setBottom(used.top() - theme.px(3));
    };
    writeAtFoot(worded(method.use), theme.font(13), theme.ink);
    writeAtFoot(facts ? costLine(method, facts->card) + '\n' + stabilityLine(*facts) : "…\n…", theme.font(12),
                theme.quiet);
    if (const auto formula = kit.formula(QString::fromStdString(method.tex), Typesetter::Style::Display))
        formula->paintInside(painter, room.adjusted(0, 0, 0, -3), 16 * theme.zoom, theme.ink);
}

} // namespace

std::vector<MethodFacts> measureMethods()
{
    const Plan decay = readExperiment("equations = \"y' = -y\"", "decay").and_then(&Experiment::plan).value();
    std::vector<MethodFacts> facts;
    for (const Method& method : shippedMethods())
        facts.push_back({grade(method), method.needsSecondOrder()
                                            ? std::nullopt
                                            : std::optional(largestStableStep(method, *decay.system))});
    return facts;
}

int referenceRows()
{
    return referenceCells().back().y() + 1;
}

void paintReference(QPainter& painter, const QRectF& room, const Kit& kit,
                    const std::vector<MethodFacts>& facts)
{
    painter.setRenderHint(QPainter::Antialiasing);
    const QSizeF unit(room.width() / referenceColumns, room.height() / referenceRows());
    for (std::size_t i = 0; const QRect& cell : referenceCells()) {
        const QRectF card(room.left() + cell.x() * unit.width(), room.top() + cell.y() * unit.height(),
                          cell.width() * unit.width(), unit.height());
        paintMethodCard(painter, card.adjusted(4.5, 4.5, -4.5, -4.5), kit, shippedMethods()[i],
                        i < facts.size() ? &facts[i] : nullptr);
        ++i;
    }
}

QByteArray referencePdf(Typesetter& typesetter, const std::vector<MethodFacts>& facts)
{
    const Kit kit{themes().front(), &typesetter, true};
    const QString title = say("The methods at a glance");
    PdfPages pages(title, 1080, 10);
    pages.painter().setFont(kit.theme.font(24, QFont::Bold));
    pages.painter().drawText(pages.room().adjusted(5, 0, 0, 0), Qt::AlignTop, title);
    paintReference(pages.painter(), pages.room().adjusted(0, 42, 0, 0), kit, facts);
    return pages.finish();
}

} // namespace dtlab

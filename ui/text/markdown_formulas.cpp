// How the formulas of a MarkdownDocument are found, measured and drawn.
#include "ui/text/markdown.h"

#include <QPainter>
#include <QTextBlock>

#include <algorithm>

namespace dtlab {

/// A formula such as a root is taller than its line. Between lines there is room, but above the first it
/// would be cut off.
void MarkdownDocument::makeHeadroom()
{
    const double lineAscent = QFontMetricsF(defaultFont()).ascent();
    double room = 0;
    QTextBlock first = begin();
    while (!first.isVisible())
        first = first.next();
    for (const QTextLayout::FormatRange& run : first.textFormats())
        if (run.format.objectType() == formulaObject && !run.format.boolProperty(displayProperty))
            if (const std::shared_ptr<const Typeset> formula = formulaOf(run.format))
                room = std::max(
                    room, std::ceil(formula->ascent(texZoom * defaultFont().pixelSize()) - lineAscent + 1));
    if (QTextFrameFormat format = rootFrame()->frameFormat(); format.topMargin() != room) {
        format.setTopMargin(room);
        rootFrame()->setFrameFormat(format);
    }
}

void MarkdownDocument::refreshFormulas()
{
    pending_ = false;
    makeHeadroom();
    markContentsDirty(0, characterCount());
}

std::shared_ptr<const Typeset> MarkdownDocument::formulaOf(const QTextFormat& format)
{
    auto formula = kit_.formula(format.stringProperty(texProperty), format.boolProperty(displayProperty)
                                                                        ? Typesetter::Style::Display
                                                                        : Typesetter::Style::Inline);
    pending_ = pending_ || !formula;
    return formula;
}

std::optional<MarkdownDocument::Formula> MarkdownDocument::formulaAt(const QTextFormat& format)
{
    if (format.objectType() != formulaObject)
        return std::nullopt;
    return Formula{format.stringProperty(texProperty), format.boolProperty(displayProperty),
                   formulaOf(format)};
}

std::vector<MarkdownDocument::Formula> MarkdownDocument::formulas()
{
    std::vector<Formula> ready;
    for (QTextBlock block = begin(); block.isValid(); block = block.next())
        for (const QTextLayout::FormatRange& run : block.textFormats())
            if (const std::optional<Formula> formula = formulaAt(run.format); formula && formula->typeset)
                ready.push_back(*formula);
    return ready;
}

double MarkdownDocument::widestDisplay()
{
    double widest = 0;
    for (const Formula& formula : formulas())
        if (formula.isDisplay)
            widest = std::max(widest, formula.typeset->size(texZoom * defaultFont().pixelSize()).width());
    return widest;
}

/// A formula in a line of text claims less height than it has, and overhangs into the leading,
/// so that the lines stay evenly spaced.
QSizeF MarkdownDocument::intrinsicSize(QTextDocument* /*document*/, int /*position*/,
                                       const QTextFormat& format)
{
    const double size = texZoom * defaultFont().pixelSize();
    const std::shared_ptr<const Typeset> formula = formulaOf(format);
    const bool drawable = formula && formula->error.isEmpty();
    if (format.boolProperty(displayProperty)) {
        const double width = std::max(textWidth() - 2, 1.0);
        const QSizeF natural = drawable ? formula->size(size) : QSizeF(1, 1.1 * size);
        return {width, natural.height() * std::min(1.0, width / natural.width()) + 0.3 * size};
    }
    if (!drawable)
        return {formula ? QFontMetricsF(defaultFont()).horizontalAdvance(format.stringProperty(texProperty))
                        : size,
                0.8 * size};
    return {formula->size(size).width() + 1, 0.7 * size};
}

void MarkdownDocument::drawObject(QPainter* painter, const QRectF& rect, QTextDocument* /*document*/,
                                  int /*position*/, const QTextFormat& format)
{
    const double size = texZoom * defaultFont().pixelSize();
    const std::shared_ptr<const Typeset> formula = formulaOf(format);
    if (!formula)
        return;
    if (!formula->error.isEmpty()) {
        painter->setPen(kit_.theme.bad);
        painter->setFont(defaultFont());
        painter->drawText(rect, Qt::AlignCenter | Qt::TextDontClip, format.stringProperty(texProperty));
    } else if (format.boolProperty(displayProperty)) {
        formula->paintInside(*painter, rect, size, kit_.theme.ink, &kit_.theme);
    } else {
        // Qt puts the middle of an AlignMiddle object about half the x-height above the baseline.
        formula->paint(*painter,
                       {rect.left() + 0.5, rect.center().y() + QFontMetricsF(defaultFont()).xHeight() / 2},
                       size, kit_.theme.ink, &kit_.theme);
    }
}

} // namespace dtlab

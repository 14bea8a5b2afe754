#include "ui/slides/part_column.h"

#include "ui/style/icons.h"

#include <QPainter>

#include <algorithm>

namespace dtlab {
namespace {

constexpr double cardPadding = 11;
constexpr double cardHead = 26;
constexpr double markWidth = 25;

bool opensCard(const SlidePart& part)
{
    return part.kind == SlidePart::Kind::Question || part.kind == SlidePart::Kind::Task;
}

bool hasMark(const SlidePart& part)
{
    return part.kind == SlidePart::Kind::Choice || part.kind == SlidePart::Kind::Goal;
}

bool continuesCard(const SlidePart& part)
{
    return hasMark(part) || part.kind == SlidePart::Kind::Answer;
}

} // namespace

PartColumn::PartColumn(Kit kit, const std::vector<SlidePart>& parts) : kit_(std::move(kit))
{
    for (const SlidePart& part : parts) {
        Row& row = rows_.emplace_back(Row{part, std::make_unique<MarkdownDocument>(kit_, typeSize)});
        row.text->setUseDesignMetrics(true);
        row.text->setText(part.markdown, part.values);
    }
}

double PartColumn::layOut(double width, bool crowded)
{
    width_ = width;
    double bottom = 0;
    bool isInCard = false;
    for (Row& row : rows_) {
        const SlidePart& part = row.part;
        row.box = {};
        if (crowded && part.mayGiveWay)
            continue;
        const bool wasInCard = std::exchange(isInCard, opensCard(part) || continuesCard(part));
        const double space = bottom == 0 ? 0 : hasMark(part) ? 4 : 10;
        const double top = bottom + space + (wasInCard && !continuesCard(part) ? cardPadding : 0) +
                           (opensCard(part) ? cardHead : 0);
        const double padding = isInCard ? cardPadding : 0;
        const double left = padding + (hasMark(part) ? markWidth : 0);
        row.text->setTextWidth(width - left - padding);
        row.box = {left, top, row.text->textWidth(), row.text->size().height()};
        bottom = row.box.bottom();
    }
    return bottom + (isInCard ? cardPadding : 0);
}

bool PartColumn::isTooWide() const
{
    return std::ranges::any_of(rows_, [](const Row& row) {
        return !row.box.isNull() && row.text->size().width() > row.box.width() + 2;
    });
}

double PartColumn::formulaShare() const
{
    double share = 1;
    for (const Row& row : rows_)
        if (!row.box.isNull())
            share = std::min(share, row.box.width() / std::max(1.0, row.text->widestDisplay()));
    return share;
}

void PartColumn::paintCard(QPainter& painter, std::size_t head) const
{
    QRectF card(0, rows_[head].box.top() - cardHead, width_, 0);
    for (std::size_t i = head; i < rows_.size() && (i == head || continuesCard(rows_[i].part)); ++i)
        if (rows_[i].part.isShown && !rows_[i].box.isNull())
            card.setBottom(rows_[i].box.bottom() + cardPadding - 3);
    painter.setPen(Qt::NoPen);
    painter.setBrush(kit_.theme.tint);
    painter.drawRoundedRect(card, 9, 9);
    painter.setPen(kit_.theme.accent);
    painter.setFont(kit_.theme.font(12, QFont::Bold));
    painter.drawText(card.topLeft() + QPointF(cardPadding, 19),
                     cardHeading(rows_[head].part.kind == SlidePart::Kind::Task ? Block::Kind::Task
                                                                                : Block::Kind::Question));
}

void PartColumn::paint(QPainter& painter) const
{
    const Theme& theme = kit_.theme;
    const Row* above = nullptr;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const auto& [part, text, box] = rows_[i];
        if (!part.isShown || box.isNull())
            continue;
        if (opensCard(part))
            paintCard(painter, i);
        // A hairline shows where a line of a derivation begins, and where the answer does.
        const bool followsItsLike = above && above->part.kind == part.kind;
        if (part.kind == SlidePart::Kind::Line ? followsItsLike
                                               : part.kind == SlidePart::Kind::Answer && !followsItsLike)
            painter.fillRect(QRectF(box.left(), box.top() - 6, box.width(), 0.8), theme.line);
        if (hasMark(part)) {
            const auto [icon, colour] =
                part.mark == SlidePart::Mark::Right   ? std::pair(Icon::Tick, theme.good)
                : part.mark == SlidePart::Mark::Wrong ? std::pair(Icon::Cross, theme.bad)
                                                      : std::pair(Icon::Circle, theme.faint);
            const QRectF sign(box.left() - markWidth, box.top() + 1, 18, 18);
            paintIcon(painter, icon, sign, colour);
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme.accent);
            if (part.mark == SlidePart::Mark::Voted)
                painter.drawEllipse(sign.center(), 6, 6);
        }
        text->paint(painter, box.topLeft(), theme.ink);
        above = &rows_[i];
    }
}

std::string PartColumn::choiceAt(QPointF point) const
{
    const auto found = std::ranges::find_if(rows_, [&](const Row& row) {
        return row.part.isShown && !row.box.isNull() &&
               row.box.adjusted(-markWidth, -2, 0, 2).contains(point);
    });
    return found == rows_.end() ? "" : found->part.id;
}

QString PartColumn::plainText() const
{
    QString all;
    for (const auto& [part, text, box] : rows_)
        if (part.isShown && !box.isNull())
            all += (part.mark == SlidePart::Mark::Right   ? "✓ "
                    : part.mark == SlidePart::Mark::Wrong ? "✗ "
                                                          : "") +
                   text->toPlainText() + '\n';
    return all;
}

bool PartColumn::hasPendingFormulas() const
{
    return std::ranges::any_of(rows_, [](const Row& row) { return row.text->hasPendingFormulas(); });
}

std::vector<Message> PartColumn::mistakes() const
{
    std::vector<Message> all;
    // A lesson's have been checked by `verify`, and may still wait for their numbers.
    for (const Row& row : rows_)
        if (!row.part.values)
            std::ranges::move(row.text->mistakes(), std::back_inserter(all));
    return all;
}

} // namespace dtlab

#include "ui/export/handout_pages.h"

#include "lessons/model/sources.h"
#include "ui/text/highlighter.h"
#include "ui/text/markdown.h"
#include "ui/text/paint_document.h"

#include <algorithm>
#include <ranges>

namespace dtlab {
namespace {

/// In the theme's pixels, across 174 mm: the text is then of 9.6 pt.
constexpr double pageWidth = 720;
constexpr double proseSize = 14;
constexpr double footHeight = 34;
constexpr double boxGap = 9;

} // namespace

HandoutPages::HandoutPages(const QString& title, Typesetter& typesetter)
    : kit_{themes().front(), &typesetter, true}, pages_(title, pageWidth, 18)
{
    kit_.theme.forPdf = true;
}

void HandoutPages::startLesson(const QString& title, const std::string& summary)
{
    makeRoom(pages_.room().height());
    lesson_ = title;
    place(headingBox(title, 28));
    place(passageBox({.markdown = summary}));
}

void HandoutPages::addStep(const QString& heading, const std::vector<Passage>& passages, Figure figure)
{
    std::vector<Box> boxes{headingBox(heading, 18)};
    for (const Passage& passage : passages)
        boxes.push_back(passageBox(passage));
    // What there is to remember, and to read next, ends the lesson.
    const auto closing = std::ranges::find_if(passages | std::views::reverse,
                                              [](const Passage& passage) {
                                                  return passage.kind != Block::Kind::Remember &&
                                                         passage.kind != Block::Kind::Reading;
                                              }) -
                         passages.rbegin();
    figure.experiment.figure.theme = kit_.theme.id;
    if (const std::optional<Box> picture = insetOf(std::move(figure), {pageWidth, 0}, 10.4, *kit_.typesetter))
        boxes.insert(boxes.end() - closing, *picture);

    top_ += 12;
    // A step stays with its figure, unless that would leave half a page empty.
    double whole = 0;
    for (const Box& box : boxes)
        whole += box.height + boxGap;
    makeRoom(std::min(whole, 0.45 * pages_.room().height()));
    for (const Box& box : boxes)
        place(box);
}

QByteArray HandoutPages::finish()
{
    paintFoot();
    return pages_.finish();
}

HandoutPages::Box HandoutPages::headingBox(const QString& text, double size) const
{
    auto document = std::make_shared<QTextDocument>();
    document->setDocumentMargin(0);
    document->setDefaultFont(kit_.theme.font(size, QFont::Bold));
    document->setPlainText(text);
    return textBox(document, {}, {});
}

/// With a label, it is a card.
HandoutPages::Box HandoutPages::textBox(const std::shared_ptr<QTextDocument>& document, const QString& label,
                                        const QColor& fill) const
{
    const QMarginsF padding = label.isEmpty() ? QMarginsF() : QMarginsF(13, 29, 13, 8);
    document->setUseDesignMetrics(true);
    document->setTextWidth(pageWidth - padding.left() - padding.right());
    const double height = document->size().height() + padding.top() + padding.bottom();
    return {height, [=, theme = kit_.theme](QPainter& painter) {
                if (!label.isEmpty()) {
                    painter.setPen(Qt::NoPen);
                    painter.setBrush(fill);
                    painter.drawRoundedRect(QRectF(0, 0, pageWidth, height), 8, 8);
                    painter.setPen(theme.accent);
                    painter.setFont(theme.font(11, QFont::Bold));
                    painter.drawText(QPointF(padding.left(), 20), label);
                }
                paintDocument(painter, *document, {padding.left(), padding.top()}, theme.ink);
            }};
}

HandoutPages::Box HandoutPages::passageBox(const Passage& passage) const
{
    if (passage.kind == Block::Kind::Source) {
        const SourceExcerpt source = sourceNamed(passage.markdown).value();
        auto code = std::make_shared<QTextDocument>();
        code->setDocumentMargin(0);
        code->setPlainText(source.shown);
        setCodeFont(*code, kit_.theme.codeFont(12));
        highlightCode(code.get(), kit_.theme);
        return textBox(code, source.caption(), kit_.theme.panel);
    }
    auto prose = std::make_shared<MarkdownDocument>(kit_, proseSize);
    prose->setText(passage.markdown, passage.values);
    return textBox(prose, cardHeading(passage.kind),
                   passage.kind == Block::Kind::Question || passage.kind == Block::Kind::Task
                       ? kit_.theme.tint
                       : kit_.theme.panel);
}

void HandoutPages::makeRoom(double height)
{
    if (top_ == 0 || top_ + height <= pages_.room().height() - footHeight)
        return;
    paintFoot();
    pages_.turn();
    ++page_;
    top_ = 0;
}

void HandoutPages::place(const Box& box)
{
    const double most = pages_.room().height() - footHeight;
    const double shrink = std::min(1.0, most / std::max(box.height, 1.0));
    makeRoom(shrink * box.height);
    QPainter& painter = pages_.painter();
    painter.save();
    painter.translate(0, top_);
    painter.scale(shrink, shrink);
    box.paint(painter);
    painter.restore();
    top_ += shrink * box.height + boxGap;
}

void HandoutPages::paintFoot()
{
    QPainter& painter = pages_.painter();
    painter.setFont(kit_.theme.font(11));
    painter.setPen(kit_.theme.quiet);
    painter.drawText(
        pages_.room(), Qt::AlignBottom | Qt::AlignLeft,
        painter.fontMetrics().elidedText("dtlab · " + lesson_, Qt::ElideRight, qRound(pageWidth) - 60));
    painter.drawText(pages_.room(), Qt::AlignBottom | Qt::AlignRight, QString::number(page_));
}

} // namespace dtlab

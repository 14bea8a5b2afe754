#include "ui/text/prose_view.h"

#include "lessons/model/prose.h"
#include "ui/text/language.h"

#include <QAbstractTextDocumentLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>
#include <QTextBlock>
#include <QToolTip>

#include <cmath>

namespace dtlab {
namespace {

QString tipFor(const GlossaryTerm& term)
{
    return QString("<p><b>%1</b><br>%2</p>")
        .arg(worded(term.name).toHtmlEscaped(), worded(term.meaning).toHtmlEscaped());
}

/// The foot of the line, under the start of the selected words.
QPoint pointUnder(const QTextCursor& words)
{
    const QTextBlock block = words.document()->findBlock(words.selectionStart());
    const QPointF corner = words.document()->documentLayout()->blockBoundingRect(block).topLeft();
    const int position = words.selectionStart() - block.position();
    const QTextLine line = block.layout()->lineForTextPosition(position);
    return (line.isValid() ? corner + QPointF(line.cursorToX(position), line.rect().bottom()) : corner)
        .toPoint();
}

} // namespace

ProseView::ProseView(const Kit& kit, double fontSize, std::string markdown)
    : ink_(kit.theme.ink), accent_(kit.theme.accent), document_(kit, fontSize)
{
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    connect(kit.typesetter, &Typesetter::ready, this, [this] {
        if (!document_.hasPendingFormulas())
            return;
        document_.refreshFormulas();
        updateGeometry();
        update();
    });
    setText(std::move(markdown));
}

void ProseView::setText(std::string markdown)
{
    markdown_ = std::move(markdown);
    refresh();
}

void ProseView::setValues(const std::optional<Values>& values)
{
    values_ = values;
    if (!blanksIn(markdown_).empty())
        refresh();
}

void ProseView::refresh()
{
    document_.setText(markdown_, values_);
    markTerms();
    setAccessibleName(plainText());
    updateGeometry();
    update();
}

void ProseView::explainTerms(std::set<const GlossaryTerm*>& explained)
{
    for (const Mention& mention : mentionsIn(plainText()))
        if (explained.insert(mention.term).second)
            terms_.insert(mention.term);
    setMouseTracking(!terms_.empty());
    setFocusPolicy(terms_.empty() ? Qt::NoFocus : Qt::TabFocus);
    markTerms();
}

void ProseView::markTerms()
{
    marked_.clear();
    if (terms_.empty())
        return;
    std::set<const GlossaryTerm*> unmarked = terms_;
    for (const Mention& mention : mentionsIn(plainText())) {
        if (unmarked.erase(mention.term) == 0)
            continue;
        QTextCharFormat format;
        format.setUnderlineStyle(QTextCharFormat::DotLine);
        format.setUnderlineColor(accent_);
        format.setToolTip(tipFor(*mention.term));
        format.setProperty(QTextFormat::UserProperty, true);
        wordsOf(mention).mergeCharFormat(format);
        marked_.push_back(mention);
    }
}

QTextCursor ProseView::wordsOf(const Mention& mention) const
{
    QTextCursor words(&document_);
    words.setPosition(static_cast<int>(mention.start));
    words.setPosition(static_cast<int>(mention.start + mention.length), QTextCursor::KeepAnchor);
    return words;
}

const Mention* ProseView::focusedMention() const
{
    // The focus also lands here when a control beside it goes away, which is no reason to light up a word.
    const bool tabbedTo = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    return tabbedTo && focused_ >= 0 && focused_ < std::ssize(marked_) ? &marked_[focused_] : nullptr;
}

void ProseView::focusTerm(qsizetype index)
{
    focused_ = index;
    if (const Mention* mention = focusedMention())
        setAccessibleDescription(
            say("%1: %2").arg(worded(mention->term->name), worded(mention->term->meaning)));
    update();
}

void ProseView::focusInEvent(QFocusEvent* event)
{
    if (event->reason() != Qt::ActiveWindowFocusReason)
        focusTerm(event->reason() == Qt::BacktabFocusReason ? std::ssize(marked_) - 1 : 0);
    QWidget::focusInEvent(event);
}

bool ProseView::focusNextPrevChild(bool next)
{
    const qsizetype index = focused_ + (next ? 1 : -1);
    // Qt also asks this of a widget that is being hidden or disabled, and then it must let go.
    if (!focusedMention() || !isVisible() || !isEnabled() || index < 0 || index >= std::ssize(marked_))
        return QWidget::focusNextPrevChild(next);
    focusTerm(index);
    return true;
}

/// On the release, because by then the page has scrolled, and on macOS any key event closes a tip.
void ProseView::keyReleaseEvent(QKeyEvent* event)
{
    const Mention* mention = focusedMention();
    if (mention && (event->key() == Qt::Key_Tab || event->key() == Qt::Key_Backtab)) {
        heightForWidth(width());
        const QPoint foot = pointUnder(wordsOf(*mention));
        for (QWidget* above = parentWidget(); above; above = above->parentWidget())
            if (auto* area = qobject_cast<QScrollArea*>(above))
                area->ensureVisible(0, mapTo(area->widget(), foot).y(), 0);
        QToolTip::showText(mapToGlobal(foot), tipFor(*mention->term), this);
    }
    QWidget::keyReleaseEvent(event);
}

void ProseView::mouseMoveEvent(QMouseEvent* event)
{
    // A link's own title is a tool tip too, and a stranger's lesson could put HTML in it.
    const QTextFormat under = document_.documentLayout()->formatAt(event->position());
    const QString meaning =
        under.boolProperty(QTextFormat::UserProperty) ? under.toCharFormat().toolTip() : QString();
    if (meaning.isEmpty())
        unsetCursor();
    else
        setCursor(Qt::WhatsThisCursor);
    QToolTip::showText(event->globalPosition().toPoint(), meaning, this);
    event->ignore();
}

void ProseView::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event); // A finger cannot hover.
}

int ProseView::heightForWidth(int width) const
{
    if (document_.textWidth() != width)
        document_.setTextWidth(width);
    return static_cast<int>(std::ceil(document_.size().height()));
}

void ProseView::paintEvent(QPaintEvent* /*event*/)
{
    heightForWidth(width());
    QPainter painter(this);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, ink_);
    if (const Mention* mention = focusedMention()) {
        QTextCharFormat lit;
        lit.setBackground(faded(accent_, 0.3));
        context.selections.append({wordsOf(*mention), lit});
    }
    document_.documentLayout()->draw(&painter, context);
}

} // namespace dtlab

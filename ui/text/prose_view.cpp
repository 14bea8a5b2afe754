#include "ui/text/prose_view.h"

#include "lessons/model/prose.h"
#include "ui/text/language.h"

#include <QAbstractTextDocumentLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QTextCursor>
#include <QToolTip>

#include <cmath>

namespace dtlab {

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

void ProseView::setValues(const Values& values)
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
    markTerms();
}

void ProseView::markTerms()
{
    std::set<const GlossaryTerm*> unmarked = terms_;
    for (const Mention& mention : unmarked.empty() ? std::vector<Mention>() : mentionsIn(plainText())) {
        if (unmarked.erase(mention.term) == 0)
            continue;
        QTextCursor words(&document_);
        words.setPosition(static_cast<int>(mention.start));
        words.setPosition(static_cast<int>(mention.start + mention.length), QTextCursor::KeepAnchor);
        QTextCharFormat format;
        format.setUnderlineStyle(QTextCharFormat::DotLine);
        format.setUnderlineColor(accent_);
        format.setToolTip(QString("<p><b>%1</b><br>%2</p>")
                              .arg(worded(mention.term->name).toHtmlEscaped(),
                                   worded(mention.term->meaning).toHtmlEscaped()));
        format.setProperty(QTextFormat::UserProperty, true);
        words.mergeCharFormat(format);
    }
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
    document_.documentLayout()->draw(&painter, context);
}

} // namespace dtlab

#include "ui/text/prose_view.h"

#include "lessons/model/prose.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>

#include <cmath>

namespace dtlab {

ProseView::ProseView(const Kit& kit, double fontSize, std::string markdown)
    : ink_(kit.theme.ink), document_(kit, fontSize)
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
    setAccessibleName(plainText());
    updateGeometry();
    update();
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

#include "ui/lesson/option_row.h"

#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QPainter>

namespace dtlab {

OptionRow::OptionRow(const Kit& kit, const std::string& markdown)
    : theme_(kit.theme), words_(new ProseView(kit, 15, markdown))
{
    setAccessibleName(words_->plainText());
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    words_->setAttribute(Qt::WA_TransparentForMouseEvents);
    makeColumn(this, {}, 0)->addWidget(words_);
    setChoosable(false);
}

void OptionRow::setText(const std::string& markdown)
{
    words_->setText(markdown);
    setAccessibleName(words_->plainText());
}

void OptionRow::setValues(const Values& values)
{
    words_->setValues(values);
    setAccessibleName(words_->plainText());
}

void OptionRow::setMark(Mark mark)
{
    mark_ = mark;
    setAccessibleDescription(mark == Mark::Right   ? say("Right")
                             : mark == Mark::Wrong ? say("Not quite")
                                                   : QString());
    update();
}

void OptionRow::setChoosable(bool choosable)
{
    choosable_ = choosable;
    setFocusPolicy(choosable ? Qt::TabFocus : Qt::NoFocus);
    setAttribute(Qt::WA_TransparentForMouseEvents, !choosable);
    layout()->setContentsMargins(choosable ? QMargins(34, 8, 8, 4) * theme_.zoom
                                           : QMargins(25, 1, 0, 0) * theme_.zoom);
    update();
}

void OptionRow::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (choosable_) {
        painter.setPen(underMouse() || hasFocus() ? QPen(theme_.accent, 1.5 * theme_.zoom)
                                                  : QPen(theme_.line, theme_.px(1)));
        painter.setBrush(theme_.page);
        painter.drawRoundedRect(QRectF(rect()).marginsRemoved(QMarginsF(1, 1, 1, 1) * theme_.zoom),
                                theme_.px(7), theme_.px(7));
    }
    const QRectF sign(words_->x() - theme_.px(25), words_->y(), theme_.px(18), theme_.px(18));
    if (mark_ == Mark::Open)
        paintIcon(painter, Icon::Circle, sign, theme_.faint);
    else
        paintIcon(painter, mark_ == Mark::Right ? Icon::Tick : Icon::Cross, sign,
                  mark_ == Mark::Right ? theme_.good : theme_.bad);
}

} // namespace dtlab

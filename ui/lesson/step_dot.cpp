#include "ui/lesson/step_dot.h"

#include <QPainter>

namespace dtlab {

StepDot::StepDot(Theme theme, LessonSession& session, int step)
    : theme_(std::move(theme)), session_(session), step_(step)
{
    const Page& page = session.page(step);
    setAccessibleName(QString::fromStdString(page.heading));
    setToolTip("<nobr>" + accessibleName().toHtmlEscaped() + "</nobr>");
    setFixedSize(theme_.px(18), theme_.px(24));
    setFocusPolicy(Qt::NoFocus);
    setCursor(Qt::PointingHandCursor);
    connect(this, &QAbstractButton::clicked, this, [this] { session_.goTo(step_); });
    connect(&session, &LessonSession::progressed, this, qOverload<>(&QWidget::update));
}

void StepDot::paintEvent(QPaintEvent* /*event*/)
{
    if (step_ >= std::ssize(session_.lesson().steps))
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool current = step_ == session_.stepIndex();
    const bool done = session_.isDone(step_);
    const double radius = theme_.zoom * (current ? 5.5 : 3.5);
    painter.setPen(QPen(current ? theme_.accent : done ? theme_.quiet : theme_.faint, 1.5));
    painter.setBrush(done ? painter.pen().brush() : Qt::NoBrush);
    painter.drawEllipse(QRectF(rect()).center(), radius, radius);
}

} // namespace dtlab

#include "ui/lesson/step_card.h"

#include "ui/text/markdown.h"
#include "ui/widgets/parts.h"

#include <QLabel>
#include <QVBoxLayout>

namespace dtlab {

StepCard::StepCard(Kit kit, LessonSession& session, Block::Kind kind)
    : kit_(std::move(kit)), session_(session), column_(headCard(this, kit_.theme, kind))
{
    setProperty("role", "tinted");
}

void StepCard::follow(const std::function<void()>& update)
{
    connect(&session_, &LessonSession::progressed, this, update);
    update();
}

QVBoxLayout* headCard(QFrame* card, const Theme& theme, Block::Kind kind)
{
    QVBoxLayout* column = makeColumn(card, QMargins(13, 10, 13, 10) * theme.zoom, theme.px(5));
    QLabel* label = makeLabel(cardHeading(kind), theme.font(12, QFont::Bold));
    label->setStyleSheet("color: " + theme.accent.name());
    column->addWidget(label);
    return column;
}

} // namespace dtlab

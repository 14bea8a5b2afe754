#include "ui/lesson/step_text.h"

#include "core/base/text.h"
#include "ui/lesson/question_card.h"
#include "ui/lesson/task_card.h"
#include "ui/text/language.h"
#include "ui/text/prose_view.h"
#include "ui/text/source_view.h"
#include "ui/widgets/parts.h"

#include <algorithm>

namespace dtlab {

StepText::StepText(Kit kit, LessonSession& session) : kit_(std::move(kit)), session_(session)
{
    const Page& page = session.page(session.stepIndex());
    QVBoxLayout* column = makeColumn(this, QMargins(22, 8, 20, 14) * kit_.theme.zoom, 10);
    column->addWidget(makeParagraph(QString::fromStdString(page.heading), kit_.theme.font(22, QFont::Bold)));

    QWidget* question = nullptr;
    QList<QWidget*> afterQuestion;
    for (const Block& block : page.blocks) {
        QWidget* widget = widgetFor(block);
        if (!widget)
            continue;
        column->addWidget(widget);
        if (question)
            afterQuestion.append(widget);
        else if (block.kind == Block::Kind::Question)
            question = widget;
    }
    column->addStretch();

    follow([this, question, afterQuestion, waited = session.awaitsAnswer()]() mutable {
        for (QWidget* widget : afterQuestion)
            widget->setVisible(!session_.awaitsAnswer());
        if (std::exchange(waited, session_.awaitsAnswer()) && !waited && question)
            emit revealed(question, afterQuestion.value(0, question));
    });
}

void StepText::follow(const std::function<void()>& update)
{
    connect(&session_, &LessonSession::progressed, this, update);
    update();
}

QWidget* StepText::widgetFor(const Block& block)
{
    switch (block.kind) {
    case Block::Kind::Text: return trimmed(block.text).empty() ? nullptr : makeProse(block.text);
    case Block::Kind::Source: return new SourceView(kit_.theme, sourceNamed(block.argument).value());
    case Block::Kind::Question: return makeQuestionCard(kit_, session_, Audience::Reader);
    case Block::Kind::Task: return makeTask();
    case Block::Kind::Remember: {
        QFrame* card = makeCard();
        headCard(card, kit_.theme, block.kind)->addWidget(makeProse(block.text));
        return card;
    }
    case Block::Kind::Choice:
    case Block::Kind::Goal:
    case Block::Kind::Hint:
    case Block::Kind::Solved: break; // Shown inside their question or task.
    }
    return nullptr;
}

QWidget* StepText::makeTask()
{
    auto* card = new TaskCard(kit_, session_, Audience::Reader);
    follow([this, card, wasUnsolved = false]() mutable {
        if (std::exchange(wasUnsolved, !session_.measured().empty() && !session_.solvesTask()) &&
            session_.solvesTask())
            emit revealed(card, card);
    });
    return card;
}

ProseView* StepText::makeProse(const std::string& markdown)
{
    auto* prose = new ProseView(kit_, 15, markdown);
    prose->explainTerms(explained_);
    follow([this, prose] { prose->setValues(session_.measured()); });
    return prose;
}

} // namespace dtlab

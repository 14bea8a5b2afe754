#include "ui/lesson/step_text.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "ui/lesson/option_row.h"
#include "ui/lesson/question_card.h"
#include "ui/text/language.h"
#include "ui/text/source_view.h"
#include "ui/widgets/parts.h"

#include <algorithm>

namespace dtlab {

StepText::StepText(Kit kit, LessonSession& session)
    : kit_(std::move(kit)), session_(session), page_(session.page(session.stepIndex()))
{
    QVBoxLayout* column = makeColumn(this, QMargins(22, 8, 20, 14) * kit_.theme.zoom, 10);
    column->addWidget(makeParagraph(QString::fromStdString(page_.heading), kit_.theme.font(22, QFont::Bold)));

    QWidget* question = nullptr;
    QList<QWidget*> afterQuestion;
    for (const Block& block : page_.blocks) {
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
    case Block::Kind::Question: return new QuestionCard(kit_, session_, QuestionCard::Audience::Reader);
    case Block::Kind::Task: return makeTask(block);
    case Block::Kind::Remember: {
        QVBoxLayout* card = addCard(say("Remember"), "card");
        card->addWidget(makeProse(block.text));
        return card->parentWidget();
    }
    default: return nullptr; // Shown inside their question or task.
    }
}

ProseView* StepText::makeProse(const std::string& markdown, double size)
{
    auto* prose = new ProseView(kit_, size, markdown);
    prose->explainTerms(explained_);
    follow([this, prose] { prose->setValues(session_.measured()); });
    return prose;
}

QVBoxLayout* StepText::addCard(const QString& heading, const char* role)
{
    QFrame* card = makeCard(role);
    card->setParent(this);
    return headCard(card, kit_.theme, heading);
}

QWidget* StepText::makeTask(const Block& task)
{
    QVBoxLayout* card = addCard(say("Your task"), "tinted");
    card->addWidget(makeProse(task.text));
    const std::vector<Block> goals = page_.blocksOf(Block::Kind::Goal);
    for (const Condition& goal : session_.step().task.value_or(Task{}).goals) {
        auto* row = new OptionRow(kit_, std::ranges::find(goals, goal.name, &Block::argument)->text);
        row->setObjectName(QString::fromStdString(goal.name));
        card->addWidget(row);
        follow([this, row, goal] {
            row->words().setValues(session_.measured());
            row->setMark(allHold({goal}, session_.measured()) ? OptionRow::Mark::Right
                                                              : OptionRow::Mark::Open);
        });
    }

    QPushButton* earlier = nullptr;
    for (const Block& hint : page_.blocksOf(Block::Kind::Hint)) {
        QPushButton* ask = makeButton(earlier ? say("Another hint") : say("Show a hint"));
        ProseView* words = makeProse(hint.text, 14);
        card->addWidget(ask, 0, Qt::AlignLeft);
        card->addWidget(words);
        const auto show = [this, ask, words, earlier] {
            ask->setVisible(!session_.solvesTask() && !ask->isChecked() &&
                            (!earlier || earlier->isChecked()));
            words->setVisible(!session_.solvesTask() && ask->isChecked());
        };
        ask->setCheckable(true);
        for (const QPushButton* button : {ask, std::exchange(earlier, ask)})
            if (button)
                connect(button, &QPushButton::toggled, this, show);
        follow(show);
    }

    QLabel* praise = makeLabel(say("Solved"), kit_.theme.font(15, QFont::Bold));
    praise->setObjectName("solved");
    praise->setStyleSheet("color: " + kit_.theme.good.name());
    QList<QWidget*> reward{praise};
    for (const Block& solved : page_.blocksOf(Block::Kind::Solved))
        reward.append(makeProse(solved.text, 14));
    for (QWidget* widget : reward) {
        card->addWidget(widget);
        follow([this, widget] { widget->setVisible(session_.solvesTask()); });
    }
    follow([this, frame = card->parentWidget(), was = std::optional<bool>()]() mutable {
        if (!session_.measured().empty() && std::exchange(was, session_.solvesTask()) == false &&
            session_.solvesTask())
            emit revealed(frame, frame);
    });
    return card->parentWidget();
}

} // namespace dtlab

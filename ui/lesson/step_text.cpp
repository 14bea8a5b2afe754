#include "ui/lesson/step_text.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "ui/lesson/option_row.h"
#include "ui/text/language.h"
#include "ui/text/source_view.h"
#include "ui/widgets/parts.h"

#include <algorithm>

namespace dtlab {
namespace {

/// A choice's answer, and its explanation.
std::pair<std::string, std::string> partsOf(const Block& choice)
{
    const std::string text(trimmed(choice.text));
    const std::size_t end = std::min(text.find('\n'), text.size());
    return {text.substr(0, end), text.substr(end)};
}

} // namespace

StepText::StepText(Kit kit, LessonSession& session)
    : kit_(std::move(kit)),
      session_(session),
      page_(session.lesson().in(currentLanguage()).pages.at(session.step().id))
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

std::vector<Block> StepText::blocksOf(Block::Kind kind) const
{
    std::vector<Block> blocks;
    std::ranges::copy_if(page_.blocks, std::back_inserter(blocks),
                         [kind](const Block& block) { return block.kind == kind; });
    return blocks;
}

QWidget* StepText::widgetFor(const Block& block)
{
    switch (block.kind) {
    case Block::Kind::Text: return trimmed(block.text).empty() ? nullptr : makeProse(block.text);
    case Block::Kind::Source:
        return new SourceView(kit_.theme, sourceOf(shippedMethod(block.argument).value()));
    case Block::Kind::Question: return makePrediction(block);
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
    follow([this, prose] { prose->setValues(session_.measured()); });
    return prose;
}

QVBoxLayout* StepText::addCard(const QString& heading, const char* role)
{
    QFrame* card = makeCard(role);
    card->setParent(this);
    QVBoxLayout* column = makeColumn(card, {13, 10, 13, 10}, 5);
    QLabel* label = makeLabel(heading, kit_.theme.font(12, QFont::Bold));
    label->setStyleSheet("color: " + kit_.theme.accent.name());
    column->addWidget(label);
    return column;
}

QWidget* StepText::makePrediction(const Block& question)
{
    QVBoxLayout* card = addCard(say("Predict"), "tinted");
    auto* asked = new ProseView(kit_, 15, question.text);
    card->addWidget(asked);
    follow([this, asked] { asked->setValues(session_.measuredAtStart()); });

    for (const Block& choice : blocksOf(Block::Kind::Choice)) {
        const auto [answer, explanation] = partsOf(choice);
        auto* option = new OptionRow(kit_, answer);
        auto* why = new ProseView(kit_, 14, explanation);
        option->setObjectName(QString::fromStdString(choice.argument));
        card->addWidget(option);
        card->addWidget(why);
        connect(option, &OptionRow::clicked, this, [this, id = choice.argument] { session_.predict(id); });

        // Once answered, only the learner's choice and the right one stay.
        follow([this, option, why, id = choice.argument] {
            const bool open = session_.awaitsAnswer();
            const bool right = id == session_.rightAnswer();
            const bool judged = !open && !session_.rightAnswer().empty();
            option->setChoosable(open);
            option->setMark(!judged ? OptionRow::Mark::Open
                            : right ? OptionRow::Mark::Right
                                    : OptionRow::Mark::Wrong);
            option->setVisible(open || right || id == session_.answer());
            option->words().setValues(session_.measuredAtStart());
            why->setValues(session_.measuredAtStart());
            why->setVisible(id == session_.answer());
        });
    }
    return card->parentWidget();
}

QWidget* StepText::makeTask(const Block& task)
{
    QVBoxLayout* card = addCard(say("Your task"), "tinted");
    card->addWidget(makeProse(task.text));
    for (const Condition& goal : session_.step().task.value_or(Task{}).goals) {
        auto* row = new OptionRow(kit_, std::ranges::find(page_.blocks, goal.name, &Block::argument)->text);
        row->setObjectName(QString::fromStdString(goal.name));
        card->addWidget(row);
        follow([this, row, goal] {
            row->words().setValues(session_.measured());
            row->setMark(allHold({goal}, session_.measured()) ? OptionRow::Mark::Right
                                                              : OptionRow::Mark::Open);
        });
    }

    QPushButton* earlier = nullptr;
    for (const Block& hint : blocksOf(Block::Kind::Hint)) {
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
    for (const Block& solved : blocksOf(Block::Kind::Solved))
        reward.append(makeProse(solved.text, 14));
    for (QWidget* widget : reward) {
        card->addWidget(widget);
        follow([this, widget] { widget->setVisible(session_.solvesTask()); });
    }
    return card->parentWidget();
}

} // namespace dtlab

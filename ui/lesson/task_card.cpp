#include "ui/lesson/task_card.h"

#include "ui/lesson/option_row.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>

namespace dtlab {

TaskCard::TaskCard(Kit kit, LessonSession& session, Audience audience)
    : StepCard(std::move(kit), session, Block::Kind::Task)
{
    addProse(page().blocksOf(Block::Kind::Task).front().text, 15);
    addGoals();
    if (audience == Audience::Reader)
        addHints();

    QLabel* praise = makeLabel(say("Solved"), this->kit().theme.font(15, QFont::Bold));
    praise->setObjectName("solved");
    praise->setStyleSheet("color: " + this->kit().theme.good.name());
    column().addWidget(praise);
    QList<QWidget*> reward{praise};
    for (const Block& solved :
         audience == Audience::Reader ? page().blocksOf(Block::Kind::Solved) : std::vector<Block>())
        reward.append(addProse(solved.text, 14));
    for (QWidget* widget : reward)
        follow([&session, widget] { widget->setVisible(session.solvesTask()); });
}

ProseView* TaskCard::addProse(const std::string& markdown, double size)
{
    auto* prose = new ProseView(kit(), size, markdown);
    column().addWidget(prose);
    follow([this, prose] { prose->setValues(session().measured()); });
    return prose;
}

void TaskCard::addGoals()
{
    const std::vector<Block> texts = page().blocksOf(Block::Kind::Goal);
    for (const Condition& goal : session().step().task.value_or(Task{}).goals) {
        auto* row = new OptionRow(kit(), std::ranges::find(texts, goal.name, &Block::argument)->text);
        row->setObjectName(QString::fromStdString(goal.name));
        column().addWidget(row);
        follow([this, row, goal] {
            row->setValues(session().measured());
            row->setMark(allHold({goal}, session().measured()) ? OptionRow::Mark::Right
                         : session().mysteryIsOver() && !session().measured().empty()
                             ? OptionRow::Mark::Wrong
                             : OptionRow::Mark::Open);
        });
    }
}

void TaskCard::addHints()
{
    QPushButton* earlier = nullptr;
    for (const Block& hint : page().blocksOf(Block::Kind::Hint)) {
        QPushButton* ask = makeButton(earlier ? say("Another hint") : say("Show a hint"));
        column().addWidget(ask, 0, Qt::AlignLeft);
        ProseView* words = addProse(hint.text, 14);
        const auto show = [this, ask, words, earlier] {
            ask->setVisible(!session().solvesTask() && !ask->isChecked() &&
                            (!earlier || earlier->isChecked()));
            words->setVisible(!session().solvesTask() && ask->isChecked());
        };
        ask->setCheckable(true);
        for (const QPushButton* button : {ask, std::exchange(earlier, ask)})
            if (button)
                connect(button, &QPushButton::toggled, this, show);
        connect(ask, &QPushButton::clicked, words, [words] { scrollIntoView(words); });
        follow(show);
    }
}

} // namespace dtlab

#include "ui/lesson/task_card.h"

#include "core/base/text.h"
#include "lessons/model/declarations.h"
#include "ui/lesson/option_row.h"
#include "ui/text/language.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>

namespace dtlab {

TaskCard::TaskCard(Kit kit, LessonSession& session) : StepCard(std::move(kit), session, Block::Kind::Task)
{
    addProse(page().blocksOf(Block::Kind::Task).front().text, 15);
    addGoals();
    addHints();

    QLabel* praise = makeLabel(say("Solved"), this->kit().theme.font(15, QFont::Bold));
    praise->setObjectName("solved");
    praise->setStyleSheet("color: " + this->kit().theme.good.name());
    column().addWidget(praise);
    QList<QWidget*> reward{praise};
    for (const Block& solved : page().blocksOf(Block::Kind::Solved))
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

/// Each hint is offered once the one before it is open. The worked solution of a step that has code comes
/// last.
void TaskCard::addHints()
{
    QPushButton* earlier = nullptr;
    const auto offer = [&](const QString& name, const std::function<QWidget*()>& addHelp,
                           bool staysWhenSolved) {
        QPushButton* ask = makeButton(name);
        column().addWidget(ask, 0, Qt::AlignLeft);
        QWidget* help = addHelp();
        const auto show = [this, ask, help, earlier, staysWhenSolved] {
            const bool isSolved = session().solvesTask();
            ask->setVisible(!ask->isChecked() &&
                            (isSolved ? staysWhenSolved : !earlier || earlier->isChecked()));
            help->setVisible(ask->isChecked() && (!isSolved || staysWhenSolved));
        };
        ask->setCheckable(true);
        for (const QPushButton* button : {ask, std::exchange(earlier, ask)})
            if (button)
                connect(button, &QPushButton::toggled, this, show);
        connect(ask, &QPushButton::clicked, help, [help] { scrollIntoView(help); });
        follow(show);
    };
    for (const Block& hint : page().blocksOf(Block::Kind::Hint))
        offer(
            earlier ? say("Another hint") : say("Show a hint"), [&] { return addProse(hint.text, 14); },
            false);
    if (const std::optional<StepCode>& code = session().step().setup.code;
        code && !code->own.solution.empty())
        offer(say("Show the worked solution"), [&] { return addWorkedSolution(*code); }, true);
}

QWidget* TaskCard::addWorkedSolution(const StepCode& code)
{
    auto* worked = new QWidget;
    QVBoxLayout* parts = makeColumn(worked, {}, 6);
    auto* listing = new ProseView(kit(), 12.5, "```\n" + std::string(trimmed(code.own.solution)) + "\n```");
    parts->addWidget(listing);
    QPushButton* merge = makeButton(say("Put it into my engine"));
    // It may not fit what they wrote earlier, and nobody must be stuck.
    QPushButton* replace = makeButton(say("Take the whole worked engine"));
    auto* buttons = new FlowLayout(6);
    buttons->addWidget(merge);
    buttons->addWidget(replace);
    parts->addLayout(buttons);
    connect(merge, &QPushButton::clicked, this, [this, code] {
        emit session().codeOffered(
            withReplaced(withMissing(session().code(), code.own.adds), code.own.solution));
    });
    connect(replace, &QPushButton::clicked, this,
            [this, code] { emit session().codeOffered(code.solution()); });
    column().addWidget(worked);
    return worked;
}

} // namespace dtlab

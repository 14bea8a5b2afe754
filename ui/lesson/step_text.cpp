#include "ui/lesson/step_text.h"

#include "core/base/text.h"
#include "ui/lesson/derivation_card.h"
#include "ui/lesson/question_card.h"
#include "ui/lesson/task_card.h"
#include "ui/text/language.h"
#include "ui/text/prose_view.h"
#include "ui/text/source_view.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"

#include <algorithm>

namespace dtlab {

namespace {

bool couldGiveTaskAway(const Block& block)
{
    using enum Block::Kind;
    return (block.kind == Text || block.kind == Remember || block.kind == Reading) &&
           !trimmed(block.text).empty();
}

} // namespace

StepText::StepText(Kit kit, LessonSession& session) : kit_(std::move(kit)), session_(session)
{
    const Page& page = session.page(session.stepIndex());
    QVBoxLayout* column = makeColumn(this, QMargins(22, 8, 20, 14) * kit_.theme.zoom, 10);
    column->addWidget(makeParagraph(QString::fromStdString(page.heading), kit_.theme.font(22, QFont::Bold)));

    // Each part is shown once the learner is past all that comes before it.
    std::vector<std::function<bool()>> gates;
    int lines = 0;
    for (auto block = page.blocks.begin(); block != page.blocks.end(); ++block) {
        const int firstLine = lines;
        if (block->kind == Block::Kind::Line) {
            // Lines that follow each other share one card.
            const auto end = std::find_if(block, page.blocks.end(),
                                          [](const Block& next) { return next.kind != Block::Kind::Line; });
            lines += static_cast<int>(end - block);
            block = end - 1;
        }
        QWidget* widget = lines > firstLine ? makeDerivation(firstLine, lines) : widgetFor(*block);
        if (!widget)
            continue;
        column->addWidget(widget);
        if (!gates.empty())
            follow([widget, gates] {
                widget->setVisible(std::ranges::all_of(gates, [](const auto& isOpen) { return isOpen(); }));
            });

        if (lines > firstLine) {
            gates.emplace_back([this, lines] { return session_.linesShown() >= lines; });
        } else if (block->kind == Block::Kind::Question) {
            gates.emplace_back([this] { return !session_.awaitsAnswer(); });
            follow([this, widget, column, waited = session.awaitsAnswer()]() mutable {
                QLayoutItem* below = column->itemAt(column->indexOf(widget) + 1);
                QWidget* next = below ? below->widget() : nullptr;
                if (std::exchange(waited, session_.awaitsAnswer()) && !waited)
                    emit revealed(widget, next ? next : widget);
            });
        } else if (block->kind == Block::Kind::Task &&
                   std::any_of(block, page.blocks.end(), couldGiveTaskAway)) {
            gates.push_back(addWayPast(*column, gates));
        }
    }
    column->addStretch();
}

/// What follows a task waits until that is solved, or until the learner asks for it. Returns whether either
/// is so.
std::function<bool()> StepText::addWayPast(QVBoxLayout& column, std::vector<std::function<bool()>> gates)
{
    QPushButton* skip = makeButton(say("Read on without solving it"));
    skip->setCheckable(true);
    column.addWidget(skip, 0, Qt::AlignLeft);
    const auto isPast = [this, skip] { return skip->isChecked() || session_.hasSolvedTask(); };
    connect(skip, &QPushButton::clicked, &session_, &LessonSession::progressed);
    follow([skip, isPast, gates = std::move(gates)] {
        if (isPast())
            releaseFocus(skip);
        skip->setVisible(!isPast() &&
                         std::ranges::all_of(gates, [](const auto& isOpen) { return isOpen(); }));
    });
    return isPast;
}

QWidget* StepText::makeDerivation(int first, int end)
{
    QWidget* card = makeDerivationCard(kit_, session_, first, end);
    follow([this, card, first, end, shown = session_.linesShown()]() mutable {
        if (const int was = std::exchange(shown, session_.linesShown());
            shown > was && was > first && was < end)
            emit extended(card);
    });
    return card;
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
    case Block::Kind::Question: return makeQuestionCard(kit_, session_);
    case Block::Kind::Task: return makeTask();
    case Block::Kind::Remember: {
        QFrame* card = makeCard();
        headCard(card, kit_.theme, block.kind)->addWidget(makeProse(block.text));
        return card;
    }
    case Block::Kind::Reading: {
        QFrame* card = makeCard();
        headCard(card, kit_.theme, block.kind)->addWidget(new ProseView(kit_, 13, block.text));
        return card;
    }
    case Block::Kind::Line:
    case Block::Kind::Choice:
    case Block::Kind::Goal:
    case Block::Kind::Hint:
    case Block::Kind::Solved: break; // Shown inside their derivation, question or task.
    }
    return nullptr;
}

QWidget* StepText::makeTask()
{
    auto* card = new TaskCard(kit_, session_);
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

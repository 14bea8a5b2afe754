#include "ui/lesson/derivation_card.h"

#include "ui/text/language.h"
#include "ui/text/prose_view.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"

namespace dtlab {
namespace {

class DerivationCard : public StepCard {
public:
    DerivationCard(Kit itsKit, LessonSession& session, int first, int end)
        : StepCard(std::move(itsKit), session, Block::Kind::Line)
    {
        setProperty("role", "card");
        const std::vector<Block> lines = page().blocksOf(Block::Kind::Line);
        for (int index = first; index < end; ++index) {
            auto* line = new ProseView(kit(), 15, lines[index].text);
            auto* row = new QWidget;
            QVBoxLayout* inRow = makeColumn(row, {}, kit().theme.px(7));
            if (index > first) { // A hairline, so that the eye finds where each line begins.
                auto* rule = new QWidget;
                rule->setFixedHeight(1);
                rule->setStyleSheet("background: " + kit().theme.grid.name());
                inRow->addWidget(rule);
            }
            inRow->addWidget(line);
            column().addWidget(row);
            follow([&session, row, line, index] {
                line->setValues(session.measured());
                row->setVisible(index < session.linesShown());
            });
        }

        QPushButton* next = makeButton({}, "primary");
        QPushButton* all = makeButton(say("Show all"));
        auto* buttons = new QWidget;
        buttons->setLayout(makeRow({next, all, nullptr}));
        column().addWidget(buttons);
        connect(next, &QPushButton::clicked, this,
                [&session] { session.showLines(session.linesShown() + 1); });
        connect(all, &QPushButton::clicked, this, [&session, end] { session.showLines(end); });
        follow([&session, next, buttons, first, end] {
            next->setText(say("Next line (%1 of %2)").arg(session.linesShown() + 1 - first).arg(end - first));
            next->setAccessibleName(next->text());
            if (session.linesShown() >= end)
                releaseFocus(buttons);
            buttons->setVisible(session.linesShown() < end);
        });
    }
};

} // namespace

QWidget* makeDerivationCard(Kit kit, LessonSession& session, int first, int end)
{
    return new DerivationCard(std::move(kit), session, first, end);
}

} // namespace dtlab

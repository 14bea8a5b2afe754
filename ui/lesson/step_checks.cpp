#include "ui/lesson/step_checks.h"

#include "core/faults/fault.h"
#include "ui/scene/panels/check_row.h"
#include "ui/scene/panels/mystery_cards.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

#include <algorithm>

namespace dtlab {
namespace {

/// Shows once the mystery is over.
QWidget* makeOutcomeCard(const Theme& theme, LessonSession& session, QWidget* parent)
{
    const Fault& fault = mysteryFault(session.step().setup.mysteryIn(session.inputs()));
    QFrame* card = makeCard("tinted");
    card->setParent(parent);
    QPushButton* another = makeButton(say("Another mystery"));
    QVBoxLayout* column = makeColumn(card, {11, 9, 11, 10}, 6);
    QLabel* name = makeParagraph(worded(fault.name), theme.font(14, QFont::Bold));
    name->setObjectName("culprit");
    QLabel* verdict = makeHeading(theme, {});
    column->addWidget(verdict);
    column->addWidget(name);
    column->addWidget(makeTitledParagraph(theme, say("Cure"), worded(fault.cure)));
    column->addWidget(another);

    const auto show = [card, verdict, &session, id = fault.id] {
        const bool named = std::ranges::count(listIn(session.inputs(), guessesInput), id) > 0;
        verdict->setText(named ? say("Right. The fault is:") : say("The fault was:"));
        card->setVisible(!session.scene().mystery());
    };
    QObject::connect(another, &QPushButton::clicked, &session, &LessonSession::drawMystery);
    QObject::connect(&session.scene(), &SceneSession::changed, card, show);
    show();
    return card;
}

QWidget* makeCheckList(const Theme& theme, LessonSession& session)
{
    SceneSession& scene = session.scene();
    auto* list = new QWidget;
    QVBoxLayout* column = makeColumn(list, {10, 4, 8, 10}, 5);
    column->addWidget(makeHeading(theme, say("Checklist")));
    for (const std::string& id : session.step().checks) {
        auto* row = new CheckRow(theme, scene, scene.checklist().indexOf(id));
        column->addWidget(row);
        const auto unlock = [row, &session] { row->setEnabled(!session.awaitsAnswer()); };
        QObject::connect(&scene.checklist(), &ChecklistSession::changed, row, unlock);
        QObject::connect(&scene, &SceneSession::changed, row, unlock);
        unlock();
    }
    column->addStretch();
    return list;
}

} // namespace

QWidget* makeStepChecks(const Theme& theme, LessonSession& session)
{
    auto* panel = new QWidget;
    panel->setObjectName("side");
    panel->setFixedWidth(theme.px(272));
    QVBoxLayout* column = makeColumn(panel, {}, 0);
    if (!session.step().setup.suspects.empty()) {
        auto* cards = new QVBoxLayout;
        column->addLayout(cards);
        cards->setContentsMargins(10, 10, 8, 0);
        cards->addWidget(makeGuessCard(theme, session.scene()));
        cards->addWidget(makeOutcomeCard(theme, session, panel));
    }
    QScrollArea* checks = makeSidePanel(makeCheckList(theme, session));
    checks->setAccessibleName(say("Checklist"));
    column->addWidget(checks, 1);
    return panel;
}

} // namespace dtlab

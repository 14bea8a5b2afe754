#include "ui/scene/panels/faults_panel.h"

#include "ui/scene/panels/mystery_cards.h"
#include "ui/scene/panels/step_dialog.h"
#include "ui/text/language.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/switch.h"

namespace dtlab {

FaultsPanel::FaultsPanel(const Theme& theme, SceneSession& session) : theme_(theme), session_(session)
{
    QVBoxLayout* column = makeColumn(this, {12, 10, 12, 12}, 3);
    column->addWidget(makeParagraph(say("Each is a real mistake, made in the engine’s own step."),
                                    theme.font(12), "quiet"));
    for (const Fault& fault : allFaults()) {
        const Entry entry =
            entries_.emplace_back(Entry{&fault, new Switch(theme, worded(fault.name)), new QVBoxLayout});
        entry.toggle->setObjectName(QString::fromStdString(fault.id));
        entry.toggle->setToolTip(worded(fault.symptom));
        entry.toggle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(entry.toggle, &Switch::clicked, this, [this, entry](bool on) { flip(entry, on); });
        column->addWidget(entry.toggle);
        column->addLayout(entry.below);
    }
    column->insertWidget(0, makeMysteryStarter(theme, session));
    column->insertSpacing(1, 6);
    column->addStretch();
    connect(&session, &SceneSession::changed, this, &FaultsPanel::showFaults);
    showFaults();
}

void FaultsPanel::flip(const Entry& entry, bool on)
{
    const Result<void> flipped = session_.setFault(entry.fault->id, on);
    if (flipped)
        return;
    entry.toggle->setChecked(!on);
    clearLayout(entry.below);
    QLabel* conflict = makeParagraph(worded(flipped.error()), theme_.font(13), "problem");
    conflict->setAccessibleName(conflict->text());
    entry.below->addWidget(conflict);
}

void FaultsPanel::showFaults()
{
    const std::vector<std::string> on = session_.mystery() ? std::vector<std::string>() : session_.faults();
    const std::pair now(on, session_.mysteryOutcome().text());
    if (std::exchange(shown_, now) == now)
        return;
    for (const Entry& entry : entries_) {
        entry.toggle->setChecked(std::ranges::count(on, entry.fault->id) > 0);
        clearLayout(entry.below);
        if (!entry.toggle->isChecked())
            continue;
        QWidget* card = makeCardFor(*entry.fault);
        entry.below->addWidget(card);
        if (entry.fault->id == on.back())
            scrollIntoView(card);
    }
}

QWidget* FaultsPanel::makeCardFor(const Fault& fault)
{
    QFrame* card = makeCard();
    QVBoxLayout* column = makeColumn(card, {11, 9, 11, 10}, 6);
    if (!session_.mysteryOutcome().empty()) {
        QLabel* outcome = makeParagraph(worded(session_.mysteryOutcome()), theme_.font(14, QFont::Bold));
        outcome->setAccessibleName(outcome->text());
        column->addWidget(outcome);
    }
    column->addWidget(makeTitledParagraph(theme_, say("Symptom"), worded(fault.symptom)));
    column->addWidget(makeTitledParagraph(theme_, say("Cause"), worded(fault.cause)));
    column->addWidget(makeTitledParagraph(theme_, say("Cure"), worded(fault.cure)));
    column->addWidget(makeDiffView(theme_, fault.id));

    column->addWidget(makeParagraph(
        say("Sleep and sub-steps hide many faults, and some need cloth or an overlap. If it does not show here, open its best scene."),
        theme_.font(12), "quiet"));

    QPushButton* source = makeButton(say("Source…"));
    QPushButton* scene = makeButton(say("Its best scene"));
    connect(source, &QPushButton::clicked, this,
            [this, &fault] { openStepDialog(theme_, {fault.id}, this); });
    connect(scene, &QPushButton::clicked, this, [this, &fault] { session_.openShowcase(fault.id); });
    auto* buttons = new FlowLayout(6);
    buttons->addWidget(source);
    buttons->addWidget(scene);
    column->addLayout(buttons);
    return card;
}

} // namespace dtlab

#include "ui/scene/panels/checklist_panel.h"

#include "lessons/files/user_files.h"
#include "ui/scene/engine_console.h"
#include "ui/scene/panels/check_row.h"
#include "ui/scene/panels/engine_chooser.h"
#include "ui/scene/panels/mystery_cards.h"
#include "ui/scene/panels/recipes.h"
#include "ui/scene/panels/settings_panel.h"
#include "ui/scene/panels/suspects_card.h"
#include "ui/scene/panels/verdict_card.h"
#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/switch.h"

#include <tuple>

namespace dtlab {

ChecklistPanel::ChecklistPanel(const Theme& theme, SceneSession& session)
    : theme_(theme),
      session_(session),
      column_(makeColumn(this, {12, 10, 12, 12}, 5)),
      tally_(makeParagraph({}, theme.font(15, QFont::Bold))),
      diagnosis_(new QVBoxLayout)
{
    QToolButton* print = makeIconButton(theme, Icon::Export, say("Save all the recipes as one sheet"));
    connect(print, &QToolButton::clicked, this, [this] {
        askToSave(this, "checklist.pdf", "PDF", [this](const QString& path) {
            return writeFile(path, recipeSheet(session_.checklist().checks()));
        });
    });
    tally_->setObjectName("tally");
    QHBoxLayout* heading = makeRow({tally_, print});
    heading->setStretch(0, 1);
    column_->addWidget(makeGuessCard(theme, session));
    column_->addWidget(makeEngineCard());
    column_->addWidget(new VerdictCard(theme, session));
    column_->addLayout(makeSwitches());
    column_->addLayout(heading);
    column_->addLayout(diagnosis_);

    const std::vector<Check>& checks = session.checklist().checks();
    for (std::size_t index = 0; index < checks.size(); ++index) {
        if (index == 0 || checks[index].group != checks[index - 1].group)
            column_->addWidget(makeHeading(theme, worded(nameOf(checks[index].group))));
        column_->addWidget(rows_.emplace_back(new CheckRow(theme, session, index)));
    }
    column_->addStretch();

    connect(&session.checklist(), &ChecklistSession::changed, this, &ChecklistPanel::showChecks);
    connect(&session, &SceneSession::changed, this, &ChecklistPanel::showRecipe);
    showChecks();
    showRecipe();
}

/// It is one button, until that is pressed or an engine is in use.
QWidget* ChecklistPanel::makeEngineCard()
{
    auto* both = new QWidget(this);
    QPushButton* open = makeButton(say("Check your own engine…"));
    open->setCheckable(true);
    QFrame* card = makeCard();
    auto* chooser = new EngineChooser(
        theme_, [this](const std::optional<OutsideEngine>& engine) { session_.setEngine(engine); });
    QVBoxLayout* column = makeColumn(card, {11, 4, 11, 8}, 4);
    column->addWidget(makeHeading(theme_, say("Your engine’s command")));
    column->addWidget(chooser);
    column->addWidget(new EngineConsole(theme_, session_));
    QVBoxLayout* outer = makeColumn(both, {}, 0);
    outer->addWidget(open);
    outer->addWidget(card);

    const auto show = [=, this] {
        const bool isOpen = open->isChecked() || session_.engine();
        both->setVisible(!session_.mystery());
        card->setVisible(isOpen);
        open->setVisible(!isOpen);
        chooser->showEngine(session_.engine());
    };
    connect(open, &QPushButton::clicked, chooser, [show, chooser] {
        show();
        chooser->setFocus();
    });
    connect(&session_, &SceneSession::changed, both, show);
    show();
    return both;
}

QLayout* ChecklistPanel::makeSwitches()
{
    auto* switches = new FlowLayout(8);
    const auto add = [&](const QString& name, const char* key, bool Settings::* setting) {
        auto* toggle = new Switch(theme_, name);
        const auto show = [this, toggle, setting] {
            toggle->setChecked(session_.scene().settings.*setting);
            toggle->setVisible(!session_.mystery());
        };
        connect(toggle, &Switch::clicked, this, [this, key](bool on) {
            std::ignore =
                applySettings(session_, {.items = {{.kind = Node::Kind::Flag, .key = key, .flag = on}}});
        });
        connect(&session_, &SceneSession::changed, toggle, show);
        toggle->setParent(this);
        switches->addWidget(toggle);
        show();
    };
    add(say("Collisions"), "collisions", &Settings::collisions);
    add(say("Friction"), "friction", &Settings::friction);
    add(say("Sleep"), "sleep", &Settings::sleep);
    return switches;
}

void ChecklistPanel::showChecks()
{
    const ChecklistSession& list = session_.checklist();
    tally_->setText(session_.mystery() ? say("Checks run: %1").arg(list.asked()) : list.tally());
    showDiagnosis();
}

void ChecklistPanel::showDiagnosis()
{
    clearLayout(diagnosis_);
    const std::vector<Verdict> verdicts = session_.checklist().verdicts();
    if (session_.mystery() || verdicts.size() < rows_.size() ||
        std::ranges::none_of(verdicts, &Verdict::failed))
        return;
    diagnosis_->addWidget(makeSuspectsCard(theme_, verdicts));
}

void ChecklistPanel::showRecipe()
{
    discard(std::exchange(recipe_, nullptr));
    if (const std::optional<std::size_t> watched = session_.watchedCheck()) {
        recipe_ =
            makeRecipeCard(theme_, session_.checklist().checks()[*watched], session_.engine().has_value());
        column_->insertWidget(column_->indexOf(rows_[*watched]) + 1, recipe_);
        scrollIntoView(recipe_);
    }
}

} // namespace dtlab

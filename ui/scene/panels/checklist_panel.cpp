#include "ui/scene/panels/checklist_panel.h"

#include "lessons/files/user_files.h"
#include "ui/scene/panels/check_row.h"
#include "ui/scene/panels/mystery_cards.h"
#include "ui/scene/panels/recipes.h"
#include "ui/scene/panels/settings_panel.h"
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
    column_->addWidget(new VerdictCard(theme, session));
    column_->addLayout(makeSwitches());
    column_->addLayout(heading);
    column_->addLayout(diagnosis_);

    const std::vector<Check>& checks = session.checklist().checks();
    for (std::size_t index = 0; index < checks.size(); ++index) {
        if (index == 0 || checks[index].group != checks[index - 1].group)
            column_->addWidget(makeHeading(theme, worded(nameOf(checks[index].group))));
        CheckRow* row = rows_.emplace_back(new CheckRow(theme));
        connect(row, &CheckRow::clicked, this,
                [this, index](bool on) { session_.watchCheck(on ? std::optional(index) : std::nullopt); });
        column_->addWidget(row);
    }
    column_->addStretch();

    connect(&session.checklist(), &ChecklistSession::changed, this, &ChecklistPanel::showChecks);
    connect(&session, &SceneSession::changed, this, &ChecklistPanel::showRecipe);
    showChecks();
    showRecipe();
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
    for (std::size_t index = 0; index < rows_.size(); ++index)
        rows_[index]->setCheck(list.checks()[index], list.verdictOf(index), list.isRunning(index));

    const std::vector<Verdict> verdicts = list.verdicts();
    const auto failures = std::ranges::count(verdicts, true, &Verdict::failed);
    const auto passes = std::ranges::count(verdicts, true, &Verdict::passed);
    if (session_.mystery())
        tally_->setText(say("Checks run: %1").arg(list.asked()));
    else if (verdicts.size() < rows_.size())
        tally_->setText(say("Checking…"));
    else if (failures > 0)
        tally_->setText(say("The engine fails %1 of %2 checks").arg(failures).arg(failures + passes));
    else if (passes < std::ssize(rows_))
        tally_->setText(
            say("The engine passes %1 checks. Skipped: %2").arg(passes).arg(std::ssize(rows_) - passes));
    else
        tally_->setText(say("The engine passes all %1 checks").arg(passes));
    showDiagnosis();
}

void ChecklistPanel::showDiagnosis()
{
    clearLayout(diagnosis_);
    const std::vector<Verdict> verdicts = session_.checklist().verdicts();
    if (session_.mystery() || std::ranges::none_of(verdicts, &Verdict::failed))
        return;
    QFrame* card = makeCard("tinted");
    card->setObjectName("diagnosis");
    QVBoxLayout* column = makeColumn(card, {11, 4, 11, 10}, 4);
    column->addWidget(makeHeading(theme_, say("Suspects")));
    column->addWidget(
        makeParagraph(say("The measurements, matched against %1 known signatures.").arg(allFaults().size()),
                      theme_.font(12), "quiet"));

    constexpr std::size_t mostShown = 3;
    const std::vector<Suspect> suspects = diagnose(verdicts);
    if (suspects.empty())
        column->addWidget(makeParagraph(say("None matches. Look at the settings first."), theme_.font(13)));
    for (std::size_t rank = 0; rank < std::min(suspects.size(), mostShown); ++rank) {
        const Fault& fault = *faultNamed(suspects[rank].id).value();
        QLabel* name = makeParagraph(QString("%1. %2").arg(rank + 1).arg(worded(fault.name)),
                                     theme_.font(14, QFont::DemiBold));
        name->setAccessibleName(name->text());
        column->addWidget(name);
        QStringList evidence;
        for (const Verdict& verdict : verdicts)
            if (std::ranges::count(suspects[rank].evidence, verdict.check.id) > 0)
                evidence.append("✗ " +
                                say("%1: %2").arg(worded(verdict.check.title), measurementOf(verdict)));
        if (!suspects[rank].unexplained.empty())
            evidence.append(
                say("Failures that it does not explain: %1").arg(suspects[rank].unexplained.size()));
        column->addWidget(makeParagraph(evidence.join('\n'), theme_.font(12), "quiet"));
    }
    diagnosis_->addWidget(card);
}

void ChecklistPanel::showRecipe()
{
    if (recipe_) {
        recipe_->hide();
        std::exchange(recipe_, nullptr)->deleteLater();
    }
    const std::optional<std::size_t> watched = session_.watchedCheck();
    for (std::size_t index = 0; index < rows_.size(); ++index)
        rows_[index]->setChecked(watched == index);
    if (watched) {
        recipe_ = makeRecipeCard(theme_, session_.checklist().checks()[*watched]);
        column_->insertWidget(column_->indexOf(rows_[*watched]) + 1, recipe_);
        scrollIntoView(recipe_);
    }
}

} // namespace dtlab

#include "ui/lesson/step_controls.h"

#include "core/base/text.h"
#include "core/experiment/experiment_file.h"
#include "core/language/characters.h"
#include "ui/equations/rule_editor.h"
#include "ui/text/language.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/value_slider.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace dtlab {

StepControls::StepControls(Kit kit, LessonSession& session)
    : kit_(std::move(kit)),
      session_(session),
      step_(session.stepKey()),
      problem_(makeParagraph({}, kit_.theme.font(13), "problem"))
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(6, 2, 0, 2);
    grid->setHorizontalSpacing(0);
    grid->setVerticalSpacing(5);
    grid->setColumnStretch(1, 1);
    int row = 0;
    for (const Control& control : session.step().setup.controls) {
        const QString name = nameOf(control);
        const auto addNamed = [&](QWidget* widget) {
            QLabel* label = makeLabel(name, kit_.theme.font(14, QFont::Medium));
            label->setContentsMargins(0, 0, 10, 0);
            label->setMaximumWidth(kit_.theme.px(280));
            grid->addWidget(label, row, 0);
            grid->addWidget(widget, row, 1);
        };
        switch (control.kind) {
        case Control::Kind::Slider: addNamed(makeSlider(control, name)); break;
        case Control::Kind::Choice: addNamed(makeChoice(control)); break;
        case Control::Kind::Rule: grid->addWidget(makeRule(control), row, 0, 1, 2); break;
        case Control::Kind::Given: continue;
        }
        ++row;
    }
    grid->addWidget(problem_, row, 0, 1, 2);
    problem_->hide();

    const auto unlock = [this] { setEnabled(!session_.awaitsAnswer()); };
    connect(&session, &LessonSession::progressed, this, unlock);
    unlock();
}

QString StepControls::nameOf(const Control& control) const
{
    QString name = worded(control.label);
    QString unit = QString::fromStdString(control.unit);
    const Result<Plan> plan = session_.experiment().plan();
    if (name.isEmpty() && plan &&
        (plan->system->scope.constants.contains(nameKey(control.name)) ||
         plan->system->indexOf(control.name))) {
        const QString symbol = QString::fromStdString(prettyName(control.name));
        name = worded(plan->about(control.name).name);
        name = name.contains(symbol) && symbol.size() > 2 ? name : (name + ' ' + symbol).trimmed();
    } else if (const Field* key = labelledField(control.name); name.isEmpty() && key) {
        name = worded(key->label);
        unit = unit.isEmpty() && session_.experiment().isScene() ? QString::fromStdString(key->unit) : unit;
    } else if (name.isEmpty()) {
        name = control.name == "method"  ? say("Method")
               : control.name == "fault" ? say("Fault")
                                         : QString::fromStdString(control.name);
    }
    return unit.isEmpty() ? name : QString("%1 (%2)").arg(name, unit);
}

QWidget* StepControls::makeSlider(const Control& control, const QString& name)
{
    // A lesson's text has been verified only within its ranges. An experiment on a slide has no such text.
    auto* slider = new ValueSlider(
        kit_.theme, name, control.range, control.log ? ValueSlider::Scale::Log : ValueSlider::Scale::Linear,
        session_.entry().folder.isEmpty() ? ValueSlider::Ends::Stretch : ValueSlider::Ends::Hold);
    slider->hideName();
    slider->setWhole(control.whole);
    slider->setValue(readNumber(control.positionIn(session_.inputs())).value_or(0));
    connect(slider, &ValueSlider::changed, this,
            [this, id = control.name](double value) { set(id, exactText(value)); });
    connect(&session_, &LessonSession::inputsChanged, slider,
            [this, slider, control] { // It may have been dragged in a picture.
                if (const double value = readNumber(control.positionIn(session_.inputs())).value_or(0);
                    isHere() && value != slider->value())
                    slider->setValue(value);
            });
    return slider;
}

QWidget* StepControls::makeChoice(const Control& control)
{
    auto* chips = new QWidget;
    chips->setLayout(new FlowLayout(5));
    for (const Option& option : control.options) {
        QString label = worded(option.label);
        if (const Field* key = labelledField(control.name); key && key->choices)
            for (const auto& [word, name] : key->choices())
                label = label == word.text.c_str() && !name.empty() ? worded(name) : label;
        QToolButton* chip = makeToggle(label, "chip");
        chip->setFont(kit_.theme.font(13));
        chip->setStyleSheet("padding: 4px 5px");
        chip->setChecked(option.id == control.positionIn(session_.inputs()));
        chips->layout()->addWidget(chip);
        // In a QButtonGroup only the arrow keys would reach it, and a presentation needs those.
        connect(chip, &QToolButton::clicked, this, [this, chips, chip, name = control.name, id = option.id] {
            for (QToolButton* each : chips->findChildren<QToolButton*>())
                each->setChecked(each == chip);
            set(name, id);
        });
    }
    return chips;
}

QWidget* StepControls::makeRule(const Control& control)
{
    QToolButton* restore = makeIconButton(kit_.theme, Icon::Restart, say("Back to the rule as it began"));
    auto* editor = new RuleEditor(
        kit_,
        [this, name = control.name](const Method& method) -> Result<void> {
            if (!method.isRule)
                return failure(phrase("This step takes a rule, not a tableau."));
            return isHere() ? session_.setInput(name, method.rule.text) : Result<void>();
        },
        restore);
    connect(restore, &QToolButton::clicked, editor,
            [editor, start = QString::fromStdString(control.start)] { editor->type(start); });
    connect(
        editor, &RuleEditor::refused, this,
        [this] {
            if (isHere())
                session_.dropMeasurements();
        },
        Qt::QueuedConnection);
    editor->setFixedHeight(kit_.theme.px(250));
    if (!control.showsFindings)
        editor->hideFindings();
    editor->showText(session_.draftOf(control));
    connect(editor, &RuleEditor::typed, this, [this, name = control.name](const std::string& text) {
        if (isHere())
            session_.keepDraft(name, text);
    });
    return editor;
}

void StepControls::set(const std::string& name, const std::string& position)
{
    if (!isHere())
        return;
    const Result<void> taken = session_.setInput(name, position);
    problem_->setText(taken ? QString() : worded(taken.error()));
    problem_->setVisible(!taken);
}

} // namespace dtlab

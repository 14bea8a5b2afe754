#include "ui/lab/value_panel.h"

#include "core/base/text.h"
#include "core/charts/framing.h"
#include "core/experiment/retype.h"
#include "core/language/characters.h"
#include "core/language/indices.h"
#include "core/language/lexer.h"
#include "ui/text/language.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/value_slider.h"

#include <QLineEdit>

#include <set>

namespace dtlab {
namespace {

int orderOfFamily(const System& system, const Family& family)
{
    int order = 0;
    while (system.indexOf(memberName(family.name, family.members[0]) + std::string(order, '\'')))
        ++order;
    return order;
}

std::string typedStart(const Family& family, int primes)
{
    return family.starts.contains(primes) ? typedAt(family.starts.at(primes)) : "";
}

} // namespace

ValuePanel::ValuePanel(Theme theme, LabSession& session) : theme_(std::move(theme)), session_(session)
{
    makeColumn(this, {}, 4);
    connect(&session, &LabSession::changed, this, &ValuePanel::refresh);
    connect(&session, &LabSession::replaced, this, &ValuePanel::rebuild);
    rebuild();
}

std::vector<std::string> ValuePanel::wantedNames() const
{
    constexpr std::size_t mostOfEach = 40;
    const Plan& plan = session_.plan();
    std::vector<std::string> names;
    for (const Assignment& parameter :
         std::span(plan.system->parameters).first(std::min(plan.system->parameters.size(), mostOfEach)))
        names.push_back(parameter.name);
    std::set<std::string> members;
    for (const Family& family : plan.system->text->families)
        for (const int index : family.members)
            members.insert(memberName(family.name, index));
    const std::size_t most = names.size() + mostOfEach;
    for (const std::string& column : plan.columns)
        if (names.size() < most && !members.contains(nameKey(column.substr(0, column.find('\'')))))
            names.push_back(column);
    if (plan.system->rates.dependsOn(0, 1) || plan.system->startTime != 0)
        names.emplace_back("t");
    return names;
}

std::vector<std::string> ValuePanel::familyTexts() const
{
    const System& system = *session_.plan().system;
    std::vector<std::string> texts;
    for (const Family& family : system.text->families)
        for (int primes = 0; primes < orderOfFamily(system, family); ++primes)
            texts.push_back(family.name + family.index + typedStart(family, primes));
    return texts;
}

/// It edits the line of the equations that starts the family, or adds one.
QWidget* ValuePanel::makeFamilyStart(const Family& family, int primes)
{
    const std::string member = family.name + "[" + family.index + "]" + std::string(primes, '\'');
    const QString name = QString::fromStdString(prettyName(family.name) + "[" + family.index + "]") +
                         QString("′").repeated(primes);
    auto* formula = new QLineEdit(QString::fromStdString(typedStart(family, primes)));
    formula->setAccessibleName(name);
    formula->setFont(theme_.codeFont(13));
    formula->setPlaceholderText(say("A formula in %1").arg(QString::fromStdString(family.index)));
    passOnUndo(formula);
    QLabel* mistake = makeParagraph({}, theme_.font(12), "problem");
    mistake->hide();
    connect(formula, &QLineEdit::editingFinished, this, [=, this, name = family.name] {
        const System& system = *session_.plan().system;
        const auto now = std::ranges::find(system.text->families, name, &Family::name);
        if (!formula->isModified() || now == system.text->families.end())
            return;
        formula->setModified(false);
        const std::string value = formula->text().trimmed().isEmpty() ? "0" : formula->text().toStdString();
        const Rewrite change =
            now->starts.contains(primes)
                ? Rewrite{{}, now->starts.at(primes), value}
                : Rewrite{{},
                          {},
                          member + "(" + exactText(system.startTime) + ") = " + value + ", " + now->range};
        const Result<void> accepted =
            session_.setEquations(rewritten(equationText(session_.experiment()), change));
        mistake->setText(accepted ? QString() : worded(accepted.error()));
        mistake->setVisible(!accepted);
    });

    auto* control = new QWidget;
    QVBoxLayout* column = makeColumn(control, {}, 2);
    column->addLayout(makeRow({makeLabel(name, theme_.font(14, QFont::Medium)), formula}, 9));
    column->addWidget(mistake);
    return control;
}

void ValuePanel::rebuild()
{
    // A box that loses the focus hands in what was typed, which was meant for the old equations.
    for (const ValueSlider* slider : sliders_)
        slider->disconnect(this);
    for (const QLineEdit* formula : findChildren<QLineEdit*>())
        formula->disconnect(this);
    clearLayout(layout());
    sliders_.clear();
    names_ = wantedNames();
    familyTexts_ = familyTexts();
    const Plan& plan = session_.plan();
    const auto shownName = [&](const std::string& name) {
        return QString::fromStdString(prettyName(name == "t" ? plan.system->text->clock : name));
    };
    int nameWidth = theme_.px(20);
    for (const std::string& name : names_)
        nameWidth = std::max(
            nameWidth, QFontMetrics(theme_.font(14, QFont::Medium)).horizontalAdvance(shownName(name)) + 3);

    QString heading;
    for (const std::string& name : names_) {
        const bool isParameter = name != "t" && !plan.system->indexOf(name);
        if (const QString wanted = isParameter ? say("Parameters") : say("At the start");
            std::exchange(heading, wanted) != wanted)
            layout()->addWidget(makeHeading(theme_, heading));

        const About about = plan.about(name);
        auto* slider = new ValueSlider(theme_, shownName(name), sliderRange(plan, name),
                                       ValueSlider::Scale::Linear, ValueSlider::Ends::Stretch);
        slider->setWhole(std::ranges::count(plan.system->text->counts, nameKey(name)) > 0);
        slider->setNameWidth(std::min(nameWidth, theme_.px(90)));
        slider->setToolTip(
            (worded(about.name) + (about.unit.empty() ? "" : " (" + QString::fromStdString(about.unit) + ")"))
                .trimmed()
                .toHtmlEscaped());
        connect(slider, &ValueSlider::changed, this, [this, name](double value) {
            session_.edit("value " + name,
                          [&](EquationExperiment& experiment) { experiment.set(name, value); });
        });
        layout()->addWidget(slider);
        sliders_.push_back(slider);
    }
    if (!familyTexts_.empty() && heading != say("At the start"))
        layout()->addWidget(makeHeading(theme_, say("At the start")));
    for (const Family& family : plan.system->text->families)
        for (int primes = 0; primes < orderOfFamily(*plan.system, family); ++primes)
            layout()->addWidget(makeFamilyStart(family, primes));
    refresh();
}

void ValuePanel::refresh()
{
    if (names_ != wantedNames() || familyTexts_ != familyTexts()) {
        rebuild();
        return;
    }
    for (std::size_t i = 0; i < names_.size(); ++i)
        sliders_[i]->setValue(session_.plan().system->valueOf(names_[i]));
}

} // namespace dtlab

#include "ui/lab/value_panel.h"

#include "core/charts/framing.h"
#include "core/language/characters.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/value_slider.h"

namespace dtlab {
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
    std::copy_n(plan.columns.begin(), std::min(plan.columns.size(), mostOfEach), std::back_inserter(names));
    if (plan.system->rates.dependsOn(0, 1) || plan.system->startTime != 0)
        names.emplace_back("t");
    return names;
}

void ValuePanel::rebuild()
{
    // A box that loses the focus hands in what was typed, which was meant for the old equations.
    for (const ValueSlider* slider : sliders_)
        slider->disconnect(this);
    clearLayout(layout());
    sliders_.clear();
    names_ = wantedNames();
    const Plan& plan = session_.plan();
    const auto shownName = [](const std::string& name) { return QString::fromStdString(prettyName(name)); };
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
    refresh();
}

void ValuePanel::refresh()
{
    if (names_ != wantedNames()) {
        rebuild();
        return;
    }
    for (std::size_t i = 0; i < names_.size(); ++i)
        sliders_[i]->setValue(session_.plan().system->valueOf(names_[i]));
}

} // namespace dtlab

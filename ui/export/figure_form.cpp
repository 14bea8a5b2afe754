#include "ui/export/figure_form.h"

#include "core/experiment/annotation_keys.h"
#include "core/files/write_toml.h"
#include "ui/text/language.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/switch.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include <array>
#include <cmath>

namespace dtlab {

QStringList themeNames()
{
    return {say("Light"), say("Dark"), say("Projector")};
}

FigureForm::FigureForm(Theme theme, Experiment experiment)
    : theme_(std::move(theme)),
      experiment_(std::move(experiment)),
      entries_(figureEntries(experiment_, currentTranslator())),
      form_(new QFormLayout(this)),
      picked_(makeCombo(say("Axes of")))
{
    form_->setContentsMargins(14, 8, 12, 12);
    form_->setVerticalSpacing(5);
    addChartChips();
    addSizeRows();
    addLookRows();
    addAxesRows();
}

Result<Experiment> FigureForm::experiment() const
{
    return withFigure(experiment_, entries_).map_error([this](const Message& mistake) {
        const auto field = fieldNames_.find(mistake.place().source);
        return field == fieldNames_.end() ? mistake
                                          : phrase("%1: %2").arg(field->second.toStdString()).arg(mistake);
    });
}

void FigureForm::setUsualTitle(const QString& title)
{
    title_->setPlaceholderText(title);
}

void FigureForm::setAnnotations(ChartKind chart, std::vector<ChartAnnotation> annotations)
{
    const std::optional<Node> list = annotationsField(annotations).value();
    setEntry(infoOn(chart).id + ".annotations", list ? QString::fromStdString(tomlValue(*list)) : QString());
}

void FigureForm::addSection(const QString& name)
{
    form_->addRow(makeHeading(theme_, name));
}

void FigureForm::addChartChips()
{
    addSection(say("Charts"));
    auto* chips = new FlowLayout(4);
    form_->addRow(chips);
    for (const ChartInfo& chart : chartKinds()) {
        const auto* scene = std::get_if<SceneSubject>(&experiment_.subject);
        const bool isOffered =
            !scene ? chart.forEquations()
                   : chart.kind == ChartKind::Scene ||
                         (chart.forScenes() && chart.forMicroscope() == scene->microscope.has_value());
        if (!isOffered)
            continue;
        QToolButton* chip = makeToggle(worded(chart.name), "chip");
        chip->setFont(theme_.font(12));
        chip->setChecked(entry("charts").split(',').contains(chart.id.c_str()));
        chips->addWidget(chip);
        connect(chip, &QToolButton::clicked, this,
                [this, chip, id = QString::fromStdString(chart.id)](bool on) {
                    QStringList ids = entry("charts").split(',');
                    ids.removeAll(id);
                    chip->setChecked(on || ids.isEmpty()); // The last one stays.
                    setEntry("charts", (chip->isChecked() ? ids << id : ids).join(','));
                    showEntries();
                });
    }
    addField(say("Columns"), "columns", say("automatic"));
}

void FigureForm::addSizeRows()
{
    addSection(say("Size"));
    QComboBox* presets = makeCombo(say("Preset"));
    presets->setPlaceholderText(say("Choose") + "…");
    for (const FigurePreset& preset : figurePresets())
        presets->addItem(worded(preset.name));
    connect(presets, &QComboBox::activated, this,
            [this](int index) { applyPreset(figurePresets()[index].id); });
    form_->addRow(say("Preset"), presets);

    std::array<QLineEdit*, 2> sides{new QLineEdit, new QLineEdit};
    QComboBox* unit = makeCombo(say("Unit"), {"px", "mm"});
    sides[0]->setAccessibleName(say("Width"));
    sides[1]->setAccessibleName(say("Height"));
    sides[1]->setPlaceholderText(say("to fit"));
    for (QLineEdit* side : sides)
        connect(side, &QLineEdit::textEdited, this, [this, sides, unit] {
            const QString height = sides[1]->text().trimmed();
            setEntry("size", sides[0]->text() + (height.isEmpty() ? "" : 'x' + height) + unit->currentText());
        });
    connect(unit, &QComboBox::activated, this, [this](int index) { setUnit(index == 1); });
    follow([this, sides, unit] {
        if (const Result<Experiment> now = experiment()) {
            sides[0]->setText(QString::number(now->figure.width));
            sides[1]->setText(now->figure.height > 0 ? QString::number(now->figure.height) : QString());
            unit->setCurrentIndex(now->figure.inMillimetres ? 1 : 0);
        }
    });
    form_->addRow(say("Size"), makeRow({sides[0], makeLabel("×", theme_.font(14)), sides[1], unit}, 4));
    addField("dpi", "dpi", QString::number(FigureStyle().dpi));
    addField(say("Type (pt)"), "font_size", say("automatic"));
}

void FigureForm::addLookRows()
{
    addSection(say("Look"));
    QComboBox* looks = makeCombo(say("Theme"), themeNames());
    const std::vector<Theme> all = themes();
    for (int index = 0; index < std::ssize(all); ++index)
        if (entry("theme") == all[index].id.c_str())
            looks->setCurrentIndex(index);
    connect(looks, &QComboBox::activated, this,
            [this](int index) { setEntry("theme", themes()[index].id.c_str()); });
    form_->addRow(say("Theme"), looks);

    auto* titled = new Switch(theme_, say("Title"));
    title_ = makeField(say("Title"), "title", {});
    title_->setToolTip(say("TeX goes between dollar signs, as in $\\Delta t$."));
    showTipWhenFocused(title_);
    connect(titled, &Switch::clicked, this, [this](bool on) {
        // No entry means the usual title, and an empty one means none.
        if (on)
            entries_.erase("title");
        else
            entries_["title"].clear();
        showEntries();
        emit changed();
    });
    follow([this, titled] {
        titled->setChecked(!entries_.contains("title") || !entry("title").isEmpty());
        title_->setEnabled(titled->isChecked());
    });
    form_->addRow(titled, title_);

    auto* switches = new FlowLayout(6);
    form_->addRow(switches);
    switches->addWidget(makeSwitch(say("Serif"), "serif"));
    switches->addWidget(makeSwitch(say("Reference curve"), "reference", true));
    switches->addWidget(makeSwitch(say("Markers"), "markers", true));
    switches->addWidget(makeSwitch(say("Transparent"), "transparent"));
    switches->addWidget(makeSwitch(say("Greyscale"), "greyscale"));
    switches->addWidget(makeSwitch(say("Marks (a), (b)"), "panel_marks"));
    switches->addWidget(makeSwitch(say("No “leaves the frame”"), "quiet_exits"));
    addChoice(say("Legend"), "legend", [] {
        QList<std::pair<QString, QString>> places;
        for (const Keyword<LegendPlace>& place : legendPlaces())
            places.emplace_back(worded(place.name), places.isEmpty() ? "" : place.word.c_str());
        return places;
    });
    QComboBox* holder = addChoice(say("Legend in"), "legend_in", [this] {
        return QList{std::pair(say("the last chart"), QString())} + chosenCharts();
    });
    const auto showHolder = [this, holder] {
        holder->setEnabled(!QStringList{"", "below", "none"}.contains(entry("legend")));
    };
    connect(this, &FigureForm::changed, holder, showHolder);
    showHolder();
    addField(say("Curve names"), "names", say("first; second; …"));
    addField(say("Stop at t"), "moment", say("the end"));
    addField(say("Animation (s)"), "seconds", say("automatic"));
}

void FigureForm::addAxesRows()
{
    addSection(say("Axes"));
    form_->addRow(say("Axes of"), picked_);
    follow([this] {
        const QVariant before = picked_->currentData();
        picked_->clear();
        for (const auto& [name, id] : chosenCharts())
            picked_->addItem(name, id);
        picked_->setCurrentIndex(std::max(0, picked_->findData(before)));
    });
    connect(picked_, &QComboBox::activated, this, &FigureForm::showEntries, Qt::QueuedConnection);
    const QString labelHint = say("text or $TeX$");
    const QString rangeHint = say("from, to");
    addField(say("Heading"), ".title", labelHint);
    addField(say("X label"), ".x_label", labelHint);
    addField(say("Y label"), ".y_label", labelHint);
    addField(say("X range"), ".x", rangeHint);
    addField(say("Y range"), ".y", rangeHint);

    addChoice(say("Y scale"), ".log", [] {
        return QList<std::pair<QString, QString>>{
            {say("automatic"), ""}, {say("linear"), "false"}, {say("logarithmic"), "true"}};
    });
    addChoice(say("Aspect"), ".equal", [] {
        return QList<std::pair<QString, QString>>{
            {say("automatic"), ""}, {say("circles stay round"), "true"}, {say("fill the panel"), "false"}};
    });
}

QList<std::pair<QString, QString>> FigureForm::chosenCharts() const
{
    QList<std::pair<QString, QString>> charts;
    for (const ChartInfo& chart : chartKinds())
        if (entry("charts").split(',').contains(chart.id.c_str()))
            charts.emplace_back(worded(chart.name), chart.id.c_str());
    return charts;
}

QComboBox* FigureForm::addChoice(const QString& name, const std::string& key,
                                 const std::function<QList<std::pair<QString, QString>>()>& namesAndWords)
{
    QComboBox* list = makeCombo(name);
    connect(list, &QComboBox::activated, this,
            [this, list, key] { setEntry(key, list->currentData().toString()); });
    follow([this, list, key, namesAndWords] {
        list->clear();
        for (const auto& [shown, word] : namesAndWords())
            list->addItem(shown, word);
        list->setCurrentIndex(std::max(0, list->findData(entry(key))));
    });
    form_->addRow(name, list);
    return list;
}

void FigureForm::addField(const QString& name, const std::string& key, const QString& placeholder)
{
    form_->addRow(name, makeField(name, key, placeholder));
}

QLineEdit* FigureForm::makeField(const QString& name, const std::string& key, const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    connect(field, &QLineEdit::textEdited, this, [this, key, name](const QString& text) {
        fieldNames_[pathOf(key)] = name;
        setEntry(key, text);
    });
    follow([this, field, key] { field->setText(entry(key)); });
    return field;
}

QWidget* FigureForm::makeSwitch(const QString& name, const std::string& key, bool isUsuallyOn)
{
    auto* toggle = new Switch(theme_, name);
    connect(toggle, &Switch::clicked, this, [this, key, isUsuallyOn](bool on) {
        setEntry(key, on == isUsuallyOn ? QString() : QVariant(on).toString());
    });
    follow([this, toggle, key, isUsuallyOn] { toggle->setChecked(entry(key).isEmpty() == isUsuallyOn); });
    return toggle;
}

void FigureForm::applyPreset(const std::string& id)
{
    FigureEntries entries = entries_;
    std::erase_if(entries, [](const auto& each) {
        return each.first == "size" || each.first == "dpi" || each.first == "font_size" ||
               each.first == "panel_marks" || each.second.empty();
    });
    entries["preset"] = id;
    if (const Result<Experiment> preset = withFigure(experiment_, entries))
        entries_ = figureEntries(*preset, currentTranslator());
    showEntries();
    emit changed();
}

/// The figure keeps its size.
void FigureForm::setUnit(bool millimetres)
{
    Result<Experiment> now = experiment();
    if (!now)
        return;
    FigureStyle& style = now->figure;
    for (double* side : {&style.width, &style.height})
        *side = millimetres ? std::round(style.pixelsOf(*side) / style.dpi * 254) / 10
                            : std::round(style.pixelsOf(*side));
    style.inMillimetres = millimetres;
    entries_ = figureEntries(*now, currentTranslator());
    showEntries();
    emit changed();
}

std::string FigureForm::pathOf(const std::string& key) const
{
    return key.starts_with('.') ? picked_->currentData().toString().toStdString() + key : key;
}

QString FigureForm::entry(const std::string& key) const
{
    return entries_.contains(pathOf(key)) ? QString::fromStdString(entries_.at(pathOf(key))) : QString();
}

void FigureForm::setEntry(const std::string& key, const QString& text)
{
    if (text.isEmpty())
        entries_.erase(pathOf(key));
    else
        entries_[pathOf(key)] = text.toStdString();
    emit changed();
}

void FigureForm::follow(const std::function<void()>& show)
{
    followers_.emplace_back(show)();
}

void FigureForm::showEntries()
{
    for (const std::function<void()>& show : followers_)
        show();
}

} // namespace dtlab

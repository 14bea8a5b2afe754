#include "ui/screens/lab_screen.h"

#include "core/catalogue/catalogue.h"
#include "core/charts/framing.h"
#include "core/experiment/experiment_file.h"
#include "ui/document/undo_buttons.h"
#include "ui/export/shown_figure.h"
#include "ui/lab/equation_editor.h"
#include "ui/lab/method_editor.h"
#include "ui/lab/method_panel.h"
#include "ui/lab/option_panel.h"
#include "ui/lab/table_panel.h"
#include "ui/lab/value_panel.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/value_slider.h"

#include <QSplitter>

#include <cmath>

namespace dtlab {

LabScreen::LabScreen(const Kit& kit, LabSession& session, RecordFile& record)
    : theme_(kit.theme), session_(session), pane_(new EquationPane(kit, session.equations(), true))
{
    auto* tables = new TablePanel(kit, session.equations());
    auto* right = new QSplitter(Qt::Vertical);
    right->setHandleWidth(1);
    right->setChildrenCollapsible(false);
    right->addWidget(pane_);
    auto* editor = new MethodEditor(kit, session, record);
    right->addWidget(tables);
    right->addWidget(editor);
    right->setSizes({5800, 4200, 4200});
    tables->hide();
    editor->hide();
    pane_->controls().addLayout(makeTimingRow());
    setPanes(makePanel(kit, tables, editor), right, 27, 73);

    connect(&pane_->charts(), &ChartGrid::exportRequested, this, &Screen::exportRequested);
    connect(&pane_->charts(), &ChartGrid::handleMoved, this, &LabScreen::moveHandle);
    connect(&pane_->charts(), &ChartGrid::startAdded, this, &LabScreen::addStart);
    connect(&pane_->charts(), &ChartGrid::addedStartsRemoved, this,
            [this] { session_.edit({}, &EquationExperiment::removeAddedStarts); });
}

std::optional<Figure> LabScreen::figure() const
{
    return figureOf(session_.equations(), pane_->charts());
}

void LabScreen::keepFigure(const Experiment& exported)
{
    session_.edit({}, [&](EquationExperiment& experiment) {
        experiment.takeFigureOf(exported);
        if (experiment.figure.charts == session_.charts()) // Then it goes on following the Lab's.
            experiment.figure.charts.clear();
    });
}

QWidget* LabScreen::makePanel(const Kit& kit, QWidget* tables, QWidget* editor)
{
    QLabel* summary = makeParagraph({}, theme_.font(13), "quiet");
    const auto showSummary = [this, summary] {
        const Message& words = session_.experiment().summary;
        summary->setText(
            words.empty()
                ? say("Type them as printed, such as m x'' + k x = 0, x(0) = 1. Each free name gets a slider.")
                : worded(words));
    };
    connect(&session_, &LabSession::changed, summary, showSummary);
    showSummary();

    auto* content = new QWidget;
    QVBoxLayout* column = makeColumn(content, {14, 12, 12, 14}, 7);
    column->addLayout(makeSystemRow(tables));
    column->addWidget(summary);
    column->addWidget(new EquationEditor(kit, session_));
    column->addWidget(new ValuePanel(theme_, session_));
    column->addWidget(new MethodPanel(theme_, session_));
    column->addWidget(makeDrawerToggle(say("Write your own method"), Icon::Flask, editor), 0, Qt::AlignLeft);
    column->addWidget(new OptionPanel(theme_, session_));
    column->addStretch();
    QScrollArea* panel = makeSidePanel(content);
    panel->setAccessibleName(say("Lab"));
    panel->setMinimumWidth(theme_.px(330));
    return panel;
}

QLayout* LabScreen::makeSystemRow(QWidget* tables)
{
    QComboBox* systems = makeCombo(say("System"));
    systems->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    systems->setFont(theme_.font(14, QFont::DemiBold));
    systems->setPlaceholderText(say("Your equations"));
    for (const ShippedFile& file : shippedSystems())
        systems->addItem(worded(systemExperiment(file.id)->title), QString::fromStdString(file.id));
    const auto [undo, redo] = makeUndoButtons(theme_, session_);

    QToolButton* table = makeDrawerToggle(say("Table"), Icon::Table, tables);
    table->setToolTip(say("The values at each step, and how each method did"));

    connect(systems, &QComboBox::activated, this, [this, systems] {
        session_.open(systemExperiment(systems->currentData().toString().toStdString()).value());
    });
    const auto refresh = [this, systems] {
        systems->setCurrentIndex(
            systems->findData(QString::fromStdString(session_.experiment().model.system)));
    };
    connect(&session_, &LabSession::changed, systems, refresh);
    refresh();

    QHBoxLayout* row = makeRow({systems, undo, redo, table}, 2);
    row->setStretch(0, 1);
    return row;
}

/// There is room under the charts for one drawer at a time.
QToolButton* LabScreen::makeDrawerToggle(const QString& name, Icon icon, QWidget* drawer)
{
    QToolButton* toggle = drawerToggles_.emplace_back(makeToggle(name, "chip"));
    toggle->setIcon(iconOf(icon, theme_.ink));
    toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(toggle, &QToolButton::toggled, this, [this, toggle, drawer](bool on) {
        for (QToolButton* other : drawerToggles_)
            if (on && other != toggle)
                other->setChecked(false);
        drawer->setVisible(on);
        pane_->setAnimated(!on); // The charts need its room more.
    });
    return toggle;
}

QLayout* LabScreen::makeTimingRow()
{
    auto* step =
        new ValueSlider(theme_, say("Step Δt"), {}, ValueSlider::Scale::Log, ValueSlider::Ends::Stretch);
    auto* duration = new NumberField(say("Duration"), true);
    duration->setFixedWidth(theme_.px(70));
    connect(step, &ValueSlider::changed, &session_, &LabSession::setStep);
    connect(duration, &NumberField::entered, this, [this](double value) {
        session_.edit({}, [value](EquationExperiment& experiment) {
            experiment.stepping.overrideWith({.duration = value});
            experiment.showFrom = 0;
        });
    });

    const auto showValues = [this, step, duration] {
        const Stepping& stepping = session_.experiment().stepping;
        step->setValue(Schedule{stepping.dt}.meanStep());
        duration->setValue(stepping.duration.value_or(session_.plan().schedule.duration));
    };
    const auto showRange = [this, step, showValues] {
        const double usual = roundStep(session_.plan().schedule.meanStep());
        step->setRange({usual / 100, usual * 10});
        showValues();
    };
    connect(&session_, &LabSession::changed, step, showValues);
    connect(&session_, &LabSession::replaced, step, showRange);
    showRange();

    QHBoxLayout* row =
        makeRow({step, makeLabel(say("Duration"), theme_.font(14, QFont::Medium)), duration}, 10);
    row->setContentsMargins(6, 0, 0, 0);
    return row;
}

void LabScreen::addStart(const Chart& chart, const Point& at)
{
    const Plan& plan = session_.plan();
    if (!plan.system->indexOf(plan.plane[0]) || !plan.system->indexOf(plan.plane[1]))
        return;
    session_.edit({}, [&](EquationExperiment& experiment) {
        experiment.addStart({{plan.plane[0], snapped(at.x, chart.x.range.span() / 500)},
                             {plan.plane[1], snapped(at.y, chart.y.range.span() / 500)}});
    });
}

void LabScreen::moveHandle(const Chart& chart, const Point& to)
{
    const std::shared_ptr<const Study> study = session_.equations().study();
    if (!chart.handle || !study)
        return;
    if (chart.kind == ChartKind::Stability) {
        // λ belongs to the system, so the mark can only slide along its ray, by changing Δt.
        const Point& from = *chart.handle;
        const double factor = (to.x * from.x + std::abs(to.y) * from.y) / (from.x * from.x + from.y * from.y);
        const double least = 0.03 / std::hypot(from.x, from.y);
        const double dt = study->plan.schedule.meanStep() * std::max(factor, least);
        if (std::isfinite(dt)) // With λ = 0 there is no ray.
            session_.setStep(snapped(dt, dt / 300));
        return;
    }
    const std::array<std::string, 2> plane = study->plan.plane;
    session_.edit("start", [&](EquationExperiment& experiment) {
        experiment.set(plane[0], snapped(to.x, chart.x.range.span() / 500));
        experiment.set(plane[1], snapped(to.y, chart.y.range.span() / 500));
    });
}

} // namespace dtlab

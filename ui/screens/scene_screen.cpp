#include "ui/screens/scene_screen.h"

#include "ui/panels/checklist_panel.h"
#include "ui/panels/faults_panel.h"
#include "ui/panels/inspector.h"
#include "ui/panels/settings_panel.h"
#include "ui/scene/meter.h"
#include "ui/scene/scene_tools.h"
#include "ui/scene/scene_view.h"
#include "ui/stage/transport_bar.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QButtonGroup>
#include <QStackedWidget>

namespace dtlab {

SceneScreen::SceneScreen(const Kit& kit, SceneSession& session)
    : theme_(kit.theme),
      session_(session),
      correctView_(new SceneView(theme_, session, SceneView::Side::Correct)),
      view_(new SceneView(theme_, session, SceneView::Side::Main)),
      charts_(new ChartGrid(kit, {.ownLegend = true})),
      tabs_(new QButtonGroup(this)),
      pages_(new QStackedWidget)
{
    setPanes(makeStage(), makePanel(), 75, 25);

    ScenePlayer& player = session.player();
    const auto showTime = [this, &player] { charts_->setTime(player.run().time()); };
    const auto showCharts = [this, &player, showTime] {
        charts_->setCharts(player.charts());
        showTime();
    };
    connect(&player, &ScenePlayer::worldChanged, this, [this, &player, showTime] {
        charts_->extendCharts(player.charts());
        showTime();
    });
    connect(&player, &ScenePlayer::chartsReplaced, this, showCharts);
    connect(&session, &SceneSession::changed, this, &SceneScreen::showMode);
    connect(charts_, &ChartGrid::exportRequested, this,
            [this](int chart) { emit exportRequested(chart + 1); });
    showCharts();
    showPage(session.faults().empty() || session.mystery() ? Checklist : Faults);
    showMode();
}

std::optional<Figure> SceneScreen::figure() const
{
    const ScenePlayer& player = session_.player();
    std::vector<Chart> charts = charts_->shownCharts();
    charts.insert(charts.begin(), {.kind = ChartKind::Scene, .title = infoOn(ChartKind::Scene).name});
    // With what the user did, so that the figure comes alive as it was.
    Experiment experiment = player.experiment();
    experiment.scene = player.recording().experiment.scene;
    experiment.stepping.overrideWith({.duration = player.run().schedule().duration});
    if (experiment.scene && experiment.faults.empty())
        std::erase_if(experiment.scene->events,
                      [](const Event& event) { return std::holds_alternative<action::Look>(event.action); });
    return figureOf(experiment, player.run(), player.correctRun(), charts);
}

QWidget* SceneScreen::makeStage()
{
    auto* stage = new QWidget;
    QVBoxLayout* column = makeColumn(stage, {0, 0, 0, 6}, 0);
    column->addWidget(new SceneTools(theme_, session_));
    column->addLayout(makeRow({correctView_, view_}, 3), 68);
    column->addWidget(new Meter(theme_, session_.player()));
    QHBoxLayout* chartRow = makeRow({charts_});
    QHBoxLayout* transportRow = makeRow({new TransportBar(theme_, playback())});
    chartRow->setContentsMargins(8, 4, 8, 2);
    transportRow->setContentsMargins(14, 0, 14, 0);
    column->addLayout(chartRow, 32);
    column->addLayout(transportRow);
    return stage;
}

QWidget* SceneScreen::makePanel()
{
    auto* bar = new QWidget;
    bar->setObjectName("bar");
    bar->setAttribute(Qt::WA_StyledBackground);
    bar->setLayout(makeRow({}, 0));
    for (const QString& name : {say("Checklist"), say("Faults"), say("Objects"), say("Solver")}) {
        QToolButton* tab = makeToggle(name, "tab");
        tab->setFont(theme_.font(14, QFont::Medium));
        tab->setStyleSheet("padding-left: 0; padding-right: 0");
        tab->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        tabs_->addButton(tab, bar->layout()->count());
        bar->layout()->addWidget(tab);
    }
    connect(tabs_, &QButtonGroup::idClicked, this, [this](int page) { showPage(static_cast<Page>(page)); });

    auto* panel = new QWidget;
    panel->setMinimumWidth(theme_.px(310));
    QVBoxLayout* column = makeColumn(panel, {}, 0);
    column->addWidget(bar);
    column->addWidget(pages_, 1);
    return panel;
}

void SceneScreen::showPage(Page page)
{
    if (!made_[page]) {
        made_[page] = makeSidePanel(page == Checklist ? new ChecklistPanel(theme_, session_)
                                    : page == Faults  ? new FaultsPanel(theme_, session_)
                                    : page == Objects ? new Inspector(theme_, session_)
                                                      : makeSettingsPanel(theme_, session_));
        pages_->addWidget(made_[page]);
    }
    tabs_->button(page)->setChecked(true);
    pages_->setCurrentWidget(made_[page]);
    view_->setArranging(page == Objects);
    correctView_->setArranging(page == Objects);
    if (page != Checklist && session_.watchedCheck())
        session_.watchCheck({});
    if (page == Objects) { // What is edited is how things start.
        playback().pause();
        playback().restart();
    }
}

void SceneScreen::showMode()
{
    correctView_->setVisible(session_.player().correctRun() != nullptr);
    const bool isMystery = session_.mystery().has_value();
    for (const Page page : {Faults, Objects, Solver})
        tabs_->button(page)->setEnabled(!isMystery);
    if (std::exchange(wasMystery_, isMystery) != isMystery)
        showPage(isMystery ? Checklist : Faults);
}

} // namespace dtlab

#include "ui/screens/scene_screen.h"

#include "ui/scene/check_card.h"
#include "ui/scene/scene_view.h"
#include "ui/stage/transport_bar.h"
#include "ui/text/language.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/switch.h"

namespace dtlab {

SceneScreen::SceneScreen(const Kit& kit, SceneSession& session)
    : theme_(kit.theme),
      session_(session),
      charts_(new ChartGrid(kit, {.ownLegend = true})),
      cards_(new QVBoxLayout)
{
    auto* stage = new QWidget;
    QVBoxLayout* column = makeColumn(stage, {0, 0, 0, 8}, 6);
    column->addWidget(new SceneView(theme_, session), 66);
    QHBoxLayout* chartRow = makeRow({charts_});
    QHBoxLayout* transportRow = makeRow({new TransportBar(theme_, session.playback())});
    chartRow->setContentsMargins(8, 0, 8, 0);
    transportRow->setContentsMargins(14, 0, 14, 0);
    column->addLayout(chartRow, 34);
    column->addLayout(transportRow);
    setPanes(stage, makePanel(), 74, 26);

    const auto showTime = [this] { charts_->setTime(session_.run().time()); };
    connect(&session, &SceneSession::worldChanged, this, [this, showTime] {
        charts_->extendCharts(session_.charts());
        showTime();
    });
    connect(&session, &SceneSession::chartsReplaced, this, [this] { charts_->setCharts(session_.charts()); });
    connect(&session, &SceneSession::verdictsChanged, this, &SceneScreen::showVerdicts);
    connect(charts_, &ChartGrid::exportRequested, this,
            [this](int chart) { emit exportRequested(chart + 1); });
    charts_->setCharts(session.charts());
    showTime();
    showVerdicts();
}

std::optional<Figure> SceneScreen::figure() const
{
    std::vector<Chart> charts = charts_->shownCharts();
    charts.insert(charts.begin(), {.kind = ChartKind::Scene, .title = infoOn(ChartKind::Scene).name});
    return figureOf(session_.experiment(), session_.run().world(), session_.run().time(), charts);
}

QWidget* SceneScreen::makePanel()
{
    auto* content = new QWidget;
    QVBoxLayout* column = makeColumn(content, {14, 12, 14, 12}, 8);
    const Message& title = session_.experiment().title;
    column->addWidget(
        makeParagraph(title.empty() ? say("Scene") : worded(title), theme_.font(18, QFont::Bold)));

    auto* switches = new FlowLayout(8);
    switches->addWidget(makeSwitch(say("Collisions"), &Settings::collisions));
    switches->addWidget(makeSwitch(say("Friction"), &Settings::friction));
    switches->addWidget(makeSwitch(say("Sleep"), &Settings::sleep));
    column->addLayout(switches);

    QComboBox* tracked = makeCombo(say("Follow"));
    tracked->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    tracked->setFocusPolicy(Qt::TabFocus);
    for (int object = 0; object < session_.scene().objectCount(); ++object)
        tracked->addItem(worded(labelOf(session_.scene().object(object))));
    tracked->setCurrentIndex(session_.view().tracked);
    connect(tracked, &QComboBox::activated, &session_, &SceneSession::track);
    connect(&session_, &SceneSession::chartsReplaced, tracked,
            [this, tracked] { tracked->setCurrentIndex(session_.view().tracked); });
    QHBoxLayout* following = makeRow({makeLabel(say("Follow"), theme_.font(14)), tracked}, 10);
    following->setStretch(1, 1);
    column->addLayout(following);

    QPushButton* again = makeButton(say("Run again"));
    connect(again, &QPushButton::clicked, &session_, &SceneSession::runChecklist);
    column->addSpacing(4);
    column->addLayout(
        makeRow({makeLabel(say("Debug checklist"), theme_.font(15, QFont::Bold)), nullptr, again}));
    column->addWidget(
        makeParagraph(say("Each check runs a small world of its own, under the switches above."),
                      theme_.font(12), "quiet"));
    cards_->setSpacing(8);
    column->addLayout(cards_);
    column->addStretch();

    QScrollArea* panel = makeSidePanel(content);
    panel->setMinimumWidth(theme_.px(300));
    return panel;
}

QWidget* SceneScreen::makeSwitch(const QString& name, bool Settings::* setting)
{
    auto* toggle = new Switch(theme_, name);
    toggle->setChecked(session_.scene().settings.*setting);
    connect(toggle, &Switch::toggled, this, [this, setting](bool on) {
        Settings settings = session_.scene().settings;
        settings.*setting = on;
        session_.setSettings(settings);
    });
    return toggle;
}

void SceneScreen::showVerdicts()
{
    clearLayout(cards_);
    const std::vector<Verdict>& verdicts = session_.verdicts();
    for (std::size_t i = 0; i < session_.checks().size(); ++i)
        cards_->addWidget(
            makeCheckCard(theme_, session_.checks()[i], i < verdicts.size() ? &verdicts[i] : nullptr));
}

} // namespace dtlab

#include "ui/scene/scene_pane.h"

#include "ui/playback/transport_bar.h"
#include "ui/scene/meter.h"
#include "ui/scene/microscope_bars.h"
#include "ui/scene/microscope_pane.h"
#include "ui/scene/render/world_tags.h"
#include "ui/scene/scene_view.h"
#include "ui/text/language.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"

#include <QGridLayout>
#include <QVBoxLayout>

namespace dtlab {

ScenePane::ScenePane(const Kit& kit, SceneSession& session, Parts parts)
    : stage_(new QWidget),
      grid_(new QGridLayout(stage_)),
      charts_(new ChartGrid(kit, {.ownLegend = true})),
      controls_(new QVBoxLayout),
      stacksViews_(parts.before != nullptr)
{
    ScenePlayer& player = session.player();
    auto* transport = new TransportBar(kit.theme, player.playback());
    QHBoxLayout* chartRow = makeRow({charts_});
    chartRow->setContentsMargins(8, 4, 8, 2);
    controls_->setContentsMargins(14, 0, 14, 0);

    auto* shown = new QWidget;
    QVBoxLayout* column = makeColumn(shown, {}, 0);
    grid_->setContentsMargins({});
    grid_->setSpacing(3);
    column->addWidget(stage_, 64);
    auto* meter = new Meter(kit.theme, player);
    column->addWidget(meter);
    column->addLayout(chartRow, parts.charts ? 36 : 0);
    QHBoxLayout* top = makeRow({parts.before ? makePanes(parts.before, shown, 58, 42) : shown}, 0);
    if (parts.beside)
        top->addWidget(parts.beside);
    QVBoxLayout* whole = makeColumn(this, {0, 0, 0, 6}, 0);
    whole->addLayout(top, 1);
    whole->addLayout(controls_);
    addMicroscope(kit, session, shown, transport);
    charts_->setVisible(parts.charts);
    terse_ = !parts.hints;
    showWorlds(kit.theme, session);

    const auto showTime = [this, &player] { charts_->setTime(player.run().time()); };
    const auto showCharts = [this, &player, showTime, parts, meter] {
        std::vector<Chart> charts = parts.charts ? player.charts() : std::vector<Chart>();
        for (Chart& chart : charts) // Even a legend could give the answer away.
            if (player.playback().isLocked())
                chart = {.kind = chart.kind,
                         .title = chart.title,
                         .caption = phrase("Make your prediction, and this chart appears.")};
        charts_->setCharts(charts);
        // Beside several runs, nothing would say which one it reads. Each has a reading of its own instead.
        meter->setVisible(parts.meter && !player.playback().isLocked() && !player.experiment().hasRuns());
        showTime();
    };
    const auto showLock = [this, &player, transport] {
        for (QWidget* part : std::initializer_list<QWidget*>{stage_, transport})
            part->setEnabled(!player.playback().isLocked());
    };
    connect(&player, &ScenePlayer::worldChanged, this, [this, &player, showTime] {
        if (!player.playback().isLocked())
            charts_->extendCharts(player.charts());
        showTime();
    });
    connect(&player, &ScenePlayer::started, this,
            [this, theme = kit.theme, &session] { showWorlds(theme, session); });
    connect(&player, &ScenePlayer::chartsReplaced, this, showCharts);
    connect(charts_, &ChartGrid::chartsChanged, this,
            [this, column, chartRow, parts] { // An answer needs room to be drawn.
                if (parts.charts)
                    column->setStretchFactor(
                        chartRow, std::ranges::any_of(charts_->outlines(), &Chart::takesAnswer) ? 100 : 36);
            });
    connect(&player.playback(), &Playback::stateChanged, this, showLock);
    showCharts();
    showLock();
}

/// It takes the place of the running scene, and its controls that of the transport. Both are made when first
/// needed.
void ScenePane::addMicroscope(const Kit& kit, SceneSession& session, QWidget* running, QWidget* transport)
{
    MicroscopeSession& microscope = session.microscope();
    QToolButton* toggle = makeIconButton(kit.theme, Icon::Lens, say("Microscope"), QKeySequence("M"));
    toggle->setToolTip(say("Microscope: walk through one step") + " (M)");
    toggle->setCheckable(true);
    toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    toggle->setFont(kit.theme.font(13));
    toggle->setProperty("role", "chip");
    QHBoxLayout* foot = makeRow({transport, toggle}, kit.theme.px(8));
    foot->setContentsMargins(14, 2, 14, 0);
    static_cast<QBoxLayout*>(layout())->addLayout(foot);

    const auto follow = [=, this, &session, &microscope] {
        const bool isOpen = microscope.isOpen();
        if (isOpen && !microscope_) {
            static_cast<QBoxLayout*>(layout()->itemAt(0))
                ->insertWidget(0, microscope_ = makeMicroscopePane(kit, session), 1);
            foot->insertWidget(0, strides_ = makeStrideBar(kit.theme, microscope), 1);
        }
        const bool isLocked = session.player().playback().isLocked();
        for (QWidget* widget : {running, transport, microscope_, strides_}) {
            const bool isShown = (widget == microscope_ || widget == strides_) == isOpen;
            if (widget && !isShown)
                releaseFocus(widget);
            if (widget)
                widget->setVisible(isShown);
        }
        if (strides_)
            strides_->setEnabled(!isLocked);
        toggle->setChecked(isOpen);
        toggle->setEnabled(!isLocked && !session.mystery());
        toggle->setVisible(!session.engine());
    };
    connect(toggle, &QToolButton::clicked, this,
            [&microscope](bool on) { on ? microscope.open() : microscope.close(); });
    connect(&microscope, &MicroscopeSession::changed, this, follow);
    connect(&session, &SceneSession::changed, this, follow);
    connect(&session.player().playback(), &Playback::stateChanged, this, follow);
    follow();
}

void ScenePane::showWorlds(const Theme& theme, SceneSession& session)
{
    const ScenePlayer& player = session.player();
    while (views_.size() < player.worldCount())
        views_.emplace_back(new SceneView(theme, session, views_.size()))->setArranging(arranging_);
    for (std::size_t world = 0; world < views_.size(); ++world) {
        const bool isShown = world < player.worldCount();
        grid_->removeWidget(views_[world]);
        if (isShown) {
            const WorldCell cell = cellOf(world, player.worldCount(), player.tag(world).role);
            grid_->addWidget(views_[world], stacksViews_ ? cell.column : cell.row,
                             stacksViews_ ? cell.row : cell.column);
        }
        views_[world]->setVisible(isShown);
        views_[world]->setTerse(terse_);
    }
}

void ScenePane::setArranging(bool arranging)
{
    arranging_ = arranging;
    for (SceneView* view : views_)
        view->setArranging(arranging);
}

} // namespace dtlab

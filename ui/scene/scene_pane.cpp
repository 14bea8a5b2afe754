#include "ui/scene/scene_pane.h"

#include "ui/playback/transport_bar.h"
#include "ui/scene/meter.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/parts.h"

#include <QVBoxLayout>

namespace dtlab {

ScenePane::ScenePane(const Kit& kit, SceneSession& session, Parts parts)
    : views_{new SceneView(kit.theme, session, SceneView::Side::Correct),
             new SceneView(kit.theme, session, SceneView::Side::Main)},
      charts_(new ChartGrid(kit, {.ownLegend = true})),
      controls_(new QVBoxLayout)
{
    ScenePlayer& player = session.player();
    auto* transport = new TransportBar(kit.theme, player.playback());
    QHBoxLayout* chartRow = makeRow({charts_});
    chartRow->setContentsMargins(8, 4, 8, 2);
    controls_->setContentsMargins(14, 0, 14, 0);
    transport->setContentsMargins(14, 0, 14, 0);

    auto* shown = new QWidget;
    QVBoxLayout* column = makeColumn(shown, {}, 0);
    column->addLayout(makeRow({views_[0], views_[1]}, 3), 64);
    auto* meter = new Meter(kit.theme, player);
    column->addWidget(meter);
    column->addLayout(chartRow, parts.charts ? 36 : 0);
    QHBoxLayout* top = makeRow({shown}, 0);
    if (parts.beside)
        top->addWidget(parts.beside);
    QVBoxLayout* whole = makeColumn(this, {0, 0, 0, 6}, 0);
    whole->addLayout(top, 1);
    whole->addLayout(controls_);
    whole->addWidget(transport);
    charts_->setVisible(parts.charts);
    views_[1]->setHinting(parts.hints);

    const auto showTime = [this, &player] { charts_->setTime(player.run().time()); };
    const auto showCharts = [this, &player, showTime, parts, meter] {
        std::vector<Chart> charts = parts.charts ? player.charts() : std::vector<Chart>();
        for (Chart& chart : charts) // Even a legend could give the answer away.
            if (player.playback().isLocked())
                chart = {.kind = chart.kind,
                         .title = chart.title,
                         .caption = phrase("Make your prediction, and this chart appears.")};
        charts_->setCharts(charts);
        meter->setVisible(parts.meter && !player.playback().isLocked());
        views_[0]->setVisible(player.correctRun() != nullptr);
        showTime();
    };
    const auto showLock = [this, &player, transport] {
        for (QWidget* part : std::initializer_list<QWidget*>{views_[0], views_[1], transport})
            part->setEnabled(!player.playback().isLocked());
    };
    connect(&player, &ScenePlayer::worldChanged, this, [this, &player, showTime] {
        if (!player.playback().isLocked())
            charts_->extendCharts(player.charts());
        showTime();
    });
    connect(&player, &ScenePlayer::chartsReplaced, this, showCharts);
    connect(&player.playback(), &Playback::stateChanged, this, showLock);
    showCharts();
    showLock();
}

void ScenePane::setArranging(bool arranging)
{
    for (SceneView* view : views_)
        view->setArranging(arranging);
}

} // namespace dtlab

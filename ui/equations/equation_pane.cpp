#include "ui/equations/equation_pane.h"

#include "ui/equations/animation_view.h"
#include "ui/playback/transport_bar.h"
#include "ui/text/language.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"

#include <QProgressBar>

#include <algorithm>

namespace dtlab {
namespace {

/// Appears only while a run is taking long.
QWidget* makeProgressRow(EquationSession& session)
{
    auto* row = new QWidget;
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setAccessibleName(say("Computing"));
    QPushButton* stop = makeButton(say("Stop"));
    row->setLayout(makeRow({makeLabel(say("Computing"), row->font(), "quiet"), bar, stop}, 10));
    row->hide();
    QObject::connect(stop, &QPushButton::clicked, &session, &EquationSession::cancel);
    QObject::connect(&session.job(), &BackgroundJob::idle, row, &QWidget::hide);
    QObject::connect(&session.job(), &BackgroundJob::progressed, row, [row, bar](double share) {
        bar->setValue(qRound(100 * share));
        row->show();
    });
    return row;
}

bool unfoldsInTime(const Chart& chart)
{
    return !chart.takesAnswer &&
           (chart.againstTime() || chart.kind == ChartKind::Phase || chart.kind == ChartKind::Area);
}

} // namespace

EquationPane::EquationPane(const Kit& kit, EquationSession& session, bool inLab)
    : session_(session),
      animation_(new AnimationView(kit.theme)),
      charts_(new ChartGrid(kit, {.draggable = true, .takesStarts = inLab})),
      remarks_(makeParagraph({}, kit.theme.font(13), "quiet")),
      controls_(new QVBoxLayout),
      transport_(new TransportBar(kit.theme, session.playback())),
      inLab_(inLab)
{
    QVBoxLayout* column = makeColumn(this, {14, 12, 14, 8}, 6);
    column->addWidget(animation_);
    column->addWidget(charts_, 1);
    column->addWidget(remarks_);
    column->addWidget(makeProgressRow(session));
    column->addLayout(controls_);
    column->addWidget(transport_);
    charts_->raise(); // So they are painted last, and their curves have longest to be drawn.
    ringWhenFocused(remarks_);
    showTipWhenFocused(remarks_);

    connect(charts_, &ChartGrid::chartsChanged, this, &EquationPane::showWhatMoves);
    connect(&session, &EquationSession::studied, this, &EquationPane::showStudy);
    connect(&session.job(), &BackgroundJob::progressed, this, [this] {
        // The last step's curves must not pass for this one's.
        if (!inLab_ && session_.isOutdated())
            charts_->setCharts({});
    });
    connect(&session, &EquationSession::problemChanged, this, &EquationPane::showRemarks);
    const auto showTime = [this] {
        const Playback& playback = session_.playback();
        animation_->setTime(playback.time());
        charts_->setTime(playback.time() >= playback.end() ? endOfTime : playback.time());
    };
    connect(&session.playback(), &Playback::timeChanged, this, showTime);
    showStudy();
    showTime();
}

void EquationPane::setAnimated(bool animated)
{
    animated_ = animated;
    showStudy();
}

void EquationPane::showStudy()
{
    showRemarks();
    const std::shared_ptr<const Study> study = session_.study();
    if (!study)
        return;
    animation_->setStudy(study);
    charts_->setCharts(study->charts);
    transport_->setTimeUnit(QString::fromStdString(study->plan.about("t").unit));
}

void EquationPane::showWhatMoves()
{
    const std::vector<Chart>& charts = charts_->outlines();
    const bool moves = std::ranges::any_of(charts, unfoldsInTime);
    animation_->setVisible(moves && animated_);
    // A step's geometry builds up as it plays. It has its working under it, which a lesson's diagram has not.
    transport_->setVisible(
        moves || std::ranges::any_of(charts, [](const Chart& chart) { return !chart.tex.empty(); }));
}

void EquationPane::showRemarks()
{
    // Methods that share a remark share a line.
    std::vector<std::pair<QString, QStringList>> remarks;
    for (const auto& [who, what, isCaveat, trial] :
         session_.study() ? session_.study()->remarks : std::vector<Remark>()) {
        if (isCaveat && !inLab_)
            continue;
        auto same = std::ranges::find(remarks, worded(what), &std::pair<QString, QStringList>::first);
        (same == remarks.end() ? remarks.emplace_back(worded(what), QStringList()) : *same)
            .second.append(worded(who));
    }
    QStringList lines;
    if (!session_.problem().empty())
        lines.append(worded(session_.problem()));
    for (const auto& [what, who] : remarks)
        lines.append(say("%1: %2").arg(who.join(", "), what));

    constexpr int mostLines = 3;
    remarks_->setText(lines.mid(0, mostLines).join('\n') + (lines.size() > mostLines ? " …" : ""));
    remarks_->setToolTip("<p>" + lines.join('\n').toHtmlEscaped().replace('\n', "<br>") + "</p>");
    // Those that are cut off are only in the tip.
    remarks_->setFocusPolicy(lines.size() > mostLines ? Qt::TabFocus : Qt::NoFocus);
    remarks_->setAccessibleDescription(lines.mid(mostLines).join('\n'));
    remarks_->setVisible(!lines.isEmpty());
}

} // namespace dtlab

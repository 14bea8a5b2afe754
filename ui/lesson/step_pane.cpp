#include "ui/lesson/step_pane.h"

#include "ui/equations/equation_pane.h"
#include "ui/export/shown_figure.h"
#include "ui/lesson/code_panel.h"
#include "ui/lesson/selection_view.h"
#include "ui/lesson/step_checks.h"
#include "ui/lesson/step_controls.h"
#include "ui/lesson/step_drags.h"
#include "ui/scene/scene_pane.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"

#include <QScreen>
#include <QVBoxLayout>

#include <algorithm>

namespace dtlab {

StepPane::StepPane(Kit kit, LessonSession& session, bool forLecture)
    : kit_(std::move(kit)),
      session_(session),
      forLecture_(forLecture),
      equations_(new EquationPane(kit_, session.equations(), false))
{
    makeColumn(this, {}, 0)->addWidget(equations_);
    connect(&equations_->charts(), &ChartGrid::exportRequested, this, &StepPane::exportRequested);
    connect(&equations_->charts(), &ChartGrid::drawn, &session, &LessonSession::drawTo);
    connect(&session, &LessonSession::stepChanged, this, &StepPane::showStep);
    connect(&session, &LessonSession::progressed, this, &StepPane::decorate);
    connectDrags(session, *equations_, this);
    showStep();
}

std::optional<Figure> StepPane::figure() const
{
    if (scene_)
        return figureOf(session_.scene(), scene_->charts());
    return other_ ? std::nullopt : figureOf(session_.equations(), equations_->charts());
}

void StepPane::showStep()
{
    releaseFocus(this);
    discard(std::exchange(other_, nullptr));
    scene_ = nullptr;
    clearLayout(&equations_->controls());

    const LessonStep& step = session_.step();
    if (step.showsTable)
        other_ = makeSelectionView(denseKit().theme, session_);
    else if (session_.experiment().isScene())
        other_ = makeScene();
    equations_->setVisible(!other_);
    decorate();
    if (other_) {
        layout()->addWidget(other_);
        return;
    }
    const bool hasRule = std::ranges::count(step.setup.controls, Control::Kind::Rule, &Control::kind) > 0;
    equations_->setAnimated(!hasRule && step.showsAnimation);
    if (step.setup.hasControls())
        equations_->controls().addWidget(new StepControls(hasRule ? denseKit() : kit_, session_));
}

void StepPane::decorate()
{
    if (scene_ || !other_)
        (scene_ ? scene_->charts() : equations_->charts()).setDecorator([this](std::vector<Chart>& charts) {
            session_.decorate(charts);
        });
}

/// For what has many words side by side, and so can be only as large as the screen is wide.
Kit StepPane::denseKit() const
{
    Kit dense = kit_;
    dense.theme.zoom = std::min(kit_.theme.zoom, std::max(1.0, screen()->size().width() / 1150.0));
    return dense;
}

QWidget* StepPane::makeScene()
{
    const LessonStep& step = session_.step();
    const bool hasChecks = !step.setup.code && (!step.checks.empty() || !step.setup.suspects.empty());
    scene_ = new ScenePane(
        kit_, session_.scene(),
        {.meter = step.showsMeter,
         .charts = step.experiment.charts != std::vector{ChartKind::Scene} || step.drawings.diagram,
         .hints = !forLecture_,
         .beside = hasChecks ? makeStepChecks(denseKit().theme, session_) : nullptr,
         .before = makeCodePanel(denseKit().theme, session_)});
    // In a scene's figure, the view of the world comes before the charts.
    connect(&scene_->charts(), &ChartGrid::exportRequested, this,
            [this](int chart) { emit exportRequested(chart + 1); });
    connect(&scene_->charts(), &ChartGrid::drawn, &session_, &LessonSession::drawTo);
    connectObjectDrags(session_, scene_);
    if (step.setup.hasControls())
        scene_->controls().addWidget(new StepControls(kit_, session_));

    return scene_;
}

} // namespace dtlab

#include "ui/stage/equation_session.h"

namespace dtlab {

void EquationSession::run(const Experiment& experiment, Then then, std::optional<int> curves)
{
    Result<Plan> plan = makePlan(experiment);
    setProblem(plan ? Message() : plan.error());
    if (!plan || then != Then::ShowAll)
        job_.cancel();
    if (!plan)
        return;
    outdated_ = outdated_ || then != Then::ShowAll;

    job_.start([this, then, curves,
                plan = std::move(*plan)](const Progress& progress) mutable -> std::function<void()> {
        if (then == Then::Wait)
            plan = withoutCurves(plan);
        std::optional<Study> result = dtlab::study(plan, progress);
        if (!result)
            return {};
        if (curves)
            result = withFirstCurves(std::move(*result), *curves);
        for (Chart& chart : result->charts)
            if (then == Then::Wait && chart.series.empty())
                chart.caption = phrase("Make your prediction, and this chart appears.");
        return [this, then, finished = std::make_shared<const Study>(std::move(*result))] {
            show(finished, then);
        };
    });
}

void EquationSession::cancel()
{
    job_.cancel();
    setProblem(phrase("Stopped. The charts show the last run that finished."));
}

void EquationSession::show(std::shared_ptr<const Study> study, Then then)
{
    study_ = std::move(study);
    outdated_ = false;

    const Plan& plan = study_->plan;
    playback_.pause();
    playback_.setSpan(plan.experiment.showFrom, plan.length(),
                      plan.trials.empty() ? plan.schedule : plan.trials[0].schedule, plan.system->startTime);
    playback_.holdAt(then == Then::ShowAll ? playback_.end() : playback_.start());
    emit studied();
    playback_.seek(playback_.time());
    if (then == Then::Play)
        playback_.play();
}

void EquationSession::setProblem(Message problem)
{
    if (problem.empty() && problem_.empty())
        return;
    problem_ = std::move(problem);
    emit problemChanged();
}

} // namespace dtlab

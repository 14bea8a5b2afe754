#include "ui/lab/lab_session.h"

#include "core/experiment/retype.h"
#include "core/experiment/write_experiment.h"
#include "lessons/files/user_files.h"

namespace dtlab {

LabSession::LabSession() : experiment_(systemExperiment("oscillator").value())
{
    rerun();
}

void LabSession::replace(Experiment experiment, const QString& path)
{
    history_.remember(experiment_);
    experiment_ = std::move(experiment);
    path_ = path;
    savedText_ = writeExperiment(experiment_).value_or("");
    rerun();
    emit replaced();
}

void LabSession::edit(const std::string& source, const std::function<void(Experiment&)>& change)
{
    history_.remember(experiment_, source);
    change(experiment_);
    rerun();
}

/// Curves with steps of their own keep their ratio to it.
void LabSession::setStep(double dt)
{
    edit("dt", [&](Experiment& experiment) {
        experiment.stepping = steppingOf(experiment);
        const double old = Schedule{experiment.stepping.dt}.meanStep();
        const auto rescale = [&](std::vector<double>& steps) {
            for (double& step : steps)
                step = dt * (step / old);
        };
        rescale(experiment.stepping.dt);
        for (Variation& run : experiment.runs)
            rescale(run.stepping.dt);
    });
}

Result<void> LabSession::setEquations(const std::string& text)
{
    if (text == equationText(experiment_))
        return {};
    return withEquations(experiment_, text).map([this](const Experiment& retyped) {
        edit("equations", [&](Experiment& experiment) { experiment = retyped; });
    });
}

bool LabSession::hasUnsavedChanges() const
{
    return !path_.isEmpty() && writeExperiment(experiment_).value_or("") != savedText_;
}

Result<void> LabSession::save(const QString& path)
{
    return writeExperiment(experiment_).and_then([&](const std::string& text) {
        return writeFile(path, QByteArray::fromStdString(text)).map([&] {
            path_ = path;
            savedText_ = text;
            emit changed();
        });
    });
}

void LabSession::undo()
{
    if (canUndo())
        returnTo(history_.undo(experiment_));
}

void LabSession::redo()
{
    if (canRedo())
        returnTo(history_.redo(experiment_));
}

void LabSession::returnTo(Experiment experiment)
{
    experiment_ = std::move(experiment);
    rerun();
    emit replaced();
}

void LabSession::rerun()
{
    if (Result<Plan> plan = makePlan(experiment_))
        plan_ = std::move(*plan);
    stage_.run(experiment_, EquationSession::Then::ShowAll);
    emit changed();
}

} // namespace dtlab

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
    remember();
    lastSource_.clear();
    experiment_ = std::move(experiment);
    path_ = path;
    savedText_ = writeExperiment(experiment_).value_or("");
    rerun();
    emit replaced();
}

void LabSession::edit(const std::string& source, const std::function<void(Experiment&)>& change)
{
    constexpr int pauseMs = 1200;
    if (source.empty() || source != lastSource_ || sinceEdit_.hasExpired(pauseMs))
        remember();
    lastSource_ = source;
    sinceEdit_.start();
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

void LabSession::remember()
{
    constexpr std::size_t longestHistory = 200;
    if (past_.size() == longestHistory)
        past_.erase(past_.begin());
    past_.push_back(experiment_);
    future_.clear();
}

void LabSession::travel(std::vector<Experiment>& from, std::vector<Experiment>& to)
{
    if (from.empty())
        return;
    to.push_back(std::exchange(experiment_, from.back()));
    from.pop_back();
    lastSource_.clear();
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

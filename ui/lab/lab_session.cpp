#include "ui/lab/lab_session.h"

#include "core/experiment/retype.h"
#include "core/experiment/write_experiment.h"
#include "lessons/files/user_files.h"

namespace dtlab {

LabSession::LabSession() : open_(opened(systemExperiment("oscillator").value(), {}))
{
    rerun();
}

LabSession::Document LabSession::opened(Experiment experiment, const QString& path)
{
    const Origin origin{path, writeExperiment(experiment).value_or(""), !path.isEmpty()};
    return {std::move(experiment), std::make_shared<Origin>(origin)};
}

void LabSession::replace(Experiment experiment, const QString& path)
{
    history_.remember(open_);
    show(opened(std::move(experiment), path));
}

void LabSession::edit(const std::string& source, const std::function<void(Experiment&)>& change)
{
    history_.remember(open_, source);
    change(open_.experiment);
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
    if (text == equationText(experiment()))
        return {};
    return withEquations(experiment(), text).map([this](const Experiment& retyped) {
        open_.origin->isUsersOwn = true;
        edit("equations", [&](Experiment& experiment) { experiment = retyped; });
    });
}

bool LabSession::isEdited() const
{
    return writeExperiment(experiment()).value_or("") != open_.origin->text;
}

Result<void> LabSession::save(const QString& path)
{
    return writeExperiment(experiment()).and_then([&](const std::string& text) {
        return writeFile(path, QByteArray::fromStdString(text)).map([&] {
            *open_.origin = {path, text, true};
            emit changed();
        });
    });
}

void LabSession::discardChanges()
{
    // Should the window stay open after all, this is no longer its file's content.
    *open_.origin = *opened(experiment(), {}).origin;
    emit changed();
}

void LabSession::returnToUnsaved()
{
    if (hasUnsavedChanges() || leftUnsaved_.empty())
        return;
    history_.remember(open_);
    show(leftUnsaved_.back());
}

std::vector<Work> LabSession::workAtRisk() const
{
    std::vector<Work> work;
    work.reserve(leftUnsaved_.size() + 1);
    for (const Document& left : leftUnsaved_)
        work.push_back({left.experiment, left.origin->path});
    if (isEdited())
        work.push_back({experiment(), path()});
    return work;
}

Result<void> LabSession::restore(const Work& work)
{
    return makePlan(work.experiment).map([&](const Plan&) {
        history_.remember(open_);
        show({work.experiment, std::make_shared<Origin>(Origin{.path = work.path, .isUsersOwn = true})});
    });
}

void LabSession::undo()
{
    if (canUndo())
        show(history_.undo(open_));
}

void LabSession::redo()
{
    if (canRedo())
        show(history_.redo(open_));
}

void LabSession::show(Document document)
{
    if (hasUnsavedChanges())
        leftUnsaved_.push_back(open_);
    open_ = std::move(document);
    std::erase_if(leftUnsaved_, [this](const Document& left) { return left.origin == open_.origin; });
    rerun();
    emit replaced();
}

void LabSession::rerun()
{
    if (Result<Plan> plan = makePlan(experiment()))
        plan_ = std::move(*plan);
    stage_.run(experiment(), EquationSession::Then::ShowAll);
    emit changed();
}

} // namespace dtlab

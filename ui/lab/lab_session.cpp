#include "ui/lab/lab_session.h"

#include "core/experiment/experiment_file.h"
#include "core/experiment/retype.h"

namespace dtlab {

LabSession::LabSession() : Document(200, 1200)
{
    open(systemExperiment("oscillator").value());
}

void LabSession::edit(const std::string& source, const std::function<void(EquationExperiment&)>& apply)
{
    EquationExperiment edited = experiment();
    apply(edited);
    change(source, std::move(edited));
}

/// Curves with steps of their own keep their ratio to it.
void LabSession::setStep(double dt)
{
    edit("dt", [&](EquationExperiment& experiment) {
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

void LabSession::addOwnMethod(const std::string& source, const Method& method, const std::string& replaced)
{
    std::vector<Method> methods = plan_.methods;
    std::erase_if(methods,
                  [&](const Method& other) { return other.shippedIndex < 0 && other.id == replaced; });
    methods.push_back(method);
    edit(source, [&](EquationExperiment& experiment) { experiment.setMethods(methods); });
}

Result<void> LabSession::setEquations(const std::string& text)
{
    if (text == equationText(experiment()))
        return {};
    return withEquations(experiment(), text).map([this](const EquationExperiment& retyped) {
        change("equations", retyped, Edit::Authoring);
    });
}

void LabSession::follow()
{
    Result<Plan> plan = equations_.run(experiment(), EquationSession::Then::ShowAll);
    isPlanned_ = plan.has_value();
    if (plan)
        plan_ = std::move(*plan);
}

Result<std::string> LabSession::textOf(const EquationExperiment& experiment) const
{
    return writeExperiment(experiment);
}

/// With its defaults spelled out, so that a slider that is put back where it was leaves nothing to save.
EquationExperiment LabSession::essence() const
{
    EquationExperiment spelled = experiment();
    if (isPlanned_) {
        plan_.spellOut(spelled);
        spelled.charts = charts();
    }
    return spelled;
}

} // namespace dtlab

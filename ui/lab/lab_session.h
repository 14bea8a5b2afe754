#pragma once

#include "ui/document/document.h"
#include "ui/equations/equation_session.h"

namespace dtlab {

/// The experiment in the Lab, with its history and its file. Every control changes it through edit().
class LabSession final : public Document<EquationExperiment> {
    Q_OBJECT

public:
    LabSession();

    const EquationExperiment& experiment() const { return content(); }
    /// Of the latest experiment that made sense.
    const Plan& plan() const { return plan_; }
    /// Those that the experiment asks for, or else the usual ones.
    std::vector<ChartKind> charts() const { return chartsFor(plan_, experiment()); }
    EquationSession& equations() { return equations_; }

    /// Starts on another experiment, which must be one that makePlan() accepts. This too can be undone.
    using Document::open;
    /// Edits in quick succession by one `source`, such as a slider, are undone as one.
    void edit(const std::string& source, const std::function<void(EquationExperiment&)>& apply);
    void setStep(double dt);
    /// Adds a method that is not built in, last, and drops the user's own method with the id `replaced`.
    void addOwnMethod(const std::string& source, const Method& method, const std::string& replaced);
    /// Fails, and changes nothing, where the text has a mistake.
    Result<void> setEquations(const std::string& text);

private:
    void follow() override;
    Result<std::string> textOf(const EquationExperiment& experiment) const override;
    EquationExperiment essence() const override;

    Plan plan_;
    bool isPlanned_ = false; ///< Whether plan_ is of the present experiment.
    EquationSession equations_;
};

} // namespace dtlab

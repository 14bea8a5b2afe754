#pragma once

#include "ui/scene/history.h"
#include "ui/stage/equation_session.h"

namespace dtlab {

/// The experiment in the Lab, with its history and its file. Every control changes it through edit().
class LabSession : public QObject {
    Q_OBJECT

public:
    LabSession();

    const Experiment& experiment() const { return experiment_; }
    /// Of the latest experiment that made sense.
    const Plan& plan() const { return plan_; }
    EquationSession& stage() { return stage_; }

    /// Starts on another experiment, which must be one that makePlan() accepts. This too can be undone.
    void replace(Experiment experiment, const QString& path = {});
    /// Edits in quick succession by one `source`, such as a slider, are undone as one.
    void edit(const std::string& source, const std::function<void(Experiment&)>& change);
    void setStep(double dt);
    /// Fails, and changes nothing, where the text has a mistake.
    Result<void> setEquations(const std::string& text);

    bool canUndo() const { return history_.canUndo(); }
    bool canRedo() const { return history_.canRedo(); }
    void undo();
    void redo();

    const QString& path() const { return path_; }
    /// Whether an experiment that came from a file, or has been saved to one, has changed since.
    bool hasUnsavedChanges() const;
    Result<void> save(const QString& path);

signals:
    void changed();
    /// The equations have changed, and not by typing.
    void replaced();

private:
    void returnTo(Experiment experiment);
    void rerun();

    Experiment experiment_;
    Plan plan_;
    History<Experiment> history_{200, 1200};
    QString path_;
    std::string savedText_;
    EquationSession stage_;
};

} // namespace dtlab

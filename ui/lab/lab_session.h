#pragma once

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

    bool canUndo() const { return !past_.empty(); }
    bool canRedo() const { return !future_.empty(); }
    void undo() { travel(past_, future_); }
    void redo() { travel(future_, past_); }

    const QString& path() const { return path_; }
    /// Whether an experiment that came from a file, or has been saved to one, has changed since.
    bool hasUnsavedChanges() const;
    Result<void> save(const QString& path);

signals:
    void changed();
    /// The equations have changed, and not by typing.
    void replaced();

private:
    void remember();
    void travel(std::vector<Experiment>& from, std::vector<Experiment>& to);
    void rerun();

    Experiment experiment_;
    Plan plan_;
    std::vector<Experiment> past_;
    std::vector<Experiment> future_;
    std::string lastSource_;
    QElapsedTimer sinceEdit_;
    QString path_;
    std::string savedText_;
    EquationSession stage_;
};

} // namespace dtlab

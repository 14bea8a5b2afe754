#pragma once

#include "ui/stage/equation_session.h"
#include "ui/stage/history.h"
#include "ui/stage/workbench.h"

namespace dtlab {

/// The experiment in the Lab, with its history and its file. Every control changes it through edit().
class LabSession : public Workbench {
    Q_OBJECT

public:
    LabSession();

    const Experiment& experiment() const { return open_.experiment; }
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

    QString path() const override { return open_.origin->path; }
    Result<void> save(const QString& path) override;
    bool hasUnsavedChanges() const override { return open_.origin->isUsersOwn && isEdited(); }
    void discardChanges() override;
    void returnToUnsaved() override;
    std::vector<Work> workAtRisk() const override;
    Result<void> restore(const Work& work) override;

signals:
    /// The equations have changed, and not by typing.
    void replaced();

private:
    /// Where an experiment came from. All of its states in the history share one, so that undoing never
    /// leaves it with another's file.
    struct Origin {
        QString path;
        std::string text; ///< As it was opened or last saved.
        bool isUsersOwn = false;
    };

    struct Document {
        Experiment experiment;
        std::shared_ptr<Origin> origin;
    };

    static Document opened(Experiment experiment, const QString& path);
    bool isEdited() const;
    void show(Document document);
    void rerun();

    Document open_;
    Plan plan_;
    History<Document> history_{200, 1200};
    std::vector<Document> leftUnsaved_;
    EquationSession stage_;
};

} // namespace dtlab

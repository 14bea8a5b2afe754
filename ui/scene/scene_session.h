#pragma once

#include "core/faults/fault.h"
#include "ui/scene/checklist_session.h"
#include "ui/scene/scene_player.h"
#include "ui/stage/history.h"
#include "ui/stage/workbench.h"

namespace dtlab {

/// A fault that is on, and not named.
struct Mystery {
    std::uint64_t number = 0;
    std::vector<std::string> suspects; ///< As a lesson lists them. If empty, every fault is one.
    std::vector<std::string> wrongGuesses;
};

/// The experiment on the Scene screen, with its history and its file. Every control changes it
/// through here; the player and the checklist follow.
class SceneSession : public Workbench {
    Q_OBJECT

public:
    using Change = std::function<Result<void>(Experiment&, Scene&)>;

    ScenePlayer& player() { return player_; }
    const ScenePlayer& player() const { return player_; }
    ChecklistSession& checklist() { return checklist_; }
    /// With the view and the charts that are on show.
    Experiment experiment() const;
    const Scene& scene() const { return scene_; }
    const std::vector<std::string>& faults() const { return open_.experiment.faults; }

    /// Each fails, and changes nothing, where the experiment cannot be run.
    Result<void> open(const Experiment& experiment, const QString& path = {});
    Result<void> openRecording(const Recording& recording);
    /// For a lesson: with no history, and waiting at its start. The experiment must be one that runs.
    void showOnly(const Experiment& experiment, std::optional<Mystery> mystery, bool runsChecks);
    /// Keeps the faults that are on.
    void openShipped(const std::string& id);
    void openShowcase(const std::string& fault);
    /// Starts the world again. Edits in quick succession by one `source` are undone as one.
    /// Trying out settings is no work to be lost, unless the scene has a file.
    Result<void> editSettings(const std::string& source, const Change& change);
    /// Likewise, but building in a scene makes it the user's own.
    Result<void> editObjects(const std::string& source, const Change& change);
    /// In a scene that is not the user's own, the first fault brings the scene that shows it best.
    Result<void> setFault(const std::string& id, bool on);

    /// Unlike an edit, it leaves the world as it is.
    void keepFigure(const Experiment& exported);

    bool canUndo() const { return history_.canUndo(); }
    bool canRedo() const { return history_.canRedo(); }
    void undo();
    void redo();

    /// Plays the experiment behind a check in place of the scene; with none, goes back to the scene.
    void watchCheck(std::optional<std::size_t> index);
    std::optional<std::size_t> watchedCheck() const { return watchedCheck_; }

    void startMystery(std::uint64_t number);
    /// The right one ends the mystery, and leaves the fault on show.
    void guess(const std::string& fault);
    void giveUp();
    void revealMystery();
    const std::optional<Mystery>& mystery() const { return mystery_; }
    /// How the last mystery ended; empty once the faults have changed.
    const Message& mysteryOutcome() const { return mysteryOutcome_; }

    QString path() const override { return open_.path; }
    Result<void> save(const QString& path) override;
    bool hasUnsavedChanges() const override { return open_.unsaved; }
    void discardChanges() override { open_.unsaved = open_.tuned = false; }
    void returnToUnsaved() override;
    std::vector<Work> workAtRisk() const override;
    Result<void> restore(const Work& work) override;

    Result<void> saveRecording(const QString& path) const;
    /// Fails during a mystery: any file would give it away.
    Result<void> checkNotSecret() const;

signals:
    /// With no fault, the learner has given up.
    void guessed(const std::string& fault);

private:
    /// An experiment, and how it stands to its file.
    struct Document {
        Experiment experiment;
        QString path;
        bool isUsersOwn = false;
        bool unsaved = false;
        bool tuned = false; ///< Its settings have been changed since it was opened or saved.
        bool isRecording = false;
    };

    Document current() const;
    /// In place of the present one. If that has unsaved changes, it is kept for returnToUnsaved().
    Result<void> switchTo(Document document);
    Result<void> applyTo(Document document, const std::string& source, const Change& change);
    Result<void> adopt(Document document, const std::string& source);
    void restart(std::optional<Recording> recording = {});
    void returnTo(Document document);

    Document open_;
    Scene scene_;
    History<Document> history_{100, 800};
    std::vector<Document> leftUnsaved_;
    std::optional<std::size_t> watchedCheck_;
    std::optional<Mystery> mystery_;
    Message mysteryOutcome_;
    bool runsChecks_ = true; ///< Without being asked.
    ScenePlayer player_;
    ChecklistSession checklist_;
};

} // namespace dtlab

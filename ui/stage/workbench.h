#pragma once

#include "core/experiment/experiment.h"

#include <QObject>

namespace dtlab {

/// An experiment as it stands, and the file that it belongs in; none if it has never been saved.
struct Work {
    Experiment experiment;
    QString path;
};

/// A session in which an experiment is edited: what the window must know of it to lose nothing.
class Workbench : public QObject {
    Q_OBJECT

public:
    virtual QString path() const = 0;
    virtual Result<void> save(const QString& path) = 0;
    /// Trying out settings on a built-in experiment does not count. Building or typing in it does.
    virtual bool hasUnsavedChanges() const = 0;
    virtual void discardChanges() = 0;
    /// Goes back to an experiment that was left with unsaved changes, unless this one has some.
    virtual void returnToUnsaved() = 0;

    /// All that a crash would take away: what was left unsaved, then what is on show, if it has been edited.
    virtual std::vector<Work> workAtRisk() const = 0;
    /// Opens it as unsaved.
    virtual Result<void> restore(const Work& work) = 0;

signals:
    void changed();
};

} // namespace dtlab

#pragma once

#include "core/base/result.h"

#include <QObject>

#include <vector>

namespace dtlab {

/// Unsaved work: the text that saving would write, and the file that it belongs in, if it has one.
struct Work {
    std::string text; ///< Empty while it has a mistake that keeps it from being written.
    QString path;
};

/// What the window must know of a Document, whatever its content, to lose nothing.
class AnyDocument : public QObject {
    Q_OBJECT

public:
    virtual QString path() const = 0;
    virtual Result<void> save(const QString& path) = 0;
    /// Trying out settings on something built in does not count. Building or typing in it does.
    virtual bool hasUnsavedChanges() const = 0;
    virtual void discardChanges() = 0;
    /// Says that what has just been opened is in no file as it stands, as after a crash.
    virtual void markUnsaved() = 0;
    /// Goes back to what was left with unsaved changes, unless what is open has some.
    virtual void returnToUnsaved() = 0;
    /// All that a crash would take away: what was left unsaved, then what is open, if it has been edited.
    virtual std::vector<Work> workAtRisk() const = 0;

signals:
    void changed();
    /// Follows changed(), when the content has been opened, undone or redone rather than edited.
    void replaced();
};

} // namespace dtlab

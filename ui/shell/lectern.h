#pragma once

#include "ui/present/projection.h"
#include "ui/shell/preferences.h"

class QMenu;

namespace dtlab {

/// Starts and ends presentations on behalf of a window, which hides meanwhile.
class Lectern : public QObject {
    Q_OBJECT

public:
    /// Something of the window's, as a talk.
    struct Programme {
        Talk talk;
        int first = 0;
        std::function<void(int slide)> returnTo; ///< Shows that slide in the window. May be null.
    };

    /// `shown` gives what the window shows.
    Lectern(QWidget& window, const Kit& kit, Preferences& preferences,
            std::function<Result<Programme>()> shown);

    /// With its entries for starting and resuming, and for the displays.
    void fillMenu(QMenu& menu);
    Result<void> presentShown();
    /// Null while nothing is presented.
    Projection* projection() const { return projection_.get(); }

signals:
    void started();

private:
    /// At the very press where it was left, with what was drawn on it, unless the talk has been edited since.
    Result<void> resume();
    void project();
    void leave();
    void fillDisplays(QMenu& menu);

    QWidget& window_;
    const Kit& kit_;
    Preferences& preferences_;
    std::function<Result<Programme>()> shown_;
    std::function<void(int)> returnTo_;
    std::unique_ptr<Presentation> presentation_; ///< It stays when it is left.
    std::unique_ptr<Ink> ink_;
    std::unique_ptr<Projection> projection_;
};

} // namespace dtlab

#pragma once

#include "ui/present/projection.h"
#include "ui/shell/preferences.h"

class QMenu;

namespace dtlab {

/// Starts and ends presentations on behalf of a window, which hides meanwhile.
class Lectern : public QObject {
    Q_OBJECT

public:
    /// What the window shows, as a talk, and the slide that it is at.
    using Shown = std::function<Result<std::pair<Talk, int>>()>;
    using AddShown = std::function<Result<void>(const QString& talk)>;

    Lectern(QWidget& window, const Kit& kit, Preferences& preferences, Shown shown, AddShown addShown);

    void fillMenu(QMenu& menu);
    Result<void> presentShown();
    /// By the id of a built-in one, or a path.
    Result<void> presentTalk(const std::string& name);
    /// Null while nothing is presented.
    Projection* projection() const { return projection_.get(); }

signals:
    void started();

private:
    void present(Talk talk, int first);
    void leave();
    void fillDisplays(QMenu& menu);

    QWidget& window_;
    const Kit& kit_;
    Preferences& preferences_;
    Shown shown_;
    AddShown addShown_;
    QString lastTalk_ = "talk.toml"; ///< That was added to.
    std::pair<Talk, int> left_;      ///< The last that was presented, and the slide that it was left at.
    std::unique_ptr<Projection> projection_;
};

} // namespace dtlab

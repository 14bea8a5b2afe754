#pragma once

#include "core/microscope/inspection.h"
#include "ui/scene/scene_player.h"
#include "ui/widgets/background_job.h"

namespace dtlab {

/// The microscope over a ScenePlayer: the step that follows the player's moment, and a stop in it. Where it
/// stands is the bookmark of the player's experiment, so it is saved and exported with that. Playing closes
/// it.
class MicroscopeSession : public QObject {
    Q_OBJECT

public:
    explicit MicroscopeSession(ScenePlayer& player);

    bool isOpen() const { return player_.experiment().microscope.has_value(); }
    Bookmark bookmark() const { return player_.experiment().microscope.value_or(Bookmark{}); }
    /// At the player's moment or, in a scene with a fault, where that first shows.
    void open();
    void close();

    /// Both are null until the step has been watched, and where it is no step.
    const std::shared_ptr<const Walk>& walk() const { return walk_; }
    const std::shared_ptr<const Closeup>& closeup() const { return closeup_; }
    /// Where it stands, which the closeup soon follows.
    const Stop& stop() const { return stop_; }
    std::size_t world() const { return std::min<std::size_t>(bookmark().world, player_.worldCount()) - 1; }
    /// What there is to say of this stop or this step besides; usually nothing.
    Message remark() const;
    bool canFindParting() const
    {
        return !player_.experiment().faults.empty() && player_.experiment().runs.empty();
    }

    /// Past either end of the step, into its neighbour.
    void move(Stride stride, int direction);
    /// To the same stop of the next step, or of the one before.
    void moveStep(int direction);
    void goTo(const Stop& stop);
    void goToParting();
    void showWorld(std::size_t world);
    void showSource(bool isShown);

signals:
    void changed();

private:
    void followBookmark();
    void followPlayer();
    void seek(Bookmark bookmark);
    void examine();

    ScenePlayer& player_;
    std::shared_ptr<const Walk> walk_;
    std::shared_ptr<const Closeup> closeup_;
    Stop stop_;
    Stride stride_ = Stride::Stage; ///< That of the last move, which the arrow keys repeat.
    int entering_ = 0;              ///< The direction in which a move has left the last step, if it has.
    bool isSearching_ = false;
    bool isSlow_ = false; ///< The job has been at work for long enough to notice.
    std::optional<Parting> parting_;
    Message trouble_;
    BackgroundJob job_;
};

} // namespace dtlab

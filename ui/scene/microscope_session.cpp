#include "ui/scene/microscope_session.h"

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

bool isAllAsleep(const World& world)
{
    const auto bodies = world.presentBodies();
    return world.particles.empty() && std::ranges::any_of(bodies, &Body::asleep) &&
           std::ranges::all_of(bodies, [](const Body& body) { return !body.moves(); });
}

} // namespace

MicroscopeSession::MicroscopeSession(ScenePlayer& player) : player_(player)
{
    // The player rewinds to its start after it has said so.
    connect(&player, &ScenePlayer::started, this, [this] {
        job_.cancel();
        walk_.reset();
        parting_.reset();
        isSearching_ = isOpen();
    });
    connect(&job_, &BackgroundJob::progressed, this, [this] {
        if (!std::exchange(isSlow_, true))
            emit changed();
    });
    connect(&job_, &BackgroundJob::idle, this, [this] {
        if (std::exchange(isSlow_, false))
            emit changed();
    });
    connect(&player, &ScenePlayer::rewound, this, &MicroscopeSession::followBookmark);
    connect(&player, &ScenePlayer::worldChanged, this, &MicroscopeSession::followPlayer);
    connect(&player.playback(), &Playback::stateChanged, this, [this] {
        if (player_.playback().isPlaying())
            close();
    });
}

void MicroscopeSession::open()
{
    player_.playback().pause();
    player_.setBookmark(Bookmark{
        .time = canFindParting() ? std::nullopt : std::optional(player_.run().time()), .showsSource = true});
    closeup_.reset();
    followBookmark();
}

void MicroscopeSession::close()
{
    if (!isOpen())
        return;
    player_.setBookmark({});
    followBookmark();
}

void MicroscopeSession::followBookmark()
{
    job_.cancel();
    walk_.reset();
    trouble_ = {};
    isSearching_ = false;
    player_.playback().divertSteps(isOpen() ? [this](int direction) { move(stride_, direction); }
                                            : std::function<void(int)>());
    if (!isOpen())
        closeup_.reset();
    else if (!bookmark().time && canFindParting())
        goToParting();
    else
        seek(bookmark());
    emit changed();
}

void MicroscopeSession::goToParting()
{
    isSearching_ = true;
    const bool keepsStage = !bookmark().time && !bookmark().stage.empty();
    SceneSubject subject = player_.asPlayed();
    job_.start([this, subject = std::move(subject),
                keepsStage](const Progress& progress) -> std::function<void()> {
        return [this, keepsStage, parting = findParting(subject, progress)] {
            isSearching_ = false;
            parting_ = parting;
            Bookmark wanted = bookmark();
            wanted.time = parting ? parting->inBroken.time : player_.run().time();
            seek(parting && !keepsStage ? (wanted.world == 1 ? parting->best() : parting->inCorrect)
                                        : wanted);
            if (!parting)
                trouble_ = phrase("In this scene the fault changes no motion, so the two worlds never part.");
        };
    });
    emit changed();
}

void MicroscopeSession::seek(Bookmark bookmark)
{
    const double time = bookmark.time.value_or(0);
    player_.setBookmark(std::move(bookmark));
    // The player follows, and then this does. A lesson's question may be about this moment, so a lock is no
    // bar.
    Playback& playback = player_.playback();
    playback.holdAt(std::min(time, playback.end()));
    emit playback.timeChanged();
}

void MicroscopeSession::followPlayer()
{
    if (!isOpen() || isSearching_ || player_.isCatchingUp())
        return;
    walk_.reset();
    job_.cancel();
    trouble_ = {};
    Bookmark wanted = bookmark();
    wanted.time = player_.run().time();
    player_.setBookmark(wanted);
    if (player_.run(world()).blewUp()) {
        closeup_.reset();
        trouble_ = player_.trouble(world());
        emit changed();
        return;
    }
    job_.start([this, frame = player_.run(world()).nextFrame(),
                entering = std::exchange(entering_, 0)](const Progress&) -> std::function<void()> {
        return [this, entering, walk = std::make_shared<const Walk>(frame)] {
            if (walk->runs().empty()) {
                closeup_.reset();
                trouble_ = phrase("The engine takes no step in this frame.");
                emit changed();
                return;
            }
            walk_ = walk;
            goTo(entering == 0 ? walk->find(bookmark()) : walk->edge(stride_, entering));
        };
    });
}

void MicroscopeSession::goTo(const Stop& stop)
{
    if (!walk_)
        return;
    stop_ = stop;
    player_.setBookmark(walk_->mark(stop, bookmark()));
    examine();
}

void MicroscopeSession::examine()
{
    job_.start([this, walk = walk_, stop = stop_,
                scene = player_.scene(world())](const Progress&) -> std::function<void()> {
        return [this, closeup = std::make_shared<const Closeup>(closeupOf(*walk, stop, scene))] {
            closeup_ = closeup;
            emit changed();
        };
    });
}

void MicroscopeSession::move(Stride stride, int direction)
{
    stride_ = stride;
    if (player_.playback().isLocked() || (!walk_ && job_.isBusy()))
        return;
    if (const std::optional<Stop> next = walk_ ? walk_->beside(stop_, stride, direction) : std::nullopt) {
        goTo(*next);
        return;
    }
    if (stride == Stride::Substep) {
        Bookmark wanted = bookmark();
        wanted.substep = direction > 0 ? 1 : std::numeric_limits<int>::max();
        player_.setBookmark(wanted);
    } else {
        entering_ = direction;
    }
    moveStep(direction);
}

void MicroscopeSession::moveStep(int direction)
{
    const std::int64_t step = player_.run().steps() + direction;
    if (step >= 0 && step <= player_.run().schedule().steps && !player_.playback().isLocked()) {
        player_.playback().seek(player_.run().schedule().timeOf(step));
    } else { // There is no such step, so it stays where it is.
        entering_ = 0;
        goTo(stop_);
    }
}

void MicroscopeSession::showWorld(std::size_t world)
{
    const bool isAtParting = parting_ && !remark().empty() && trouble_.empty();
    Bookmark wanted = !isAtParting ? bookmark() : world == 0 ? parting_->inBroken : parting_->inCorrect;
    wanted.world = static_cast<int>(world) + 1;
    wanted.showsSource = bookmark().showsSource;
    player_.setBookmark(wanted);
    followPlayer();
}

void MicroscopeSession::showSource(bool isShown)
{
    Bookmark wanted = bookmark();
    wanted.showsSource = isShown;
    player_.setBookmark(wanted);
    emit changed();
}

Message MicroscopeSession::remark() const
{
    if (isSearching_)
        return phrase("Looking for the first difference between the two worlds…");
    if (isSlow_)
        return phrase("Computing the next step…");
    if (trouble_.empty() && walk_ && isAllAsleep(walk_->frame().world))
        return phrase(
            "Everything is asleep, so this step has little to do. Go back to a moment when things move.");
    if (!trouble_.empty() || !parting_)
        return trouble_;
    const Bookmark& there = world() == 0 ? parting_->inBroken : parting_->inCorrect;
    const Bookmark here = bookmark();
    return here.time == there.time && here.substep == there.substep && here.stage == there.stage
               ? parting_->finding
               : Message();
}

} // namespace dtlab

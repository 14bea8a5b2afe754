#include "ui/scene/scene_session.h"

#include "core/catalogue/catalogue.h"
#include "core/experiment/read_experiment.h"
#include "core/experiment/write_experiment.h"
#include "lessons/files/user_files.h"

namespace dtlab {

namespace {

bool isShipped(const Experiment& experiment)
{
    return std::ranges::any_of(shippedScenes(), [&](const ShippedFile& file) {
        return sceneExperiment(file.id).value().title.text() == experiment.title.text();
    });
}

} // namespace

Experiment SceneSession::experiment() const
{
    Experiment shown = experiment_;
    if (!watchedCheck_ && shown.scene) {
        shown.view = player_.view();
        shown.view.tracked = shown.view.tracked < scene_.objectCount() ? shown.view.tracked : 0;
        shown.charts = player_.experiment().charts;
    }
    return shown;
}

Result<void> SceneSession::adopt(Experiment experiment, const std::string& source,
                                 std::optional<Recording> recording)
{
    const Result<SceneRun> runs =
        conditionsOf(experiment).and_then([&](const Conditions&) { return SceneRun::of(experiment); });
    if (!runs)
        return failure(runs.error());

    constexpr std::size_t longestHistory = 100;
    const bool continues = !source.empty() && source == lastSource_ && sinceEdit_.elapsed() < 800;
    if (experiment_.scene && !continues && !mystery_)
        past_.push_back(this->experiment());
    if (past_.size() > longestHistory)
        past_.erase(past_.begin());
    future_.clear();
    lastSource_ = source;
    sinceEdit_.start();
    if (experiment.faults != experiment_.faults)
        mysteryOutcome_ = {};
    experiment_ = std::move(experiment);
    restart(std::move(recording));
    return {};
}

void SceneSession::restart(std::optional<Recording> recording)
{
    scene_ = experiment_.scene.value_or(Scene{});
    watchedCheck_.reset();
    player_.playback().setLooping(false);
    player_.start(experiment_, std::move(recording));
    checklist_.setUp(conditionsOf(experiment_).value(), experiment_.faults);
    if (!mystery_)
        checklist_.runAll();
    emit changed();
}

Result<void> SceneSession::open(const Experiment& experiment, const QString& path)
{
    return conditionsOf(experiment)
        .and_then([&](const Conditions&) { return SceneRun::of(experiment); })
        .and_then([&](const SceneRun&) {
            mystery_.reset();
            path_ = path;

            isUsersOwn_ = !path.isEmpty() || !isShipped(experiment);
            unsaved_ = false;
            return adopt(experiment, {});
        })
        .map([this] { player_.playback().play(); });
}

Result<void> SceneSession::openRecording(const Recording& recording)
{
    return open(recording.experiment).map([&] { restart(recording); });
}

void SceneSession::openShipped(const std::string& id)
{
    Experiment experiment = sceneExperiment(id).value();
    experiment.faults = experiment_.faults;
    path_.clear();
    isUsersOwn_ = unsaved_ = false;
    adopt(experiment, {});
    player_.playback().play();
}

void SceneSession::openShowcase(const std::string& fault)
{
    Experiment experiment = showcaseOf(fault);
    if (!experiment_.faults.empty())
        experiment.faults = experiment_.faults;
    path_.clear();
    isUsersOwn_ = unsaved_ = false;
    adopt(experiment, {});
    player_.playback().play();
}

Result<void> SceneSession::edit(const std::string& source, const Change& change)
{
    Experiment edited = experiment();
    Scene scene = scene_;
    return change(edited, scene).and_then([&] {
        edited.scene = std::move(scene);
        // Trying out settings on a shipped scene is no work to be lost; building in it is.
        const bool builds = source.starts_with("object");
        const bool wasOwn = std::exchange(isUsersOwn_, isUsersOwn_ || builds);
        const bool wasUnsaved = std::exchange(unsaved_, unsaved_ || builds || !path_.isEmpty());
        return adopt(edited, source).or_else([&](const Message&) {
            isUsersOwn_ = wasOwn;
            unsaved_ = wasUnsaved;
        });
    });
}

Result<void> SceneSession::setFault(const std::string& id, bool on)
{
    if (on && experiment_.faults.empty() && !isUsersOwn_) {
        openShowcase(id);
        return {};
    }
    const auto flip = [&](Experiment& experiment, Scene&) -> Result<void> {
        std::erase(experiment.faults, id);
        if (on)
            experiment.faults.push_back(id);
        return {};
    };
    return edit({}, flip).map([this] { player_.playback().play(); });
}

void SceneSession::travel(std::vector<Experiment>& from, std::vector<Experiment>& to)
{
    if (from.empty() || mystery_)
        return;
    to.push_back(experiment());
    experiment_ = std::move(from.back());
    from.pop_back();
    lastSource_.clear();
    unsaved_ = isUsersOwn_;
    restart();
}

void SceneSession::watchCheck(std::optional<std::size_t> index)
{
    experiment_ = experiment();
    watchedCheck_ = index;
    Experiment watched = index ? experimentOf(checklist_.checks()[*index]) : experiment_;
    watched.faults = experiment_.faults;
    if (index)
        checklist_.runOne(*index);
    player_.start(watched);
    player_.playback().setLooping(index.has_value()); // Most are over in a second or two.
    player_.playback().play();
    emit changed();
}

void SceneSession::startMystery(std::uint64_t number)
{
    // The usual scene and settings, so that a class sees the same thing and no setting is to blame.
    Experiment experiment = sceneExperiment("mixed").value();
    experiment.faults = {mysteryFault(number).id};
    if (!mystery_)
        past_.push_back(this->experiment());
    mystery_ = Mystery{number};
    path_.clear();
    isUsersOwn_ = unsaved_ = false;
    checklist_.forget();
    adopt(experiment, {});
    player_.playback().play();
}

bool SceneSession::guess(const std::string& fault)
{
    if (!mystery_)
        return false;
    if (fault != experiment_.faults.front()) {
        mystery_->wrongGuesses.push_back(fault);
        emit changed();
        return false;
    }
    const Message outcome = phrase("Mystery %1 is solved. Checks run: %2. Wrong guesses: %3.")
                                .arg(mystery_->number)
                                .arg(checklist_.asked())
                                .arg(mystery_->wrongGuesses.size());
    revealMystery();
    mysteryOutcome_ = outcome;
    emit changed();
    return true;
}

void SceneSession::revealMystery()
{
    if (!mystery_)
        return;
    mysteryOutcome_ = phrase("Mystery %1 was this fault.").arg(mystery_->number);
    mystery_.reset();
    openShowcase(experiment_.faults.front());
}

Result<void> SceneSession::checkNotSecret() const
{
    if (mystery_)
        return failure(phrase("A file would give the mystery away. Name the fault first."));
    return {};
}

Result<void> SceneSession::save(const QString& path)
{
    return checkNotSecret()
        .and_then([&] { return writeExperiment(experiment()); })
        .and_then([&](const std::string& text) { return writeFile(path, QByteArray::fromStdString(text)); })
        .map([&] {
            path_ = path;
            isUsersOwn_ = true;
            unsaved_ = false;
            emit changed();
        });
}

Result<void> SceneSession::saveRecording(const QString& path) const
{
    return checkNotSecret().and_then(
        [&] { return writeFile(path, QByteArray::fromStdString(writeRecording(player_.recording()))); });
}

} // namespace dtlab

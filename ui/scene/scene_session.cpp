#include "ui/scene/scene_session.h"

#include "core/catalogue/catalogue.h"
#include "core/experiment/read_experiment.h"
#include "core/experiment/write_experiment.h"
#include "lessons/files/user_files.h"

#include <set>
#include <tuple>

namespace dtlab {

namespace {

bool isShipped(const Experiment& experiment)
{
    static const std::set<std::string> titles = [] {
        std::set<std::string> all;
        for (const ShippedFile& file : shippedScenes())
            all.insert(sceneExperiment(file.id).value().title.text());
        return all;
    }();
    return titles.contains(experiment.title.text());
}

} // namespace

Experiment SceneSession::experiment() const
{
    Experiment shown = open_.experiment;
    if (!watchedCheck_ && shown.scene) {
        shown.view = player_.view();
        shown.view.tracked = shown.view.tracked < scene_.objectCount() ? shown.view.tracked : 0;
        shown.charts = player_.experiment().charts;
    }
    return shown;
}

SceneSession::Document SceneSession::current() const
{
    Document document = open_;
    document.experiment = experiment();
    return document;
}

Result<void> SceneSession::adopt(Document document, const std::string& source)
{
    if (const Result<void> runs = checkSceneRuns(document.experiment); !runs)
        return runs;

    if (open_.experiment.scene && !mystery_)
        history_.remember(current(), source);
    if (document.experiment.faults != faults())
        mysteryOutcome_ = {};
    open_ = std::move(document);
    restart();
    return {};
}

void SceneSession::restart(std::optional<Recording> recording)
{
    scene_ = open_.experiment.scene.value_or(Scene{});
    watchedCheck_.reset();
    player_.playback().setLooping(false);
    player_.start(open_.experiment, std::move(recording));
    checklist_.setUp(conditionsOf(open_.experiment).value(), faults());
    if (!mystery_ && runsChecks_)
        checklist_.runAll();
    emit changed();
}

Result<void> SceneSession::switchTo(Document document)
{
    const Document left = current();
    return adopt(std::move(document), {}).map([&] {
        if (left.unsaved)
            leftUnsaved_.push_back(left);
        player_.playback().play();
    });
}

void SceneSession::returnToUnsaved()
{
    if (open_.unsaved || leftUnsaved_.empty())
        return;
    mystery_.reset();
    std::ignore = adopt(leftUnsaved_.back(), {});
    leftUnsaved_.pop_back();
}

std::vector<Work> SceneSession::workAtRisk() const
{
    std::vector<Work> work;
    work.reserve(leftUnsaved_.size() + 1);
    for (const Document& left : leftUnsaved_)
        work.push_back({left.experiment, left.path});
    if ((open_.unsaved || open_.tuned) && !mystery_)
        work.push_back({experiment(), path()});
    return work;
}

Result<void> SceneSession::restore(const Work& work)
{
    return open(work.experiment, work.path).map([this] {
        open_.isUsersOwn = open_.unsaved = true;
        emit changed();
    });
}

Result<void> SceneSession::open(const Experiment& experiment, const QString& path)
{
    const std::optional<Mystery> mystery = std::exchange(mystery_, std::nullopt);
    return switchTo({experiment, path, !path.isEmpty() || !isShipped(experiment)})
        .or_else([&](const Message&) { mystery_ = mystery; });
}

Result<void> SceneSession::openRecording(const Recording& recording)
{
    return open(recording.experiment).map([&] {
        open_.isRecording = true;
        restart(recording);
    });
}

void SceneSession::showOnly(const Experiment& experiment, std::optional<Mystery> mystery, bool runsChecks)
{
    player_.playback().pause();
    mystery_.reset();
    if (mystery || !runsChecks)
        checklist_.forget();
    mystery_ = std::move(mystery);
    runsChecks_ = runsChecks;
    open_ = {experiment};
    restart();
}

void SceneSession::openShipped(const std::string& id)
{
    Experiment experiment = sceneExperiment(id).value();
    experiment.faults = faults();
    std::ignore = switchTo({experiment});
}

void SceneSession::openShowcase(const std::string& fault)
{
    Experiment experiment = showcaseOf(fault);
    if (!faults().empty())
        experiment.faults = faults();
    std::ignore = switchTo({experiment});
}

Result<void> SceneSession::editSettings(const std::string& source, const Change& change)
{
    Document document = current();
    document.unsaved = document.unsaved || !document.path.isEmpty();
    document.tuned = true;
    return applyTo(std::move(document), source, change);
}

Result<void> SceneSession::editObjects(const std::string& source, const Change& change)
{
    Document document = current();
    document.isUsersOwn = true;
    document.unsaved = true;
    // What was done to the old scene makes no sense in the new.
    if (std::exchange(document.isRecording, false) && document.experiment.scene)
        document.experiment.scene->events.clear();
    return applyTo(std::move(document), "object " + source, change);
}

Result<void> SceneSession::applyTo(Document document, const std::string& source, const Change& change)
{
    Scene scene = document.experiment.scene.value_or(Scene{});
    return change(document.experiment, scene).and_then([&] {
        document.experiment.scene = std::move(scene);
        return adopt(std::move(document), source);
    });
}

Result<void> SceneSession::setFault(const std::string& id, bool on)
{
    if (on && open_.experiment.faults.empty() && !open_.isUsersOwn) {
        openShowcase(id);
        return {};
    }
    const auto flip = [&](Experiment& experiment, Scene&) -> Result<void> {
        std::erase(experiment.faults, id);
        if (on)
            experiment.faults.push_back(id);
        return {};
    };
    return editSettings({}, flip).map([this] { player_.playback().play(); });
}

void SceneSession::keepFigure(const Experiment& exported)
{
    open_.experiment.takeFigureOf(exported);
    open_.unsaved = open_.unsaved || !open_.path.isEmpty();
    player_.takeFigureOf(exported);
    emit changed();
}

void SceneSession::undo()
{
    if (canUndo() && !mystery_)
        returnTo(history_.undo(current()));
}

void SceneSession::redo()
{
    if (canRedo() && !mystery_)
        returnTo(history_.redo(current()));
}

void SceneSession::returnTo(Document document)
{
    open_ = std::move(document);
    open_.unsaved = open_.isUsersOwn; // Its file may have been written since.
    std::erase_if(leftUnsaved_, [this](const Document& left) {
        return writeExperiment(left.experiment).value_or("") ==
               writeExperiment(open_.experiment).value_or("");
    });
    restart();
}

void SceneSession::watchCheck(std::optional<std::size_t> index)
{
    open_.experiment = experiment();
    watchedCheck_ = index;
    Experiment watched = index ? experimentOf(checklist_.checks()[*index]) : open_.experiment;
    watched.faults = open_.experiment.faults;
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
        history_.remember(current());
    mystery_ = Mystery{number};
    checklist_.forget();
    std::ignore = switchTo({experiment});
}

void SceneSession::guess(const std::string& fault)
{
    if (!mystery_)
        return;
    emit guessed(fault);
    if (fault != open_.experiment.faults.front()) {
        mystery_->wrongGuesses.push_back(fault);
        emit changed();
        return;
    }
    const Message outcome = phrase("Mystery %1 is solved. Checks run: %2. Wrong guesses: %3.")
                                .arg(mystery_->number)
                                .arg(checklist_.asked())
                                .arg(mystery_->wrongGuesses.size());
    revealMystery();
    mysteryOutcome_ = outcome;
    emit changed();
}

void SceneSession::giveUp()
{
    if (mystery_)
        emit guessed({});
    revealMystery();
}

void SceneSession::revealMystery()
{
    if (!mystery_)
        return;
    mysteryOutcome_ = phrase("Mystery %1 was this fault.").arg(mystery_->number);
    // In a lesson the numbers just read are the point, and another scene would change them.
    if (std::exchange(mystery_, std::nullopt).value_or(Mystery{}).suspects.empty())
        openShowcase(open_.experiment.faults.front());
    else
        emit changed();
}

Result<void> SceneSession::checkNotSecret() const
{
    if (mystery_)
        return failure(phrase("That would give the mystery away. Name the fault first."));
    return {};
}

Result<void> SceneSession::save(const QString& path)
{
    return checkNotSecret()
        .and_then([&] { return writeExperiment(experiment()); })
        .and_then([&](const std::string& text) { return writeFile(path, QByteArray::fromStdString(text)); })
        .map([&] {
            open_.path = path;
            open_.isUsersOwn = true;
            open_.unsaved = open_.tuned = false;
            emit changed();
        });
}

Result<void> SceneSession::saveRecording(const QString& path) const
{
    return checkNotSecret().and_then(
        [&] { return writeFile(path, QByteArray::fromStdString(writeRecording(player_.recording()))); });
}

} // namespace dtlab

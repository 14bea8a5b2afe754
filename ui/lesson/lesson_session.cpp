#include "ui/lesson/lesson_session.h"

#include "core/scenes/scene_run.h"
#include "ui/text/language.h"

#include <QFileInfo>
#include <QRandomGenerator>

#include <algorithm>
#include <utility>

namespace dtlab {

using Then = EquationSession::Then;

LessonSession::LessonSession(RecordFile& record, Pace pace) : record_(record), pace_(pace)
{
    connect(&scene_.checklist(), &ChecklistSession::changed, this, &LessonSession::followMystery);
    connect(&scene_, &SceneSession::guessed, this, &LessonSession::noteGuess);
    typing_.setSingleShot(true);
    typing_.setInterval(500);
    connect(&typing_, &QTimer::timeout, this, &LessonSession::runCode);
}

Result<void> LessonSession::open(const std::string& name)
{
    const Result<void> opened =
        lessonNamed(name.empty() ? record_.record().lastLesson : name)
            .and_then([&](const CourseEntry& entry) {
                return loadLesson(entry.folder).map([&](const Lesson& lesson) {
                    const auto record = record_.record().lessons.find(recordKey(entry, lesson));
                    const bool visited = record != record_.record().lessons.end();
                    show(entry, lesson, visited ? lesson.stepOrFirst(record->second.lastStep) : 0);
                });
            });
    return !opened && name.empty() ? open(course().front().id) : opened;
}

void LessonSession::show(CourseEntry entry, Lesson lesson, int step)
{
    keepTypedCode();
    entry_ = std::move(entry);
    lesson_ = std::move(lesson);
    goTo(step);
}

void LessonSession::goTo(int step)
{
    keepTypedCode();
    practice_.reset();
    enter(step);
}

void LessonSession::enter(int step)
{
    playback().pause();
    measuring_.cancel();
    connected_.reset();
    stepIndex_ = step;
    measured_ = measuredAtStart_ = {};
    problem_ = {};
    solvedHere_ = false;
    askedChart_.reset();
    pen_ = {};
    const std::string name =
        entry_.isShipped() ? entry_.id : QFileInfo(entry_.folder).absoluteFilePath().toStdString();
    const Setup& setup = this->step().setup;
    // A room has no seed, and so gets the first of each given value.
    const int seed = pace_ == Pace::Reader ? QRandomGenerator::global()->bounded(1, 1'000'000'000) : 0;
    record_.change([name, seed, setup, folder = entry_.isShipped() ? "" : name, key = key(),
                    id = this->step().id](Record& record) {
        record.seed = record.seed == 0 ? seed : record.seed;
        record.lastLesson = name;
        record.lessons[key].lastStep = id;
        record.lessons[key].folder = folder;
        // The values are kept, so that an answer still counts after the author has added others to draw from.
        if (StepRecord& own = record.lessons[key].steps[id]; own.answer.empty())
            own.given = setup.drawGiven(record.seedFor(key, id));
    });
    inputs_ = inputsToResume();
    experiment_ = setup.at(inputs_).value_or(this->step().experiment);
    playback().setSpeed(this->step().speed);
    const Result<Plan> plan = experiment_.plan();
    curveCount_ = plan && !this->step().showsTable ? std::max(1, static_cast<int>(plan->trials.size())) : 1;
    curvesShown_ = awaitsAnswer() ? 0 : pace_ == Pace::Reader ? curveCount_ : 1;
    std::set<int> placeable;
    for (const Drag& drag : this->step().drawings.drags)
        if (drag.target == Drag::Target::Object)
            placeable.insert(drag.object);
    scene_.setPlaceable(std::move(placeable));
    showExperiment(Then::Play);
    measure();
    emit stepChanged();
}

/// As the learner left the step: the rule or the mystery that they were at, or else their solution.
Inputs LessonSession::inputsToResume() const
{
    const Setup& setup = step().setup;
    const StepRecord left = stepRecord();
    const auto runs = [&](const Inputs& inputs) {
        return !inputs.empty() && setup.checkReachable(inputs) && runnableAt(inputs);
    };
    Inputs inputs = pace_ == Pace::Lecturer                                           ? Inputs{}
                    : runs(left.drafts)                                               ? left.drafts
                    : left.solution && setup.suspects.empty() && runs(*left.solution) ? *left.solution
                                                                                      : Inputs{};
    if (setup.code && (setup.code->hasEditor || setup.code->connects))
        inputs[codeInput] = code();
    if (runs(left.given))
        inputs.insert(left.given.begin(), left.given.end());
    if (!setup.suspects.empty())
        inputs.emplace(mysteryInput,
                       std::to_string(setup.mysteryFrom(QRandomGenerator::global()->bounded(1000, 10'000))));
    return inputs;
}

Result<Experiment> LessonSession::runnableAt(const Inputs& inputs) const
{
    return step().setup.at(inputs).and_then([](const Experiment& experiment) {
        return experiment
            .visit([](const SceneSubject& subject) { return checkSceneRuns(subject); },
                   [](const EquationSubject& subject) { return makePlan(subject).map([](const Plan&) {}); })
            .map([&] { return experiment; });
    });
}

bool LessonSession::canMove(int steps) const
{
    const auto within = [](int index, std::size_t count) {
        return index >= 0 && std::cmp_less(index, count);
    };
    const std::optional<int> index = lessonIndex();
    return within(stepIndex_ + steps, lesson_.steps.size()) ||
           (index && within(*index + steps, course().size()));
}

void LessonSession::move(int steps)
{
    if (stepIndex_ + steps >= 0 && stepIndex_ + steps < std::ssize(lesson_.steps)) {
        goTo(stepIndex_ + steps);
    } else if (canMove(steps)) {
        const int index = lessonIndex().value_or(0) + steps;
        show(course()[index], shippedLesson(index),
             steps > 0 ? 0 : static_cast<int>(shippedLesson(index).steps.size()) - 1);
    }
}

void LessonSession::startOver()
{
    keepTypedCode();
    record_.reset(key());
    goTo(0);
}

const Page& LessonSession::page(int step) const
{
    return lesson_.page(step, currentLanguage());
}

void LessonSession::showExperiment(Then then)
{
    then = curvesShown_ == 0 ? Then::Wait : then;
    experiment_.visit(
        [&](const EquationExperiment& experiment) {
            equations_.run(experiment, then,
                           curvesShown_ < curveCount_ ? std::optional(curvesShown_) : std::nullopt);
        },
        [&](const SceneExperiment& experiment) {
            playback().setLocked(then == Then::Wait);
            if (step().setup.code)
                showOnEngine(experiment, then != Then::Wait);
            else if (step().setup.suspects.empty())
                scene_.showOnly(experiment, {}, !step().checks.empty() && then != Then::Wait);
            else
                showMystery(experiment);
            if (!experiment.microscope)
                playback().play();
        });
    playback().setLooping(step().loops);
}

void LessonSession::showCurves(int count)
{
    curvesShown_ = count;
    showExperiment(Then::Play);
    emit progressed();
}

bool LessonSession::controlsAreAtStart() const
{
    return std::ranges::all_of(step().setup.controls, [this](const Control& control) {
        return control.kind == Control::Kind::Given || control.positionIn(inputs_) == control.start;
    });
}

Result<void> LessonSession::setInputs(const Inputs& moved, Then then)
{
    Inputs inputs = moved;
    inputs.insert(inputs_.begin(), inputs_.end());
    return runnableAt(inputs).map([&](const Experiment& experiment) {
        inputs_ = inputs;
        experiment_ = experiment;
        noteTry();
        // The microscope stays where the learner has taken it, or closed.
        if (auto* scene = std::get_if<SceneSubject>(&experiment_.subject))
            scene->microscope = scene_.player().experiment().microscope;
        showExperiment(then);
        measure();
        emit inputsChanged();
    });
}

std::string LessonSession::draftOf(const Control& rule) const
{
    return rule.positionIn(stepRecord().drafts);
}

void LessonSession::keepDraft(const std::string& name, const std::string& text)
{
    changeStepRecord([name, text](StepRecord& record) { record.drafts[name] = text; });
    noteTry();
}

void LessonSession::noteTry()
{
    if (step().task && !awaitsAnswer() && !stepRecord().hasTried)
        changeStepRecord([](StepRecord& record) { record.hasTried = true; });
}

void LessonSession::dropMeasurements()
{
    measuring_.cancel();
    measured_.clear();
    emit progressed();
}

void LessonSession::measure()
{
    const Inputs start = step().setup.startOf(inputs_);
    measuring_.start([this, measurer = measurer_, step = step(), inputs = inputs_, start,
                      knownAtStart = measuredAtStart_](const Progress& progress) -> std::function<void()> {
        const Result<Values> now = measurer->measure(step.measures, step.setup, inputs, progress);
        const Result<Values> atStart = !knownAtStart.empty() ? knownAtStart
                                       : inputs == start
                                           ? now
                                           : measurer->measure(step.measures, step.setup, start, progress);
        std::optional<Chart> asked;
        if (const ChartQuestion* question = step.question ? step.question->onChart() : nullptr;
            question && atStart)
            asked = step.setup.at(start)
                        .and_then([&](const Experiment& experiment) {
                            return measurer->chartOf(experiment, question->chart, progress);
                        })
                        .value_or(Chart{});
        return [this, now, atStart, inputs, asked] {
            askedChart_ = asked;
            measured_ = withAnswer(now.value_or(Values{}));
            measuredAtStart_ = atStart.value_or(Values{});
            problem_ = now ? Message() : now.error();
            judge(inputs);
            emit progressed();
        };
    });
}

void LessonSession::judge(const Inputs& inputs)
{
    if (awaitsAnswer())
        return;
    const bool solved = solvesTask();
    // The next step starts from their code as it last worked.
    if (solved && (!std::exchange(solvedHere_, true) || step().setup.hasEditor()))
        changeStepRecord([inputs](StepRecord& record) { record.solution = inputs; });

    if (const std::optional<TableRow>& trial = step().trial; trial && !measured_.empty()) {
        const Attempt attempt{evaluate(trial->score, measured_).value_or(unmeasured), solved};
        changeStepRecord([attempt, option = step().firstChoice()->positionIn(inputs)](StepRecord& record) {
            // Once an option has passed, a worse setting does not take that back.
            if (attempt.passed || !record.attempts[option].passed)
                record.attempts[option] = attempt;
        });
    }
}

StepRecord LessonSession::stepRecord() const
{
    if (practice_)
        return *practice_;
    const StepRecord* seen = record_.record().find(key(), step().id);
    return seen ? *seen : StepRecord{};
}

void LessonSession::changeStepRecord(const std::function<void(StepRecord&)>& change)
{
    if (practice_) {
        change(*practice_);
        return;
    }
    record_.change(
        [change, key = key(), id = step().id](Record& record) { change(record.lessons[key].steps[id]); });
}

} // namespace dtlab

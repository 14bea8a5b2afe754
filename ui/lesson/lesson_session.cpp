#include "ui/lesson/lesson_session.h"

#include <algorithm>

namespace dtlab {

using Then = EquationSession::Then;

LessonSession::LessonSession(const QString& recordPath) : record_(recordPath)
{
    connect(&stage_, &EquationSession::studied, this, &LessonSession::takeMeasurements);
}

Result<void> LessonSession::open(const std::string& id)
{
    const Result<CourseEntry> entry =
        id.empty() ? courseEntry(record_.lastLesson()).value_or(entries_.front()) : courseEntry(id);
    return entry.and_then([](const CourseEntry& found) { return loadLesson(found.folder); })
        .map([&](Lesson lesson) {
            lesson_ = std::move(lesson);
            lessonIndex_ =
                static_cast<int>(std::ranges::find(entries_, entry->id, &CourseEntry::id) - entries_.begin());
            const auto last = std::ranges::find(lesson_.steps, record_.lastStep(lesson_.id), &LessonStep::id);
            goTo(last == lesson_.steps.end() ? 0 : static_cast<int>(last - lesson_.steps.begin()));
        });
}

void LessonSession::goTo(int step)
{
    stepIndex_ = step;
    experiment_ = this->step().experiment;
    measured_ = measuredAtStart_ = {};
    rightAnswer_.clear();
    record_.visit(lesson_.id, this->step().id);
    stage_.playback().pause();
    stage_.playback().setSpeed(this->step().speed);
    stage_.playback().setLooping(this->step().loops);
    stage_.run(experiment_, awaitsAnswer() ? Then::Wait : Then::Play, this->step().measures);
    emit stepChanged();
}

bool LessonSession::canMove(int steps) const
{
    const auto within = [](int index, std::size_t count) {
        return index >= 0 && index < static_cast<int>(count);
    };
    return within(stepIndex_ + steps, lesson_.steps.size()) || within(lessonIndex_ + steps, entries_.size());
}

void LessonSession::move(int steps)
{
    if (stepIndex_ + steps >= 0 && stepIndex_ + steps < std::ssize(lesson_.steps))
        goTo(stepIndex_ + steps);
    else if (canMove(steps) && open(entries_[lessonIndex_ + steps].id))
        goTo(steps > 0 ? 0 : static_cast<int>(lesson_.steps.size()) - 1);
}

void LessonSession::startOver()
{
    record_.forget(lesson_.id);
    goTo(0);
}

void LessonSession::setControl(const std::string& name, double value)
{
    dtlab::setControl(experiment_, name, value);
    stage_.run(experiment_, Then::ShowAll, step().measures);
}

void LessonSession::predict(const std::string& choice)
{
    if (!awaitsAnswer())
        return;
    record_.setAnswer(lesson_.id, step().id, choice);
    stage_.run(experiment_, Then::Play, step().measures);
    emit progressed();
}

bool LessonSession::solvesTask() const
{
    const std::optional<Task>& task = step().task;
    return task && allHold(task->goals, measured_);
}

void LessonSession::takeMeasurements()
{
    measured_ = stage_.measured();
    if (measuredAtStart_.empty()) {
        measuredAtStart_ = measured_;
        for (const Condition& choice : step().choices)
            if (allHold({choice}, measured_))
                rightAnswer_ = choice.name;
    }
    if (solvesTask()) {
        std::vector<Assignment> sliders;
        for (const Control& control : step().controls)
            sliders.push_back({control.name, controlValue(stage_.study()->plan, control.name)});
        record_.setSolved(lesson_.id, step().id, sliders);
    }
    emit progressed();
}

} // namespace dtlab

#pragma once

#include "lessons/model/course.h"
#include "lessons/model/learner_record.h"
#include "ui/stage/equation_session.h"

namespace dtlab {

/// Where the learner is in the course, and what they have done there.
class LessonSession : public QObject {
    Q_OBJECT

public:
    explicit LessonSession(const QString& recordPath);

    /// Opens a lesson at the step last visited. With no id, the lesson last visited.
    Result<void> open(const std::string& id);
    void goTo(int step);
    /// Past either end of the lesson, into its neighbour.
    void move(int steps);
    bool canMove(int steps) const;
    /// Forgets this lesson's answers.
    void startOver();

    const std::vector<CourseEntry>& entries() const { return entries_; }
    int lessonIndex() const { return lessonIndex_; }
    const Lesson& lesson() const { return lesson_; }
    int stepIndex() const { return stepIndex_; }
    const LessonStep& step() const { return lesson_.steps[stepIndex_]; }
    bool isDone(int step) const { return record_.done(lesson_, lesson_.steps[step]); }

    /// The step's experiment, as the sliders have changed it.
    const Experiment& experiment() const { return experiment_; }
    EquationSession& stage() { return stage_; }
    /// The step's measurements; none until its first run has finished.
    const Values& measured() const { return measured_; }
    void setControl(const std::string& name, double value);

    /// The learner's prediction, or empty.
    std::string answer() const { return record_.answer(lesson_.id, step().id); }
    bool awaitsAnswer() const { return !step().choices.empty() && answer().empty(); }
    /// What really happens, with the sliders where the question had them.
    const std::string& rightAnswer() const { return rightAnswer_; }
    /// The measurements with the sliders there, which the question quotes.
    const Values& measuredAtStart() const { return measuredAtStart_; }
    void predict(const std::string& choice);
    bool solvesTask() const;

signals:
    void stepChanged();
    /// Measurements, an answer or a task's state.
    void progressed();

private:
    void takeMeasurements();

    LearnerRecord record_;
    std::vector<CourseEntry> entries_ = course();
    int lessonIndex_ = 0;
    Lesson lesson_;
    int stepIndex_ = 0;
    Experiment experiment_;
    Values measured_;
    Values measuredAtStart_;
    std::string rightAnswer_;
    EquationSession stage_;
};

} // namespace dtlab

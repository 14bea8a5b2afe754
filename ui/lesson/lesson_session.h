#pragma once

#include "lessons/model/step_charts.h"
#include "lessons/progress/record_file.h"
#include "ui/equations/equation_session.h"
#include "ui/lesson/pen.h"
#include "ui/scene/scene_session.h"

namespace dtlab {

/// Where the learner is in a lesson, and what they have done there.
class LessonSession : public QObject {
    Q_OBJECT

public:
    /// A reader gets all curves on answering. A lecturer shows them one by one, and the answer last.
    enum class Pace { Reader, Lecturer };

    /// Reveals the right answer to a room, without marking any as theirs.
    static constexpr const char* noAnswer = "?";

    explicit LessonSession(RecordFile& record, Pace pace = Pace::Reader);
    ~LessonSession() override { keepTypedCode(); }

    /// Opens a lesson, by id or folder, at the step last visited. With no name, the lesson last visited.
    Result<void> open(const std::string& name);
    void show(CourseEntry entry, Lesson lesson, int step);
    void goTo(int step);
    /// Past either end of a lesson of the course, into its neighbour.
    void move(int steps);
    bool canMove(int steps) const;
    /// Forgets this lesson's answers.
    void startOver();

    const CourseEntry& entry() const { return entry_; }
    /// In course(); nothing for a user's own.
    std::optional<int> lessonIndex() const { return placeInCourse(entry_.id); }
    const Lesson& lesson() const { return lesson_; }
    int stepIndex() const { return stepIndex_; }
    const LessonStep& step() const { return lesson_.steps[stepIndex_]; }
    /// In the window's language.
    const Page& page(int step) const;
    RecordFile& recordFile() { return record_; }
    std::string key() const { return recordKey(entry_, lesson_); }
    /// Differs from step to step. A widget outlives its step for a moment, and tells by this that it has.
    std::string stepKey() const { return key() + step().id; }
    bool isDone(int step) const { return record_.record().isDone(key(), lesson_.steps[step]); }

    /// The step's experiment, as the controls have changed it. One of the two sessions shows it.
    const Experiment& experiment() const { return experiment_; }
    EquationSession& equations() { return equations_; }
    SceneSession& scene() { return scene_; }
    Playback& playback()
    {
        return experiment_.isScene() ? scene_.player().playback() : equations_.playback();
    }

    /// A scene counts as one.
    int curveCount() const { return curveCount_; }
    int curvesShown() const { return curvesShown_; }
    void showCurves(int count);

    const Inputs& inputs() const { return inputs_; }
    /// Whether every control that the learner can move stands where it began.
    bool controlsAreAtStart() const;
    /// Fails, and changes nothing, where the experiment cannot be run so.
    Result<void> setInput(const std::string& name, const std::string& position)
    {
        return setInputs({{name, position}});
    }
    Result<void> setInputs(const Inputs& moved, EquationSession::Then then = EquationSession::Then::ShowAll);
    /// A rule as it was last typed, even if it has a mistake.
    std::string draftOf(const Control& rule) const;
    void keepDraft(const std::string& name, const std::string& text);
    /// For a rule that has a mistake: the measurements of the last one that ran must not pass for its own.
    void dropMeasurements();
    /// In a step that has code: the script as it was last typed, and as the step offers it to this learner.
    std::string code() const;
    std::string codeAtStart() const;
    /// What they should know of how this page's code relates to that of the others. Often empty.
    Message remarkOnCode() const;
    /// It is kept and run when the typing pauses.
    void typeCode(const std::string& script);
    /// Runs an engine that the learner has named, in place of the step's script.
    void connectEngine(const std::optional<OutsideEngine>& engine);
    const std::optional<OutsideEngine>& connectedEngine() const { return connected_; }
    /// Hides another fault.
    void drawMystery();

    /// Asks the step's question again with other given values. The first answer is the one that is kept.
    void practise();

    /// Of the step's derivation. A line that follows the question waits for the answer.
    int linesShown() const;
    void showLines(int count);

    /// The step's measurements; none until they have been taken.
    const Values& measured() const { return measured_; }
    /// Those with the controls at their starts, which a question is about; with the learner's answer.
    Values measuredAtStart() const;
    /// Why they could not be taken; empty if they could.
    const Message& problem() const { return problem_; }

    bool awaitsAnswer() const { return step().question && stepRecord().answer.empty(); }
    /// Each kind of question says what its answers look like.
    void predict(const std::string& answer);
    void takeAnswerBack();
    /// The choice that the learner's answer amounts to, and the right one. Each is empty until it is known.
    std::string chosen() const;
    std::string rightChoice() const;
    /// Nothing until it is known, or where a room has been shown the answer without giving one.
    std::optional<bool> isAnswerRight() const;
    /// The step's choices, in the order in which this learner gets them.
    std::vector<Block> choices() const;
    /// For a question that is answered on a chart.
    void drawTo(const Point& point, bool startsStroke);
    void clearDrawing();
    const AnswerPen& pen() const { return pen_; }
    /// Makes the experiment's charts the step's.
    void decorate(std::vector<Chart>& charts) const;
    /// Now, or at any earlier visit.
    bool hasSolvedTask() const { return solvesTask() || stepRecord().solution; }
    bool mysteryIsOver() const { return !step().setup.suspects.empty() && !scene_.mystery(); }
    bool solvesTask() const { return step().isSolvedBy(measured_); }

signals:
    void stepChanged();
    /// Measurements, an answer or a task's state.
    void progressed();
    void inputsChanged();
    /// For the editor to take in place of its text.
    void codeOffered(const std::string& script);

private:
    void enter(int step);
    StepRecord stepRecord() const;
    Values withAnswer(Values values) const;
    void changeStepRecord(const std::function<void(StepRecord&)>& change);
    void showExperiment(EquationSession::Then then);
    Inputs inputsToResume() const;
    Result<Experiment> runnableAt(const Inputs& inputs) const;
    void showMystery(const SceneExperiment& experiment);
    void showOnEngine(SceneExperiment experiment, bool runsChecks);
    void keepMystery();
    void noteGuess(const std::string& fault);
    void noteTry();
    void measure();
    void judge(const Inputs& inputs);
    void followMystery();
    StepCode::Solved solvedCode() const;
    void runCode();
    void keepTypedCode();

    RecordFile& record_;
    Pace pace_;
    CourseEntry entry_;
    Lesson lesson_;
    int stepIndex_ = 0;
    Inputs inputs_;
    Experiment experiment_;
    int curveCount_ = 1;
    int curvesShown_ = 0;
    Values measured_;
    Values measuredAtStart_;
    std::optional<Chart> askedChart_;
    AnswerPen pen_;
    std::optional<StepRecord> practice_; ///< While there is one, it stands in for the record of this step.
    Message problem_;
    bool solvedHere_ = false; ///< During this visit.
    std::optional<OutsideEngine> connected_;
    std::optional<std::string> typed_; ///< Code that is not in the record yet.
    QTimer typing_;
    EquationSession equations_;
    SceneSession scene_;
    std::shared_ptr<Measurer> measurer_ = std::make_shared<Measurer>();
    BackgroundJob measuring_;
};

} // namespace dtlab

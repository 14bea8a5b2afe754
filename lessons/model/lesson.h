#pragma once

#include "lessons/model/condition.h"
#include "lessons/model/measure.h"
#include "lessons/model/prose.h"

#include <QString>

namespace dtlab {

/// Something for the learner to bring about with the controls. The simulation judges it.
struct Task {
    std::vector<Condition> goals;
    Inputs solution; ///< Proves that it can be done.
    Place place;
};

/// A prediction that is a number. The step's choices then judge it, by the name `guess`.
struct Estimate {
    std::string of; ///< The measurement that it is a guess at.
    Range range;
    bool log = false;
    std::string unit;
};

/// Makes a step one row of the lesson's selection table. Its columns are the options of the step's first
/// choice.
struct TableRow {
    Message name;
    std::string score; ///< The measurement that each cell shows.
    Message scoreName;
    std::vector<std::string> usual; ///< The options that the usual advice picks.
};

/// One screen of a lesson: text wrapped around an experiment.
struct LessonStep {
    std::string id;
    Setup setup;
    Experiment experiment; ///< With the controls at their starts.
    std::vector<Measure> measures;
    std::vector<Condition> claims;  ///< What the text states. Each must hold wherever the controls stand.
    std::vector<Condition> choices; ///< Of a prediction. The right one is the one that holds.
    std::optional<Estimate> estimate;
    std::optional<Task> task;
    std::optional<TableRow> trial;
    bool showsTable = false;         ///< The selection table, in place of the experiment.
    bool showsMeter = false;         ///< Under a scene.
    std::vector<std::string> checks; ///< The rows of the checklist to show beside a scene.
    double speed = 1;                ///< Simulated seconds for each real one.
    bool loops = false;
    Place place;

    /// The first control that has options, or null.
    const Control* firstChoice() const;
    /// The choice that a stored answer amounts to. `atStart` are the measurements before any control moved.
    std::string choiceFor(const std::string& answer, Values atStart) const;
    std::string rightChoice(const Values& atStart) const;
    bool isSolvedBy(const Values& measured) const;
    /// The task's, which in a mystery includes naming the fault.
    Inputs solution() const;
};

struct Lesson {
    std::string id;
    std::vector<LessonStep> steps;
    std::map<Language, Prose> prose; ///< At least one language.

    const Prose& in(Language language) const
    {
        return prose.contains(language) ? prose.at(language) : prose.begin()->second;
    }

    const Page& page(int step, Language language) const { return in(language).pages.at(steps[step].id); }
    /// The place of the step with this id; the first, if there is none.
    int stepOrFirst(const std::string& stepId) const;
};

/// Reads `lesson.toml`, and `en.md` or `zh.md` or both, and checks that they fit together.
Result<Lesson> loadLesson(const QString& folder);

/// Runs a step's experiment, and takes the step's measurements.
Result<Values> measureStep(const LessonStep& step, const Inputs& inputs = {}, const Progress& progress = {});

/// Whether all of the conditions hold.
bool allHold(const std::vector<Condition>& conditions, const Values& measured);

} // namespace dtlab

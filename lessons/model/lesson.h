#pragma once

#include "lessons/model/condition.h"
#include "lessons/model/drawing.h"
#include "lessons/model/measure.h"
#include "lessons/model/prose.h"
#include "lessons/model/question.h"

#include <QStringList>

namespace dtlab {

/// Something for the learner to bring about with the controls. The simulation judges it.
struct Task {
    std::vector<Condition> goals;
    Inputs solution; ///< Proves that it can be done.
    bool hasSolution = true;
    Place place;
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
    std::vector<Condition> claims;     ///< What the text states. Each must hold wherever the controls stand.
    std::vector<Condition> lineChecks; ///< Likewise, of those lines of its derivation that have an id.
    Drawings drawings;
    std::optional<Question> question;
    bool shufflesChoices = true; ///< For each learner. A room and a handout have them as they are written.
    std::optional<Task> task;
    std::optional<TableRow> trial;
    bool showsTable = false;         ///< The selection table, in place of the experiment.
    bool showsMeter = false;         ///< Under a scene.
    bool showsAnimation = true;      ///< Over the charts of equations.
    std::vector<std::string> checks; ///< The rows of the checklist to show beside a scene.
    double speed = 1;                ///< Simulated seconds for each real one.
    bool loops = false;
    Place place;

    /// The first control that has options, or null.
    const Control* firstChoice() const;
    bool isSolvedBy(const Values& measured) const;
    /// The task's, which in a mystery includes naming the fault.
    Inputs solution() const;
};

struct Lesson {
    std::string id;
    std::vector<LessonStep> steps;
    std::map<Language, Prose> prose; ///< At least one language.
    bool hasSolutions = true;        ///< A students' copy has none.

    /// Its text in this language or, failing that, in the first language that it has.
    const Prose& in(Language language) const;
    const Page& page(int step, Language language) const { return in(language).pages.at(steps[step].id); }
    /// The place of the step with this id; the first, if there is none.
    int stepOrFirst(const std::string& stepId) const;
};

/// Reads `lesson.toml`, and the text in at least one language, and checks that they fit together.
Result<Lesson> loadLesson(const QString& folder);
/// The names of the files that a lesson may consist of.
QStringList lessonFiles();

/// Runs a step's experiment, and takes the step's measurements.
Result<Values> measureStep(const LessonStep& step, const Inputs& inputs = {}, const Progress& progress = {});

} // namespace dtlab

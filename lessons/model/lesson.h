#pragma once

#include "lessons/model/condition.h"
#include "lessons/model/measure.h"
#include "lessons/model/prose.h"

#include <QString>

namespace dtlab {

/// A slider: for `dt`, a parameter or a start value.
struct Control {
    std::string name;
    Range range;
};

/// Something for the learner to bring about with the sliders. The simulation judges it.
struct Task {
    std::vector<Condition> goals;
    std::vector<Assignment> solution; ///< Proves that it can be done.
    Place place;
};

/// One screen of a lesson: text wrapped around an experiment.
struct LessonStep {
    std::string id;
    Experiment experiment;
    std::vector<Control> controls;
    std::vector<Measure> measures;
    std::vector<Condition> claims;  ///< What the text states. Each must hold wherever the sliders stand.
    std::vector<Condition> choices; ///< Of a prediction. The right one is the one that holds.
    std::optional<Task> task;
    double speed = 1; ///< Simulated seconds for each real one.
    bool loops = false;
    Place place;
};

struct Lesson {
    std::string id;
    std::vector<LessonStep> steps;
    std::map<Language, Prose> prose; ///< At least one language.

    const Prose& in(Language language) const
    {
        return prose.contains(language) ? prose.at(language) : prose.begin()->second;
    }
};

/// Reads `lesson.toml`, and `en.md` or `zh.md` or both, and checks that they fit together.
Result<Lesson> loadLesson(const QString& folder);

/// Moves a slider.
void setControl(Experiment& experiment, const std::string& name, double value);
double controlValue(const Plan& plan, const std::string& name);
/// Runs a step's experiment, or a changed copy of it, and takes the step's measurements.
Result<Values> measureStep(const LessonStep& step, const Experiment& experiment);
/// Whether all of the conditions hold.
bool allHold(const std::vector<Condition>& conditions, const Values& measured);

} // namespace dtlab

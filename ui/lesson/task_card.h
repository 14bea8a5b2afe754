#pragma once

#include "ui/lesson/step_card.h"

namespace dtlab {

class ProseView;

/// A step's task, with a mark for each goal, its hints, and what there is to say once it is solved.
class TaskCard : public StepCard {
public:
    TaskCard(Kit kit, LessonSession& session);

private:
    ProseView* addProse(const std::string& markdown, double size);
    void addGoals();
    void addHints();
    QWidget* addWorkedSolution(const StepCode& code);
};

} // namespace dtlab

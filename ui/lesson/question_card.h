#pragma once

#include "ui/lesson/step_card.h"

namespace dtlab {

/// A step's prediction: the question, the ways to answer it, and then the verdict with its reason.
class QuestionCard : public StepCard {
public:
    QuestionCard(Kit kit, LessonSession& session, Audience audience);

private:
    void answer(const std::string& given);
    void addChoice(const Block& choice, int index);
    void addEstimate(const Estimate& estimate);

    Audience audience_;
};

} // namespace dtlab
